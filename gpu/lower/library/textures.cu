// Texture fetches and surface addresses, by the rules in the appendix "Texture Fetching" of the CUDA programming guide.
#pragma once

#include "gpu/lower/library/misuse.h"
#include "gpu/lower/library/texture_table.h"

extern "C" __constant__ TextureDescription __gridlens_textures[max_textures] = {};

/// The two texels along one axis that a coordinate lies between, and the share of the second. -1 stands for the border.
struct TexelPair {
    int first = 0, second = 0;
    float share = 0;
};

class Texture {
public:
    __device__ explicit Texture(u64 handle)
        : is(__gridlens_textures[handle % max_textures]), texels_(handle - handle % max_textures) {
        require(texels_ != 0 && is.width != 0, NoSuchTexture);
    }

    [[nodiscard]] __device__ u64 row(u32 y, u32 z) const { return texels_ + (u64{z} * is.height + y) * is.pitch; }

    /// The four channels, as the kernel gets them.
    [[nodiscard]] __device__ uint4 texel(int x, int y, int z) const {
        if ((x | y | z) < 0) return {border(0), border(1), border(2), border(3)};
        const u32 bytes = is.channels * is.channel_bytes;
        const u64 address = row(y, z) + u64{bytes} * x;
        // One load for the whole texel makes it one access in the owner map.
        uint4 raw{};
        if (bytes == 4) raw.x = *reinterpret_cast<const u32*>(address);
        if (bytes == 1) raw.x = *reinterpret_cast<const u8*>(address);
        if (bytes == 2) raw.x = *reinterpret_cast<const unsigned short*>(address);
        if (bytes == 8) *reinterpret_cast<uint2*>(&raw) = *reinterpret_cast<const uint2*>(address);
        if (bytes == 16) raw = *reinterpret_cast<const uint4*>(address);
        if (is.channel_bytes == 4) return raw;
        if (is.channel_bytes == 1)
            return {widened(raw.x), widened(raw.x >> 8), widened(raw.x >> 16), widened(raw.x >> 24)};
        return {widened(raw.x), widened(raw.x >> 16), widened(raw.y), widened(raw.y >> 16)};
    }

    [[nodiscard]] __device__ TexelPair along(int axis, float coordinate, bool takes_two) const {
        const int size = axis == 0 ? is.width : axis == 1 ? is.height : is.depth;
        AddressMode mode = is.address_modes[axis];
        if (is.has_normalised_coordinates == 0)
            return around(coordinate, size, mode == Border ? Border : Clamp, takes_two);
        if (mode == Wrap || mode == Mirror) coordinate -= 2 * floorf(coordinate / 2);
        return around(__fmul_rn(coordinate, size), size, mode, takes_two);
    }

    [[nodiscard]] static __device__ TexelPair around(float position, int size, AddressMode mode, bool takes_two) {
        if (!takes_two) return {addressed(__float2int_rd(position), size, mode)};
        // A texel's value lies at its centre, and the card keeps the distance from there with 8 bits.
        const int fixed = __float2int_rd(__fmaf_rn(position, 256, 0.5F - 128));
        return {addressed(fixed >> 8, size, mode), addressed((fixed >> 8) + 1, size, mode), (fixed & 255) / 256.0F};
    }

    /// A texel whose share is zero is not read, so it need not be set.
    [[nodiscard]] __device__ uint4 blend(TexelPair x, TexelPair y, TexelPair z) const {
        if (x.share == 0 && y.share == 0 && z.share == 0) return texel(x.first, y.first, z.first);
        float4 sum{};
#pragma unroll 1
        for (int corner = 0; corner < (z.share != 0 ? 8 : 4); ++corner) {
            const float share =
                __fmul_rn(__fmul_rn(corner & 1 ? x.share : 1 - x.share, corner & 2 ? y.share : 1 - y.share),
                          corner & 4 ? z.share : 1 - z.share);
            if (share == 0) continue;
            const uint4 value = texel(corner & 1 ? x.second : x.first, corner & 2 ? y.second : y.first,
                                      corner & 4 ? z.second : z.first);
            const auto add = [=](u32 bits, float total) { return __fmaf_rn(share, __uint_as_float(bits), total); };
            sum = {add(value.x, sum.x), add(value.y, sum.y), add(value.z, sum.z), add(value.w, sum.w)};
        }
        return {__float_as_uint(sum.x), __float_as_uint(sum.y), __float_as_uint(sum.z), __float_as_uint(sum.w)};
    }

