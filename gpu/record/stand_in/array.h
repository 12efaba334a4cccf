#pragma once

#include <cuda_runtime_api.h>

#include <algorithm>

/// A CUDA array is plain device memory here, with its rows side by side.
struct cudaArray {
    void* texels = nullptr;
    cudaChannelFormatDesc format{};
    cudaExtent extent{};  ///< As the program gave it, so an axis that is not used is zero.
    unsigned flags = 0;

    [[nodiscard]] std::size_t texel_bytes() const { return (format.x + format.y + format.z + format.w) / 8; }
    [[nodiscard]] std::size_t row_bytes() const { return extent.width * texel_bytes(); }
    [[nodiscard]] std::size_t height() const { return std::max<std::size_t>(extent.height, 1); }
    [[nodiscard]] std::size_t depth() const { return std::max<std::size_t>(extent.depth, 1); }
    [[nodiscard]] char* at(std::size_t byte, std::size_t row) const {
        return static_cast<char*>(texels) + row * row_bytes() + byte;
    }
};

namespace gridlens::stand_in {

/// Whether it has 1, 2 or 4 equal channels, of a size that a texture can have.
bool is_texel_format(const cudaChannelFormatDesc& format);

}  // namespace gridlens::stand_in
