#pragma once

#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "gpu/model/scenario.h"

namespace gridlens {

constexpr std::uint64_t max_buffer_elements = std::uint64_t{1} << 28;

/// A pointer argument with its original data, which no run changes.
struct Buffer {
    std::string name;
    DataType type;
    Dim3 shape;
    bool is_const = false;
    std::shared_ptr<const Bytes> data;
    std::uint32_t channels = 1;         ///< 3 or 4 where its bytes are a picture's, interleaved.
    std::uint32_t pitch = 0, used = 0;  ///< Of each `pitch` elements, those after the first `used` are padding.
};

/// The values of one call.
struct Arguments {
    std::vector<Buffer> buffers;
    /// Per parameter: a scalar's bytes, or an index into `buffers`.
    std::vector<std::variant<Bytes, std::size_t>> values;

    /// Each parameter as a launch takes it, given where each buffer lies.
    [[nodiscard]] std::vector<Bytes> parameter_bytes(const std::function<std::uint64_t(std::size_t)>& address_of) const;
};

struct FillSettings {
    std::uint64_t seed = 0;
    std::uint32_t integer_bound = 256;  ///< Random integers stay below it, so that they are safe as indices.

    bool operator==(const FillSettings&) const = default;
};

/// `Fill::Picture` needs `spec.picture`, with the buffer's width and height.
Bytes fill_buffer(const BufferSpec& spec, const DataType& type, FillSettings settings);

}  // namespace gridlens
