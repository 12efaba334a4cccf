#pragma once

#include "gpu/model/buffer.h"

namespace gridlens {

/// The type of a texture parameter's texels, as the program of a recorded launch had described them. `handle` is the
/// parameter's value. Any other parameter keeps its type.
DataType texel_type_in(const RecordedLaunch& recorded, const Parameter& parameter, std::uint64_t handle);

/// Makes a texture object of each texture parameter's buffer, unless a program has made one. Only host code says how a
/// texture is filtered and addressed, and that is not run, so its settings are taken from the text where it has any.
void bind_textures(Arguments& arguments, const Scenario& scenario, const Signature& signature);

}  // namespace gridlens
