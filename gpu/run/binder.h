#pragma once

#include <functional>

#include "gpu/model/buffer.h"

namespace gridlens {

struct CompiledKernel;
struct Kernel;

/// A number's bytes; for an array in a struct, those of a list, or of one number repeated. Throws `Problem::BadScalar`.
Bytes scalar_bytes(const Parameter& parameter, const std::string& text);
/// The other way round, from the kernel's parameter that it is part of. Floats lose digits.
std::string scalar_text(const Parameter& parameter, const Bytes& whole);
/// What an allocation is shown as when no parameter tells.
DataType unknown_type(std::size_t allocation_bytes);
/// The pointer's own, unless the allocation is too small for one element.
DataType type_in(const Parameter& pointer, std::size_t allocation_bytes);
/// The items of `1, 2` or `{1, 2}`.
std::vector<std::string> split_list(const std::string& text);

/// See `RunOptions::maps_bytes`.
void cut_into_accessed_pieces(Arguments& arguments, const Kernel& kernel);

/// Draws the built-in picture at any size.
using PictureMaker = std::function<Picture(std::uint32_t width, std::uint32_t height, const std::stop_token&)>;

/// Turns a scenario's arguments into bytes. A buffer's data is kept while its description stays the same, so that a
/// change of launch shape fills and uploads nothing.
class Binder {
public:
    explicit Binder(PictureMaker make_picture) : make_picture_(std::move(make_picture)) {}

    /// Refuses what is past a limit or will not fit, before any of it is filled.
    void require_room(const Scenario& scenario, const Signature& signature, bool is_traced_on_host) const;
    Arguments bind(const Scenario& scenario, const CompiledKernel& kernel, const std::stop_token& stop);
    std::shared_ptr<const Bytes> fill(const Parameter& parameter, const BufferSpec& spec, FillSettings settings,
                                      const std::stop_token& stop = {});

private:
    struct Filled {
        BufferSpec spec;
        DataType type;
        FillSettings settings;
        std::shared_ptr<const Bytes> data;
    };

    Buffer make_buffer(const Parameter& parameter, const BufferSpec& spec, FillSettings settings,
                       const std::stop_token& stop);

    PictureMaker make_picture_;
    std::shared_ptr<const Picture> drawn_;
    std::vector<Filled> filled_;
};

}  // namespace gridlens
