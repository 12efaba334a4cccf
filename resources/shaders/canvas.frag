// Gives each pixel of the canvas its colour. It finds the cell under the pixel, fills it by its kind and the colouring,
// adds the outlines of cells and blocks, and dims it if something else is highlighted.
//
// This file is not a whole shader. `Renderer` puts its #defines, cells.glsl and values.glsl in front of it.

#define BY_BLOCK 0
#define BY_THREAD 1
#define BY_WARP 2
#define BY_COUNT 3
#define BY_RESULT 4
#define BY_WASTE 5

uniform ivec2 origin_cell;
uniform vec2 origin_fraction;
uniform float canvas_height, pixel_scale, most_accesses, owner_colour_share;
uniform vec3 palette[5], unwritten_colours[2], contested_colours[2], stray_colours[2], outline_colour, background;
uniform vec3 waste_stops[3], turn_colours[2];
uniform usampler2DArray sector_use, block_runs;
uniform bool has_sector_use;
uniform int tick;

out vec4 result;

// The share of a wrapped row's height that its cells fill. It must match DataLayout::wrapped_row_fill.
const float ROW_FILL = 0.8;

vec2 position_of(vec2 pixel) { return origin_fraction + pixel / cell_pixels; }

ivec2 index_of(vec2 pixel) { return origin_cell + ivec2(floor(position_of(pixel))); }

// This must match block_colour in owner_palette.h.
vec3 block_colour(uint thread) {
    uint number = divide(thread, block_threads());
    uint row = divide(number, grid.x);
    uint layer = divide(row, grid.y);
    uvec3 index = uvec3(number - row * grid.x, row - layer * grid.y, layer);
    uint in_line = index.x + 2u * index.z;
    uint choice = grid.y == 1u ? in_line - divide(in_line, 5u) * 5u : (index.x & 1u) + (index.y & 1u) * 2u + index.z & 3u;
    // Software OpenGL looks an array up for one pixel after another, but makes these choices for many at once.
    return choice == 0u ? palette[0] : choice == 1u ? palette[1] : choice == 2u ? palette[2] : choice == 3u ? palette[3] : palette[4];
}

vec3 owner_colour(Cell cell) {
    uint in_block = cell.thread - first_of_block(cell.thread);
#if COLOURING == BY_THREAD
    return ramp(float(in_block) / max(float(block_threads() - 1u), 1.0));
#elif COLOURING == BY_WARP
    return palette[in_block / 32u % 5u];
#elif COLOURING == BY_RESULT && !SHOWS_DATA
    return number_colour(uintBitsToFloat(word(values, cell.thread)));
#else
    return block_colour(cell.thread);
#endif
}

const int WAITS = 0, RUNS = 1, HAS_ENDED = 2;
// The words of a BlockRun.
const uint SM = 0u, START = 1u, END = 2u;

uint run_of(Cell cell, uint part) { return word(block_runs, cell.thread / block_threads() * 3u + part); }

int turn_of(Cell cell) { return uint(tick) < run_of(cell, START) ? WAITS : uint(tick) < run_of(cell, END) ? RUNS : HAS_ENDED; }

vec3 turn_colour(Cell cell) {
    int turn = turn_of(cell);
    return turn == RUNS ? palette[run_of(cell, SM) % 5u] : turn_colours[turn == WAITS ? 0 : 1];
}

// A pattern of stripes: 1 on a line and 0 between lines. The lines repeat every `period` logical pixels along
// `distance`.
float lines(float distance, float period, float width) {
    float along = abs(mod(distance / pixel_scale, period) - period / 2.0);
    return clamp((width / 2.0 - along) * pixel_scale * 0.8 + 0.5, 0.0, 1.0);
}

vec3 idle_colour(Cell cell, vec2 pixel) {
    float dots = min(lines(pixel.x, 5.0, 1.6), lines(pixel.y, 5.0, 1.6));
    return mix(background, owner_colour(cell), 0.24 + 0.5 * dots);
}

#if SHOWS_DATA

// If the buffer is an image, its brightness shows through the owner's colour.
vec3 tinted(vec3 tint, int element) {
    if (!is_colour) return tint;
    vec3 own = pixel_of(element);
    float light = dot(own, vec3(0.299, 0.587, 0.114));
#if COLOURING == BY_THREAD
    return mix(tint, vec3(light), 0.3);
#else
    // Squaring darkens a pale colour without turning it grey.
    vec3 shaded = light < 0.45 ? mix(0.55 * tint * tint, tint, light / 0.45) : mix(tint, vec3(1.0), 1.3 * (light - 0.45));
    return mix(own, shaded, owner_colour_share);
#endif
}

