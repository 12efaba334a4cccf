#pragma once

#include "gpu/lower/library/texture_table.h"
#include "gpu/model/scenario.h"
#include "gpu/ptx/module.h"

namespace gridlens {

/// The type of a texture object says nothing of its texels. This gives each such parameter the type that the kernel
/// asks for, as in `tex2D<uchar4>(image, x, y)`. A program's own texture overrules it.
void describe_texture_parameters(const Source& source, const ptx::Function& kernel, Signature& signature);

DataType texel_type(rules::ChannelKind kind, std::uint32_t channel_bytes, std::uint32_t channels);

}  // namespace gridlens
