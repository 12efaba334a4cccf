#include "gpu/emulator/host_storage.h"

#include <sys/mman.h>

#include <algorithm>

#include "gpu/model/error.h"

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
    const std::size_t mapped = std::max<std::size_t>(size, 1);
    void* pages = mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) throw Error(Problem::OutOfMemory);
    // Faulting in an image's maps 4 KiB at a time takes longer than filling them.
    madvise(pages, mapped, MADV_HUGEPAGE);
    const std::shared_ptr<void> owner(pages, [mapped](void* start) { munmap(start, mapped); });
    return std::make_shared<HostStorage>(static_cast<std::byte*>(pages), size, owner);
}

StoragePtr view_on_host(std::shared_ptr<const Bytes> data) {
    auto* start = const_cast<std::byte*>(data->data());
    const std::size_t size = data->size();
    return std::make_shared<HostStorage>(start, size, std::move(data));
}

}  // namespace gridlens::emulator
