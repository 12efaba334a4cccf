#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <string>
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
    std::uint32_t channels = 0;              ///< As in `BufferSpec`.
    std::uint32_t pitch = 0, used = 0;       ///< Of each `pitch` elements, those after the first `used` are padding.
    std::uint64_t address = 0;               ///< Where its program has it. Zero gives it a window of its own.
    std::shared_ptr<const Bytes> written{};  ///< As in `Snapshot`.
    bool is_indirect = false;                ///< No parameter points into it, so its type is not known.
};

/// Where among the parameters a pointer lies, and where it leads.
struct BoundPointer {
    std::size_t place = 0;
    std::uint32_t offset = 0;
    std::size_t buffer = 0;
    std::int64_t byte = 0;
};

/// The values of one call.
struct Arguments {
    std::vector<Buffer> buffers;
    std::vector<Bytes> parameters;  ///< `pointers` are yet to be filled in.
    std::vector<BoundPointer> pointers;
    std::map<std::string, std::shared_ptr<const Bytes>> variables;  ///< As in `RecordedCall`.

    /// Each parameter as a launch takes it, given where each buffer lies.
    [[nodiscard]] std::vector<Bytes> parameter_bytes(const std::function<std::uint64_t(std::size_t)>& address_of) const;
};

struct FillSettings {
    std::uint64_t seed = 0;
    std::uint32_t integer_bound = 256;  ///< Random integers stay below it, so that they are safe as indices.
    bool varies_pictures = false;       ///< Whether the seed also decides the lowest bit of each channel.

    bool operator==(const FillSettings&) const = default;
};

/// `Fill::Picture` needs `spec.picture`. A picture that is smaller than the buffer repeats.
Bytes fill_buffer(const std::string& name, const BufferSpec& spec, const DataType& type, FillSettings settings,
                  const std::stop_token& stop = {});

}  // namespace gridlens