vec3 waste_colour(int element) {
    if (!has_sector_use) return turn_colours[1];
    // This is element * element_bytes / 32, computed in two parts because the product can overflow 32 bits.
    uint sector = uint(element) / 32u * uint(element_bytes) + uint(element) % 32u * uint(element_bytes) / 32u;
    float wasted = 1.0 - float(word(sector_use, 2u * sector + 1u)) / max(32.0 * float(word(sector_use, 2u * sector)), 1.0);
    return wasted < 0.5 ? mix(waste_stops[0], waste_stops[1], 2.0 * wasted) : mix(waste_stops[1], waste_stops[2], 2.0 * wasted - 1.0);
}

vec3 element_colour(Cell cell) {
#if REPLAYS
    // Blocks that have ended are grey, so that colour always means an SM at work.
    if (turn_of(cell) != HAS_ENDED || !is_colour) return turn_colour(cell);
    return mix(turn_colours[1], vec3(dot(pixel_of(cell.element), vec3(0.299, 0.587, 0.114))), 0.6);
#elif COLOURING == BY_WASTE
    return mix(waste_colour(cell.element), tinted(waste_colour(cell.element), cell.element), 0.4);
#elif COLOURING == BY_RESULT
    return value_colour(cell.element);
#elif COLOURING == BY_COUNT
    float accesses = float(entry(owners, cell.element, ACCESSES));
    return ramp(most_accesses > 1.0 ? (accesses - 1.0) / (most_accesses - 1.0) : 0.5);
#else
    return tinted(owner_colour(cell), cell.element);
#endif
}

vec3 fill(Cell cell, vec2 pixel) {
#if HAS_SPARE
    if (cell.kind == IDLE) return idle_colour(cell, pixel);
#endif
#if HAS_FAULTS
    if (cell.kind == STRAY) return mix(stray_colours[0], stray_colours[1], lines(pixel.x - pixel.y, 8.0, 3.0));
    if (cell.kind == CONTESTED) {
        float mesh = max(lines(pixel.x + pixel.y, 8.0, 1.4), lines(pixel.x - pixel.y, 8.0, 1.4));
        return mix(contested_colours[0], contested_colours[1], mesh);
    }
#endif
#if SHOWS_SEVERAL_OWNERS && COLOURING == BY_BLOCK && !REPLAYS
    // An element that several blocks share has stripes, in the colours of the first and the last of them. Those two may
    // be the same, so the second is lighter.
    uint last_owner = cell.kind == OWNED ? entry(owners, cell.element, HIGHEST) : cell.thread;
    if (last_owner - first_of_block(cell.thread) >= block_threads()) {
        vec3 second = mix(tinted(block_colour(last_owner), cell.element), vec3(1.0), 0.35);
        return mix(element_colour(cell), second, lines(pixel.x + pixel.y, 10.0, 5.0) * owner_colour_share);
    }
#endif
#if !HAS_UNTOUCHED
    return element_colour(cell);
#endif
    if (cell.kind == OWNED) return element_colour(cell);
    float hatch = lines(pixel.x + pixel.y, 10.0, 1.6);
#if COLOURING == BY_RESULT
    return mix(value_colour(cell.element), unwritten_colours[1], shows_writes && has_owners ? 0.7 * hatch : 0.0);
#else
    return mix(unwritten_colours[0], unwritten_colours[1], hatch);
#endif
}

// When zoomed out, a pixel covers many elements, and sampling only the middle one would hide a single fault. So this
// searches them for a highlighted element, or else for the worst fault.
Cell most_important_cell(Cell middle, vec2 pixel) {
#if HAS_FAULTS || HAS_LIT
    ivec2 first = index_of(pixel - 0.5);
    ivec2 last = min(index_of(pixel + 0.499), first + ivec2(4096, 64));
    if (cell_pixels.x >= 1.0) first.x = last.x = index_of(pixel).x;
    if (cell_pixels.y >= 1.0) first.y = last.y = index_of(pixel).y;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            Cell cell = element_at(ivec2(x, y));
#if HAS_LIT
            if (is_lit(cell)) return cell;
#endif
            bool is_fault = cell.kind > UNTOUCHED || (cell.kind == UNTOUCHED && shows_writes);
            if (is_fault && cell.kind > middle.kind) middle = cell;
        }
    }
#endif
    return middle;
}

#else

const bool wrapped = false;

