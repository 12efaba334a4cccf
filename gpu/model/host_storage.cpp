#include "gpu/model/host_storage.h"

#include <algorithm>
#include <deque>

#include "gpu/model/error.h"
#include "gpu/model/free_memory.h"
#include "gpu/platform/memory.h"

namespace gridlens {
namespace {

/// Smaller allocations come from the heap, which is quicker, and where a sanitizer can check their bounds. A mapping
/// takes at least one huge page, where there are such.
std::size_t smallest_mapped() { return platform::has_huge_pages() ? 1 << 20 : 1 << 17; }

using Memory = std::shared_ptr<std::byte>;

class HostStorage : public Storage {
public:
    HostStorage(Memory memory, std::size_t size, bool is_zeros = false)
        : Storage(memory.get(), size, false), memory_(std::move(memory)), is_zeros_(is_zeros) {}

    [[nodiscard]] const Memory& memory() const { return memory_; }
    [[nodiscard]] bool is_zeros() const override { return is_zeros_; }
    void read(std::size_t offset, std::span<std::byte> into) const override {
        std::copy_n(address() + offset, into.size(), into.data());
    }

private:
    Memory memory_;
    bool is_zeros_;
};

Memory memory_of(std::vector<std::byte> bytes) {
    const auto owner = std::make_shared<std::vector<std::byte>>(std::move(bytes));
    return {owner, owner->data()};
}

Memory zeroed_memory(std::size_t size) {
    if (size < smallest_mapped()) return memory_of(std::vector<std::byte>(size));
    try {
        return platform::map_pages(size);
    } catch (const std::bad_alloc&) {
        throw Error(ErrorKind::OutOfMemory);
    }
}

/// The pages of the large copies and tables that were released last. Each run of a launch needs the same ones again.
class SparePages {
public:
    /// Null if none has that size. The others are then given back, to make room for a new one.
    Memory take(std::size_t size) {
        const std::lock_guard lock(mutex_);
        const auto found = std::ranges::find(spare_, size, &Spare::size);
        if (found == spare_.end()) {
            spare_.clear();
            return nullptr;
        }
        Memory memory = std::move(found->memory);
        spare_.erase(found);
        return memory;
    }

    void clear() {
        const std::lock_guard lock(mutex_);
        spare_.clear();
    }

    void keep(Memory memory, std::size_t size) {
        constexpr std::size_t most_kept = 32;
        static const std::uint64_t most_bytes = platform::installed_memory() / 8;
        if (size > most_bytes / 4) return;
        const std::lock_guard lock(mutex_);
        std::uint64_t bytes = size;
        for (const Spare& each : spare_) bytes += each.size;
        for (; spare_.size() == most_kept || bytes > most_bytes; spare_.pop_front()) bytes -= spare_.front().size;
        spare_.push_back({std::move(memory), size});
    }

private:
    struct Spare {
        Memory memory;
        std::size_t size;
    };

    std::mutex mutex_;
    std::deque<Spare> spare_;
};

/// Each storage shares it, since one may outlive the static objects.
const std::shared_ptr<SparePages>& spare_pages() {
    static const auto all = std::make_shared<SparePages>();
    return all;
}

}  // namespace

void release_spare_pages() { spare_pages()->clear(); }

StoragePtr storage_of(std::vector<std::byte> bytes) {
    const std::size_t size = bytes.size();
    return std::make_shared<HostStorage>(memory_of(std::move(bytes)), size);
}

StoragePtr allocate_on_host(std::size_t size) { return std::make_shared<HostStorage>(zeroed_memory(size), size); }

StoragePtr zeros_on_host(std::size_t size) { return std::make_shared<HostStorage>(zeroed_memory(size), size, true); }

StoragePtr allocate_to_overwrite(std::size_t size) {
    if (size < smallest_mapped()) return allocate_on_host(size);
    Memory memory = spare_pages()->take(size);
    if (!memory) {
        require_memory({size, size});
        memory = zeroed_memory(size);
    }
    const auto keep = [memory, size, spare = spare_pages()](std::byte*) mutable {
        spare->keep(std::move(memory), size);
    };
    return std::make_shared<HostStorage>(Memory(memory.get(), keep), size);
}

StoragePtr copy_to_host(const Storage& from) {
    if (from.is_zeros()) {
        require_memory({from.size(), from.size()});
        return allocate_on_host(from.size());
    }
    StoragePtr copy = allocate_to_overwrite(from.size());
    from.read(0, {copy->address(), copy->size()});
    return copy;
}

std::span<std::byte> make_writable(StoragePtr& storage) {
    const auto* own = storage.use_count() == 1 ? dynamic_cast<const HostStorage*>(storage.get()) : nullptr;
    storage = own != nullptr && !own->is_zeros() ? std::make_shared<HostStorage>(own->memory(), own->size())
                                                 : copy_to_host(*storage);
    return {storage->address(), storage->size()};
}

}  // namespace gridlens
