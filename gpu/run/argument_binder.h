#pragma once

#include <functional>

#include "gpu/model/buffer.h"

namespace gridlens {

struct CompiledKernel;
struct Kernel;
struct KernelVariable;

/// Parses a scalar argument. An array inside a struct takes a list, or one number for all of its items. Throws
/// `ErrorKind::BadScalar`.
Bytes scalar_bytes(const Parameter& parameter, const std::string& text);
/// The reverse of `scalar_bytes`, except that floats lose digits. `whole` holds the kernel parameter that `parameter`
/// is, or is a member of.
std::string scalar_text(const Parameter& parameter, const Bytes& whole);
/// The element type to show for an allocation that no parameter points into.
DataType unknown_type(std::size_t allocation_bytes);
/// The type that `pointer` points to, or `unknown_type` if the allocation is too small for one such element.
DataType type_in(const Parameter& pointer, std::size_t allocation_bytes);
/// Splits `1, 2` or `{1, 2}` into its items.
std::vector<std::string> split_list(const std::string& text);

/// The `__constant__` and `__device__` variables that `Scenario::variables` can name.
std::vector<KernelVariable> settable_variables(const CompiledKernel& kernel);

/// Implements `RunOptions::maps_bytes`.
void cut_into_accessed_pieces(Arguments& arguments, const Kernel& kernel);

/// Draws the built-in picture at any size.
using PictureMaker = std::function<Picture(std::uint32_t width, std::uint32_t height, const std::stop_token&)>;

/// Turns a scenario's arguments into bytes. A buffer's data is kept while its description stays the same, so that a
/// change of launch shape fills and uploads nothing.
class ArgumentBinder {
public:
    explicit ArgumentBinder(PictureMaker make_picture) : make_picture_(std::move(make_picture)) {}

    /// Throws if the launch is past a size limit or will not fit in memory. Call it before `bind`, which fills the
    /// buffers.
    void require_room(const Scenario& scenario, const Signature& signature, bool is_traced_on_host) const;
    Arguments bind(const Scenario& scenario, const CompiledKernel& kernel, const std::stop_token& stop);
    StoragePtr fill(const Parameter& parameter, const BufferSpec& spec, FillSettings settings,
                    const std::stop_token& stop = {});

private:
    struct Filled {
        BufferSpec spec;
        DataType type;
        FillSettings settings;
        StoragePtr data;
    };

    Buffer make_buffer(const Parameter& parameter, const BufferSpec& spec, FillSettings settings,
                       const std::stop_token& stop);

    PictureMaker make_picture_;
    std::shared_ptr<const Picture> drawn_;
    std::vector<Filled> filled_;
};

}  // namespace gridlens
