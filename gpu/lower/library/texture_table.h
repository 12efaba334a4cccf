#pragma once

#include "gpu/lower/portable.h"

// How the device library finds a texture or a surface.
//
// Texels start at a multiple of `max_textures` bytes, as CUDA requires. So a handle can be the address of the texels
// plus an index into a table of descriptions. To the rest of gridlens, a handle is then a pointer like any other.
// Scenario files store the table, so a change to it is a new format.
// NOLINTBEGIN(modernize-avoid-c-arrays)
namespace gridlens::rules {

constexpr u32 max_textures = 512;

// These two have the values of `cudaChannelFormatKind` and `cudaTextureAddressMode`.
enum ChannelKind : u32 { SignedChannels, UnsignedChannels, FloatChannels };
enum AddressMode : u32 { Wrap, Clamp, Mirror, Border };

struct TextureDescription {
    /// In texels. `depth` also counts layers and the faces of cubes. `width` is zero if the entry is not in use.
    u32 width, height, depth;
    u32 pitch;  ///< In bytes.
    u32 channels, channel_bytes;
    ChannelKind kind;
    AddressMode address_modes[3];
    u8 filters_linearly, has_normalised_coordinates, reads_as_fraction;
    u8 padding[5];
    float border[4];
};
static_assert(sizeof(TextureDescription) == 64);

enum TextureGeometry : u32 { Line, Plane, Volume, Cube };

/// What a surface access does outside the surface.
enum BoundaryMode : u32 { BoundaryTraps, BoundaryClamps, BoundaryGivesZero };

}  // namespace gridlens::rules
// NOLINTEND(modernize-avoid-c-arrays)
