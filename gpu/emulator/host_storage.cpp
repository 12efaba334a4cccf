#include "gpu/emulator/host_storage.h"

#include <algorithm>

#include "gpu/model/error.h"
#include "gpu/platform/memory.h"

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

class VectorStorage : public HostStorage {
public:
    explicit VectorStorage(const std::shared_ptr<const Bytes>& data)
        : HostStorage(const_cast<std::byte*>(data->data()), data->size(), nullptr), data_(data) {}

    [[nodiscard]] std::shared_ptr<const Bytes> as_vector() const override { return data_; }

private:
    std::shared_ptr<const Bytes> data_;
};

}  // namespace

StoragePtr allocate_on_host(std::size_t size) {
    // Small allocations come from the heap, which is quicker, and where a sanitizer can check their bounds.
    if (constexpr std::size_t smallest_mapped = 1 << 20; size < smallest_mapped)
        return view_on_host(std::make_shared<Bytes>(size));
    try {
        const std::shared_ptr<std::byte> pages = platform::map_pages(size);
        return std::make_shared<HostStorage>(pages.get(), size, pages);
    } catch (const std::bad_alloc&) {
        throw Error(ErrorKind::OutOfMemory);
    }
}

StoragePtr view_on_host(const std::shared_ptr<const Bytes>& data) { return std::make_shared<VectorStorage>(data); }

}  // namespace gridlens::emulator
