// Finds what a cell of the canvas holds: its element, its thread, and whether it is faulty. This repeats the arithmetic
// of DataLayout and ThreadLayout, which serve the labels and the mouse, so they must be changed together.

uniform uvec3 grid, block;
uniform int slice;
uniform usampler2DArray active_threads;
uniform uvec2 lit_threads;  // first, count
uniform vec2 cell_pixels;

// The kinds of cell. The last three are faults in rising order of severity, which canvas.frag relies on.
const int EMPTY = 0, OWNED = 1, IDLE = 2, UNTOUCHED = 3, CONTESTED = 4, STRAY = 5;

struct Cell {
    int kind;
    uint thread;
    int element;
};

const Cell nothing = Cell(EMPTY, 0u, 0);

// Reads one word of a WordTexture.
uint word(usampler2DArray words, uint index) {
    uvec2 in_layer = uvec2(index, index >> SIDE_SHIFT) & ((1u << SIDE_SHIFT) - 1u);
    return texelFetch(words, ivec3(in_layer, index >> 2 * SIDE_SHIFT), 0).r;
}

uint block_threads() { return block.x * block.y * block.z; }

// Software OpenGL divides integers one pixel at a time, which took most of a frame. This estimates the quotient in
// floating point, and then corrects it twice by the exact remainder. `number` must be below 2^31.
uint divide(uint number, uint divisor) {
    float inverse = 1.0 / float(int(divisor));
    int quotient = int(float(int(number)) * inverse * 0.9999);
    quotient += int(float(int(number) - quotient * int(divisor)) * inverse);
    int rest = int(number) - quotient * int(divisor);
    return uint(quotient + int(rest >= int(divisor)) - int(rest < 0));
}

uint first_of_block(uint thread) { return divide(thread, block_threads()) * block_threads(); }

uint flatten(uvec3 index, uvec3 size) { return (index.z * size.y + index.y) * size.x + index.x; }

bool is_active(uint thread) { return (word(active_threads, thread >> 5) >> (thread & 31u) & 1u) != 0u; }

bool is_lit_thread(uint thread) { return thread - lit_threads.x < lit_threads.y; }

#if SHOWS_DATA

uniform usampler2DArray owners, lit_owners;
uniform bool has_owners, has_lit_owners, shows_writes, wrapped;
uniform uvec3 shape;
uniform ivec2 data_cells, spare_cells;
uniform ivec2 shown_elements;  // first, end
uniform ivec3 grid_axes;
uniform int margin, slice_start;

// The words of a rules::OwnerCell. The lowest thread is stored inverted, so that zero means untouched.
const uint LOWEST_INVERTED = 0u, HIGHEST = 1u, ACCESSES = 2u;

uint entry(usampler2DArray map, int element, uint part) { return word(map, uint(element + margin) * 3u + part); }

Cell spare_thread_at(ivec2 at) {
#if HAS_SPARE
    if (at.x < 0 || at.y < 0 || at.x >= spare_cells.x || at.y >= spare_cells.y) return nothing;
    uvec3 in_data = wrapped ? uvec3(at.y * data_cells.x + at.x, 0, 0) : uvec3(at, slice);
    uvec3 in_grid = uvec3(0);
    for (int axis = 0; axis < 3; ++axis) in_grid += in_data[axis] * uvec3(equal(ivec3(0, 1, 2), ivec3(grid_axes[axis])));
    uvec3 in_block = uvec3(divide(in_grid.x, block.x), divide(in_grid.y, block.y), divide(in_grid.z, block.z));
    if (any(greaterThanEqual(in_block, grid))) return nothing;
    uint thread = flatten(in_block, grid) * block_threads() + flatten(in_grid - in_block * block, block);
    if (!is_active(thread)) return Cell(IDLE, thread, 0);
#endif
    return nothing;
}

// Like cell_at, but leaves out the spare threads, which cost more to find.
Cell element_at(ivec2 at) {
    // Far rows are ruled out first, so that the index cannot overflow.
    if (at.x < 0 || at.x >= data_cells.x || abs(float(at.y)) * float(data_cells.x) > float(0x20000000)) return nothing;
    int element = slice_start + at.y * data_cells.x + at.x;
    if (element < shown_elements.x || element >= shown_elements.y) return nothing;
    bool inside = uint(element) < shape.x * shape.y * shape.z;
    uint inverted = has_owners ? entry(owners, element, LOWEST_INVERTED) : 0u;
    if (inverted == 0u) return inside ? Cell(UNTOUCHED, 0u, element) : nothing;
#if HAS_FAULTS
    if (!inside) return Cell(STRAY, ~inverted, element);
    if (SHOWS_SEVERAL_OWNERS == 0 && shows_writes && entry(owners, element, HIGHEST) != ~inverted) return Cell(CONTESTED, ~inverted, element);
#endif
    return Cell(OWNED, ~inverted, element);
}

Cell cell_at(ivec2 at) {
    Cell cell = element_at(at);
    return cell.kind == EMPTY ? spare_thread_at(at) : cell;
}

bool is_lit(Cell cell) {
    if (cell.kind == IDLE) return is_lit_thread(cell.thread);
    return cell.kind != EMPTY && has_lit_owners && entry(lit_owners, cell.element, LOWEST_INVERTED) != 0u;
}

#else

uniform ivec2 tile, tiles;

Cell cell_at(ivec2 at) {
    if (at.x < 0 || at.y < 0) return nothing;
    ivec2 place = ivec2(divide(uint(at.x), uint(tile.x + 1)), divide(uint(at.y), uint(tile.y + 1)));
    ivec2 inside = at - place * (tile + 1);
    // Gaps thinner than a pixel would only flicker, so outlines take their place.
    if (cell_pixels.y < 1.5) inside = min(inside, tile - 1);
    if (any(greaterThanEqual(inside, tile)) || any(greaterThanEqual(place, tiles))) return nothing;
    uint in_grid = uint(place.y * tiles.x + place.x);
    uint in_block = uint(inside.y * tile.x + inside.x);
    if (in_grid >= grid.x * grid.y || in_block >= block.x * block.y) return nothing;
    in_grid += uint(slice) / block.z * grid.x * grid.y;
    in_block += uint(slice) % block.z * block.x * block.y;
    uint thread = in_grid * block_threads() + in_block;
    return Cell(is_active(thread) ? OWNED : IDLE, thread, 0);
}

bool is_lit(Cell cell) { return cell.kind != EMPTY && is_lit_thread(cell.thread); }

#endif
