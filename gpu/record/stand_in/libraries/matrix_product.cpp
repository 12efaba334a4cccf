#include "gpu/record/stand_in/libraries/matrix_product.h"

#include <algorithm>
#include <array>
#include <thread>

// A plain triple loop waits for memory, and programs check themselves with matrices of thousands of rows. So a panel of
// `a` is copied to where it stays in the cache, and a tile of `c` is summed in registers. Each sum still takes its
// terms in order, so the sizes of the pieces do not change the result.
namespace gridlens::stand_in {
namespace {

constexpr std::size_t tile_rows = 8, tile_columns = 4, panel_terms = 256, panel_columns = 64;

using Tile = std::array<std::array<double, tile_rows>, tile_columns>;

/// `left` holds `tile_rows` numbers for each term, and `right` holds `tile_columns`.
[[gnu::always_inline]] inline void add_products(const double* left, const double* right, std::size_t terms,
                                                Tile& tile) {
    Tile sums = tile;
    for (std::size_t term = 0; term < terms; ++term, left += tile_rows, right += tile_columns)
        for (std::size_t column = 0; column < tile_columns; ++column)
            for (std::size_t row = 0; row < tile_rows; ++row) sums[column][row] += left[row] * right[column];
    tile = sums;
}

#ifdef __x86_64__
[[gnu::target("avx")]] void add_products_with_avx(const double* left, const double* right, std::size_t terms,
                                                  Tile& tile) {
    add_products(left, right, terms, tile);
}
#endif

void add_products_quickly(const double* left, const double* right, std::size_t terms, Tile& tile) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx")) return add_products_with_avx(left, right, terms, tile);
#endif
    add_products(left, right, terms, tile);
}

/// Adds `alpha * a * b` to `c`, for at most `panel_terms` columns of `a` and `panel_columns` of `b`.
void add_panel(std::size_t m, std::size_t k, std::size_t terms, std::size_t columns, double alpha, const double* a,
               const double* b, double* c) {
    std::vector<double> right(terms * panel_columns);
    for (std::size_t column = 0; column < columns; ++column)
        for (std::size_t term = 0; term < terms; ++term)
            right[(column / tile_columns * terms + term) * tile_columns + column % tile_columns] =
                alpha * b[column * k + term];
    std::vector<double> left(terms * tile_rows);
    for (std::size_t row = 0; row < m; row += tile_rows) {
        const std::size_t rows = std::min(tile_rows, m - row);
        for (std::size_t term = 0; term < terms; ++term) std::copy_n(a + term * m + row, rows, &left[term * tile_rows]);
        for (std::size_t first = 0; first < columns; first += tile_columns) {
            const std::size_t width = std::min(tile_columns, columns - first);
            Tile tile{};
            for (std::size_t column = 0; column < width; ++column)
                std::copy_n(c + (first + column) * m + row, rows, tile[column].begin());
            add_products_quickly(left.data(), &right[first * terms], terms, tile);
            for (std::size_t column = 0; column < width; ++column)
                std::copy_n(tile[column].begin(), rows, c + (first + column) * m + row);
        }
    }
}

}  // namespace

void multiply_numbers(const ProductSize& size, double alpha, const std::vector<double>& a, const std::vector<double>& b,
                      double beta, std::vector<double>& c) {
    const std::size_t m = size.m;
    const std::size_t n = size.n;
    const std::size_t k = size.k;
    const std::size_t columns = n * size.batches;
    const auto compute = [&](std::size_t first, std::size_t end) {
        for (std::size_t at = first * m; at < end * m; ++at) c[at] = beta == 0 ? 0 : beta * c[at];
        while (first < end) {
            const std::size_t batch = first / n;
            const std::size_t width = std::min({panel_columns, end - first, (batch + 1) * n - first});
            for (std::size_t term = 0; term < k; term += panel_terms)
                add_panel(m, k, std::min(panel_terms, k - term), width, alpha, a.data() + (batch * k + term) * m,
                          b.data() + first * k + term, c.data() + first * m);
            first += width;
        }
    };
    constexpr std::size_t least_work_per_thread = 1 << 22;
    const std::size_t parts = std::clamp<std::size_t>(columns * m * k / least_work_per_thread, 1,
                                                      std::max(std::thread::hardware_concurrency(), 1U));
    std::vector<std::thread> helpers;
    for (std::size_t part = 1; part < parts; ++part)
        helpers.emplace_back(compute, columns * part / parts, columns * (part + 1) / parts);
    compute(0, columns / parts);
    for (std::thread& helper : helpers) helper.join();
}

}  // namespace gridlens::stand_in