    const TextureDescription& is;

private:
    [[nodiscard]] static __device__ int addressed(int index, int size, AddressMode mode) {
        if (index >= 0 && index < size) return index;
        if (mode == Border) return -1;
        if (mode == Clamp) return index < 0 ? 0 : size - 1;
        const int place = (index % (2 * size) + 2 * size) % (2 * size);
        return place < size ? place : mode == Wrap ? place - size : 2 * size - 1 - place;
    }

    /// A channel of one or two bytes, which are the lowest of `bits`.
    [[nodiscard]] __device__ u32 widened(u32 bits) const {
        if (is.kind == FloatChannels) {
            float value;
            asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(static_cast<unsigned short>(bits)));
            return __float_as_uint(value);
        }
        const u32 unused = 32 - 8 * is.channel_bytes;
        const bool is_signed = is.kind == SignedChannels;
        const int value = is_signed ? static_cast<int>(bits << unused) >> unused : bits << unused >> unused;
        if (is.reads_as_fraction == 0) return value;
        return __float_as_uint(fmaxf(__fdiv_rn(value, ~0U >> (unused + is_signed)), -1));
    }

    [[nodiscard]] __device__ u32 border(u32 channel) const {
        return channel < is.channels ? __float_as_uint(is.border[channel]) : 0;
    }

    u64 texels_;
};

/// Turns a direction into a cube's face, and a position from -1 to 1 on it.
__device__ __forceinline__ int face_towards(float x, float y, float z, float2& position) {
    if (fabsf(x) > fabsf(y) && fabsf(x) > fabsf(z)) {
        position = {-z / x, -y / fabsf(x)};
        return x >= 0 ? 0 : 1;
    }
    if (fabsf(y) > fabsf(z)) {
        position = {x / fabsf(y), z / y};
        return y >= 0 ? 2 : 3;
    }
    position = {x / z, -y / fabsf(z)};
    return z >= 0 ? 4 : 5;
}

extern "C" {

__device__ uint4 __gridlens_texture_fetch(u64 handle, TextureGeometry geometry, u32 layer, float x, float y, float z) {
    const Texture texture(handle);
    const bool filters = texture.is.filters_linearly != 0;
    TexelPair across, down, deep;
    if (geometry == Cube) {
        float2 position;
        layer = 6 * min(layer, (texture.is.depth - 1) / 6) + face_towards(x, y, z, position);
        const float half = texture.is.width / 2.0F;
        across = Texture::around(__fmaf_rn(position.x, half, half), texture.is.width, Clamp, filters);
        down = Texture::around(__fmaf_rn(position.y, half, half), texture.is.height, Clamp, filters);
    } else {
        across = texture.along(0, x, filters);
        if (geometry != Line) down = texture.along(1, y, filters);
    }
    deep.first = min(layer, texture.is.depth - 1);
    if (geometry == Volume) deep = texture.along(2, z, filters);
    return texture.blend(across, down, deep);
}

/// `tex1Dfetch`, which gives zero outside the texture.
__device__ uint4 __gridlens_texture_element(u64 handle, u32 index) {
    const Texture texture(handle);
    return index < u64{texture.is.width} * texture.is.height * texture.is.depth ? texture.texel(index, 0, 0) : uint4{};
}

/// `tex2Dgather`: one channel of the four texels that a linear filter would blend.
__device__ uint4 __gridlens_texture_gather(u64 handle, u32 channel, float x, float y) {
    const Texture texture(handle);
    const TexelPair across = texture.along(0, x, true);
    const TexelPair down = texture.along(1, y, true);
    const auto at = [&](int column, int row) {
        const uint4 value = texture.texel(column, row, 0);
        return channel == 0 ? value.x : channel == 1 ? value.y : channel == 2 ? value.z : value.w;
    };
    return {at(across.first, down.second), at(across.second, down.second), at(across.second, down.first),
            at(across.first, down.first)};
}

/// `x` is in bytes. Returns zero if the access is to be left out.
__device__ u64 __gridlens_texture_surface(u64 handle, int x, int y, int z, int bytes, BoundaryMode mode) {
    const Texture surface(handle);
    const int last_x = surface.is.width * surface.is.channels * surface.is.channel_bytes - bytes;
    const int3 last{last_x, static_cast<int>(surface.is.height) - 1, static_cast<int>(surface.is.depth) - 1};
    // Comparing a coordinate with its clamped value would be shorter, but CUDA 13.0 assembles that wrongly for 9.0.
    const bool is_inside = (x | y | z | (last.x - x) | (last.y - y) | (last.z - z)) >= 0;
    const int3 inside{max(min(x, last.x), 0), max(min(y, last.y), 0), max(min(z, last.z), 0)};
    require(is_inside || mode != BoundaryTraps, OutsideSurface);
    return is_inside || mode == BoundaryClamps ? surface.row(inside.y, inside.z) + inside.x : 0;
}
}
