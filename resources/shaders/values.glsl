// Turns an element's value into a colour. Buffers arrive as raw words, so each number type is decoded here.

uniform vec3 ramp_stops[5];

vec3 ramp(float share) {
    float scaled = clamp(share, 0.0, 1.0) * 4.0;
    int stop = min(int(scaled), 3);
    return mix(ramp_stops[stop], ramp_stops[stop + 1], scaled - float(stop));
}

uniform usampler2DArray values;
uniform vec2 value_range;

vec3 number_colour(float number) {
    if (isnan(number) || isinf(number)) return vec3(0.5);
    return ramp(value_range.y > value_range.x ? (number - value_range.x) / (value_range.y - value_range.x) : 0.5);
}

#if SHOWS_DATA

uniform bool is_colour;
uniform int element_bytes, channels;
uniform ivec3 field;  // NumberKind, bytes, offset

const int SIGNED = 1, FLOAT = 2;

// Reads 32 bits at a byte offset that need not be aligned.
uint bits_at(uint byte_offset) {
    uint shift = (byte_offset & 3u) * 8u;
    uint low = word(values, byte_offset >> 2);
    return shift == 0u ? low : low >> shift | word(values, (byte_offset >> 2) + 1u) << (32u - shift);
}

// OpenGL 3.3 has no doubles, but the leading bits are enough for a colour.
float narrow_double(uint high, uint low) {
    int exponent = int(high >> 20 & 0x7ffu) - 1023 + 127;
    uint size = exponent <= 0 ? 0u : exponent >= 255 ? 0x7f800000u : uint(exponent) << 23 | (high & 0xfffffu) << 3 | low >> 29;
    return uintBitsToFloat(high & 0x80000000u | size);
}

float widen_half(uint bits) {
    uint exponent = bits >> 10 & 31u;
    float fraction = float(bits & 1023u) / 1024.0;
    if (exponent == 31u) return uintBitsToFloat(0x7f800000u);
    float size = exponent == 0u ? fraction * exp2(-14.0) : (1.0 + fraction) * exp2(float(exponent) - 15.0);
    return (bits & 0x8000u) != 0u ? -size : size;
}

float number_of(int element) {
    uint start = uint(element) * uint(element_bytes) + uint(field.z);
    uint low = bits_at(start);
    if (field.y == 8) {
        uint high = bits_at(start + 4u);
        if (field.x == FLOAT) return narrow_double(high, low);
        if (field.x == SIGNED && int(high) < 0) return -(float(~high) * 4294967296.0 + float(~low) + 1.0);
        return float(high) * 4294967296.0 + float(low);
    }
    if (field.x == FLOAT && field.y == 2) return widen_half(low);
    if (field.x == FLOAT) return uintBitsToFloat(low);
    int unused = 32 - 8 * field.y;
    return field.x == SIGNED ? float(int(low) << unused >> unused) : float(low << unused >> unused);
}

vec3 one_pixel(int element) {
#if IS_WORD_ALIGNED
    uint bits = word(values, uint(element));
#else
    // In an image with interleaved channels, each channel's cell shows the colour of the whole pixel.
    if (channels > 1) {
        uint column = uint(element) - divide(uint(element), shape.x) * shape.x;
        element -= int(column - divide(column, uint(channels)) * uint(channels));
    }
    uint bits = bits_at(uint(element) * uint(element_bytes));
    if (channels == 1) return vec3(float(bits & 255u) / 255.0);
#endif
    return vec3(ivec3(uvec3(bits, bits >> 8, bits >> 16) & 255u)) / 255.0;
}

// When zoomed out, this averages two samples on a diagonal, so that thin lines in an image do not break up.
vec3 pixel_of(int element) {
    int row = int(divide(uint(element - slice_start), uint(data_cells.x)));
    ivec2 at = ivec2(element - slice_start - row * data_cells.x, row);
    ivec2 reach = wrapped || cell_pixels.x >= 1.0 ? ivec2(0) : min(ivec2(max(0.5 / cell_pixels.x, 1.0)), data_cells - 1 - at);
    return (one_pixel(element) + one_pixel(element + reach.y * data_cells.x + reach.x)) / 2.0;
}

vec3 value_colour(int element) {
    return is_colour ? pixel_of(element) : number_colour(number_of(element));
}

#endif
