#include "ui/views/owners/canvas/thread_layout.h"

#include <algorithm>
#include <cmath>

namespace gridlens::ui {
namespace {

constexpr std::uint64_t most_listed_threads = 20;
constexpr double listing_cell_ratio = 24;
constexpr double canvas_ratio = 1.6;

QSize wrap(std::uint32_t count, std::uint32_t columns) {
    return {static_cast<int>(columns), static_cast<int>(divide_rounding_up(count, columns))};
}

int flat(QPoint place, QSize size) { return place.y() * size.width() + place.x(); }

QPoint unflat(std::uint32_t index, QSize size) {
    return {static_cast<int>(index % size.width()), static_cast<int>(index / size.width())};
}

}  // namespace

ThreadLayout::ThreadLayout(const Trace& trace, const View& view)
    : launch(trace.launch),
      slice(view.slice),
      is_listing(!trace.printed.empty() && launch.threads() <= most_listed_threads) {
    const Dim3 block = launch.block;
    const Dim3 grid = launch.grid;
    tile = wrap(block.x * block.y, is_listing ? 1 : block.y == 1 ? std::min(block.x, warp_size) : block.x);
    const double balanced = std::ceil(std::sqrt(canvas_ratio * grid.x * pitch().height() / pitch().width()));
    const auto wrapped_columns = std::min(grid.x, static_cast<std::uint32_t>(balanced));
    tiles = wrap(grid.x * grid.y, is_listing ? 1 : grid.y == 1 ? wrapped_columns : grid.x);
}

ViewExtent ThreadLayout::extent() const {
    const double width = static_cast<double>(tiles.width()) * pitch().width() - 1;
    return {{0, -1, width, static_cast<double>(tiles.height()) * pitch().height()},
            is_listing ? listing_cell_ratio : 1};
}

std::optional<Index3> ThreadLayout::block_at(QPoint cell) const {
    if (cell.x() < 0 || cell.y() < -1 || cell.x() % pitch().width() == tile.width()) return std::nullopt;
    const QPoint place(cell.x() / pitch().width(), (cell.y() + 1) / pitch().height());
    if (!QRect({}, tiles).contains(place)) return std::nullopt;
    const Index3 block = launch.grid.unflatten(flat(place, tiles));
    if (block.z != 0) return std::nullopt;  // past the end of a wrapped grid
    return Index3{block.x, block.y, slice / launch.block.z};
}

std::optional<ThreadId> ThreadLayout::thread_at(QPoint cell) const {
    const std::optional<Index3> block = block_at(cell);
    const QPoint place(cell.x() % pitch().width(), cell.y() % pitch().height());
    if (!block || !QRect({}, tile).contains(place)) return std::nullopt;
    const Index3 thread = launch.block.unflatten(flat(place, tile));
    if (thread.z != 0) return std::nullopt;
    return ThreadId{*block, {thread.x, thread.y, slice % launch.block.z}};
}

std::optional<QPoint> ThreadLayout::cell_of(ThreadId thread) const {
    if (!launch.contains(thread) || thread.block.z * launch.block.z + thread.thread.z != slice) return std::nullopt;
    const QPoint place = unflat(thread.block.y * launch.grid.x + thread.block.x, tiles);
    return QPoint(place.x() * pitch().width(), place.y() * pitch().height()) +
           unflat(thread.thread.y * launch.block.x + thread.thread.x, tile);
}

}  // namespace gridlens::ui