vec3 fill(Cell cell, vec2 pixel) {
#if REPLAYS
    return turn_colour(cell);
#else
    return cell.kind == IDLE ? idle_colour(cell, pixel) : owner_colour(cell);
#endif
}

Cell most_important_cell(Cell middle, vec2 pixel) { return middle; }

#endif

// When blocks are thinner than a few pixels, one sample per pixel gives moire stripes that are not in the data. So this
// averages eight samples. Faulty and highlighted cells are not blended, so that they stay visible.
vec3 blended_fill(Cell middle, vec2 pixel) {
#if BLENDS_X || BLENDS_Y
    if (middle.kind != OWNED) return fill(middle, pixel);
#if HAS_LIT
    if (is_lit(middle)) return fill(middle, pixel);
#endif
    // The samples form a lattice two pixels wide. A hash shifts it in each pixel, so that it makes no moire of its own.
    uint hash = (uint(pixel.x) * 0x9e3779b1u ^ uint(pixel.y)) * 0x85ebca6bu;
    hash = (hash ^ hash >> 15) * 0xc2b2ae35u;
    vec2 shift = vec2(hash >> 24, hash >> 16 & 255u) / 256.0;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 8; ++i) {
        vec2 offset = (2.0 * fract(shift + vec2(1, 3) * float(i) / 8.0) - 1.0) * vec2(BLENDS_X, BLENDS_Y);
        Cell cell = cell_at(index_of(pixel + offset));
        if (cell.kind != OWNED) cell = middle;
        sum += fill(cell, pixel);
    }
    return sum / 8.0;
#else
    return fill(middle, pixel);
#endif
}

// The block that a cell belongs to. It comes from the trace and not from the cell's position, because a kernel may map
// its threads to elements in any way.
uint block_key(Cell cell) { return cell.kind == EMPTY || cell.kind == UNTOUCHED ? 0xffffffffu : first_of_block(cell.thread); }

// Whether a block starts here along `step`, and is thick enough that a line would not hide it.
bool starts_block(uint key, vec2 pixel, vec2 step, float cell_size) {
    float width = max(1.0, floor(pixel_scale * (cell_size > 14.0 * pixel_scale ? 2.0 : 1.0)));
    ivec2 before = index_of(pixel - step * width);
#if SHOWS_DATA
    if (wrapped && before.x < 0) before += ivec2(data_cells.x, -1);
#endif
    return block_key(cell_at(before)) != key &&
           block_key(cell_at(index_of(pixel + step * 4.0 * pixel_scale))) == key;
}

vec3 outlined(vec3 colour, Cell cell, vec2 pixel) {
    vec2 within = fract(position_of(pixel)) * cell_pixels;
    vec2 strength = 0.3 * smoothstep(wrapped ? 2.5 : 5.0, wrapped ? 8.0 : 16.0, cell_pixels / pixel_scale) * vec2(lessThan(within, vec2(max(1.0, floor(pixel_scale)))));
    float line = max(strength.x, wrapped ? 0.0 : strength.y);
#if COLOURING != BY_RESULT
    uint key = block_key(cell);
    bool has_gaps = SHOWS_DATA == 0 && cell_pixels.y >= 1.5;
    if (key != 0xffffffffu && cell.kind < CONTESTED && !has_gaps &&
        (starts_block(key, pixel, vec2(1, 0), cell_pixels.x) || (!wrapped && starts_block(key, pixel, vec2(0, 1), cell_pixels.y))))
        line = cell.kind == IDLE ? 0.3 : mix(0.14 + 0.16 * owner_colour_share, 0.9, smoothstep(1.0, 6.0, cell_pixels.x / pixel_scale));
#endif
    return mix(colour, outline_colour, line);
}

void main() {
    vec2 pixel = vec2(gl_FragCoord.x, canvas_height - gl_FragCoord.y);
    Cell cell = most_important_cell(cell_at(index_of(pixel)), pixel);
    vec3 colour = background;
    if (cell.kind != EMPTY && !(wrapped && fract(position_of(pixel).y) > ROW_FILL)) {
        colour = blended_fill(cell, pixel);
#if REPLAYS
        colour = mix(colour, outlined(colour, cell, pixel), turn_of(cell) == RUNS ? 1.0 : 0.4);
#else
        colour = outlined(colour, cell, pixel);
#endif
#if HAS_LIT
        if (!is_lit(cell)) colour = mix(colour, outline_colour, 0.72);
#endif
    }
    result = vec4(colour, 1.0);
}
