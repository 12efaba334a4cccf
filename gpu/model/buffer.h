#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "gpu/model/scenario.h"

namespace gridlens {

constexpr std::uint64_t max_buffer_elements = std::uint64_t{1} << 28;

// The names of the two buffers that hold pieces (`gpu/rules/pieces.h`). No parameter can have a space in its name.
constexpr const char* heap_buffer = "device heap";
constexpr const char* pool_buffer = "other allocations";

/// The memory behind a pointer argument, with its initial data. Runs never change that data.
struct Buffer {
    std::string name;
    DataType type;
    Dim3 shape;
    bool is_const = false;
    StoragePtr data;
    std::uint32_t channels = 0;         ///< Of a picture, as in `BufferSpec`.
    std::uint32_t pitch = 0, used = 0;  ///< In each row of `pitch` elements, only the first `used` are not padding.
    /// Its address in a recorded program. With zero, it gets a range of its own on the address map.
    std::uint64_t address = 0;
    StoragePtr written{};      ///< Which bytes are initialised, as in `Snapshot`.
    bool is_indirect = false;  ///< No parameter points into it, so its type is not known.
    /// For a member of a struct of arrays (`gpu/run/struct_of_arrays.h`): the pointer to the struct, and the place in
    /// it.
    std::string member_of{};
    std::uint64_t member_offset = 0;

    /// The key in `Scenario::buffers` of the memory that this buffer is, or is a member of.
    [[nodiscard]] const std::string& argument() const { return member_of.empty() ? name : member_of; }
};

/// A pointer at `offset` within the kernel's parameter number `place`. It points to `byte` of buffer number `buffer`.
struct BoundPointer {
    std::size_t place = 0;
    std::uint32_t offset = 0;
    std::size_t buffer = 0;
    std::int64_t byte = 0;
};

/// The argument values of one launch.
struct Arguments {
    std::vector<Buffer> buffers;
    std::vector<Bytes> parameters;  ///< Each parameter's bytes, still without the addresses of `pointers`.
    std::vector<BoundPointer> pointers;
    /// The contents of device variables, by `KernelVariable::full_name`.
    std::map<std::string, StoragePtr> variables;

    /// Returns `parameters` with the pointers filled in. `address_of` gives the address of a buffer from its index.
    [[nodiscard]] std::vector<Bytes> parameter_bytes(const std::function<std::uint64_t(std::size_t)>& address_of) const;
};

struct FillSettings {
    std::uint64_t seed = 0;
    std::uint32_t integer_bound = 256;  ///< Random integers stay below this, so that they are safe as indices.
    bool makes_letters = false;         ///< Whether random integers are lowercase letters instead.
    bool varies_pictures = false;       ///< Whether the seed also decides the lowest bit of each channel.

    bool operator==(const FillSettings&) const = default;
};

/// Returns a buffer's initial data. `Fill::Picture` needs `spec.picture`, and repeats a picture that is smaller than
/// the buffer.
Bytes fill_buffer(const std::string& name, const BufferSpec& spec, const DataType& type, FillSettings settings,
                  const std::stop_token& stop = {});

}  // namespace gridlens
