#include "gpu/emulator/host_storage.h"

#include <sys/mman.h>

#include <algorithm>

#include "gpu/model/error.h"
#include "gpu/model/launch.h"

namespace gridlens::emulator {
namespace {

class HostStorage : public Storage {
public:
    HostStorage(std::byte* address, std::size_t size, std::shared_ptr<const void> owner)
        : Storage(address, size, false), owner_(std::move(owner)) {}

    void read(std::size_t offset, std::span<std::byte> into) const override {
        std::copy_n(address() + offset, into.size(), into.data());
    }

private:
    std::shared_ptr<const void> owner_;
};

}  // namespace

StoragePtr allocate_on_host(std::size_t size) {
    // Small ones come from the heap, which is quicker, and where a sanitizer sees their ends.
    if (constexpr std::size_t smallest_mapped = 1 << 20; size < smallest_mapped)
        return view_on_host(std::make_shared<Bytes>(size));
    // Faulting in an image's maps 4 KiB at a time takes longer than filling them, and huge pages must be aligned.
    constexpr std::size_t huge_page = 2 << 20;
    const std::size_t mapped = round_up(size, huge_page) + huge_page;
    void* pages = mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) throw Error(Problem::OutOfMemory);
    const std::shared_ptr<void> owner(pages, [mapped](void* start) { munmap(start, mapped); });
    if (std::size_t room = mapped; std::align(huge_page, size, pages, room) != nullptr)
        madvise(pages, room, MADV_HUGEPAGE);
    return std::make_shared<HostStorage>(static_cast<std::byte*>(pages), size, owner);
}

StoragePtr view_on_host(std::shared_ptr<const Bytes> data) {
    auto* start = const_cast<std::byte*>(data->data());
    const std::size_t size = data->size();
    return std::make_shared<HostStorage>(start, size, std::move(data));
}

}  // namespace gridlens::emulator
