#include "gpu/model/storage.h"

#include "gpu/model/host_storage.h"

namespace gridlens {

const StoragePtr& Storage::host_copy() const {
    const std::lock_guard lock(host_copy_mutex_);
    if (!host_copy_) host_copy_ = copy_to_host(*this);
    return host_copy_;
}

void Storage::read_rows(std::size_t offset, std::size_t pitch, std::size_t row_bytes, std::span<std::byte> into) const {
    for (std::size_t row = 0; row < into.size() / row_bytes; ++row)
        read(offset + row * pitch, into.subspan(row * row_bytes, row_bytes));
}

void Storage::read_patch(const Patch& patch, std::size_t element_bytes, std::span<std::byte> into) const {
    const auto stored = static_cast<std::int64_t>(size_ / element_bytes);
    const auto bytes = [&](std::int64_t elements) { return static_cast<std::size_t>(elements) * element_bytes; };
    std::ranges::fill(into, std::byte{});
    for (std::int64_t row = 0, rows = 0; row < patch.rows; row += rows) {
        const std::int64_t start = patch.first + row * patch.pitch;
        const std::int64_t begin = std::max<std::int64_t>(start, 0);
        const std::int64_t width = std::min(start + patch.width, stored) - begin;
        rows = 1;
        if (width <= 0) continue;
        if (width == patch.width) rows += std::min((stored - start - width) / patch.pitch, patch.rows - row - 1);
        const std::span part = into.subspan(bytes(row * patch.width + begin - start), bytes(rows * width));
        if (rows == 1)
            read(bytes(begin), part);
        else
            read_rows(bytes(begin), bytes(patch.pitch), bytes(width), part);
    }
}

}  // namespace gridlens
