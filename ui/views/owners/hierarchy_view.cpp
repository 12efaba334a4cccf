#include "ui/views/owners/hierarchy_view.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "ui/paint/colours.h"
#include "ui/widgets/basics.h"

namespace gridlens::ui {
namespace {

/// A level of the hierarchy, drawn as rows of items. One item is chosen, and a range around it may be tinted.
struct Level {
    QString name;
    std::uint64_t count, columns, chosen;
    std::uint64_t run_first = 0, run_end = 0;
};

void draw_level(QPainter& painter, const QRectF& room, const Level& level) {
    const Colours& colours = Colours::current();
    const std::uint64_t rows = divide_rounding_up(level.count, level.columns);
    const double side = std::min({room.width() / static_cast<double>(level.columns),
                                  room.height() / static_cast<double>(rows), room.height() / 3});
    // A very flat shape is stretched, so that it stays more than a line.
    const QSizeF cell(std::max(side, 8.0 / static_cast<double>(level.columns)),
                      std::max(side, 8.0 / static_cast<double>(rows)));
    QRectF whole(0, 0, cell.width() * static_cast<double>(level.columns), cell.height() * static_cast<double>(rows));
    whole.moveCenter(room.center());
    const auto box = [&](std::uint64_t item) {
        const std::uint64_t row = item / level.columns;
        const QPointF corner(static_cast<double>(item % level.columns) * cell.width(),
                             static_cast<double>(row) * cell.height());
        return QRectF(whole.topLeft() + corner, cell).adjusted(0, 0, side >= 3 ? -0.8 : 0, side >= 3 ? -0.8 : 0);
    };
    if (side < 3) painter.fillRect(whole, colours.border);
    for (std::uint64_t item = 0; side >= 3 && item < level.count; ++item) painter.fillRect(box(item), colours.border);
    for (std::uint64_t item = level.run_first; item < level.run_end; ++item)
        painter.fillRect(box(item), mix(colours.panel, colours.accent, 0.45));
    QRectF mark({}, box(level.chosen).size().expandedTo({4, 4}));
    mark.moveCenter(box(level.chosen).center());
    painter.fillRect(mark, colours.accent);
    painter.setPen(colours.muted);
    painter.drawText(QRectF(room.left() - 20, room.bottom() + 2, room.width() + 40, 2 * room.height()),
                     Qt::AlignHCenter, level.name);
}

}  // namespace

void HierarchyView::show_thread(const Launch& launch, std::optional<ThreadNumber> thread) {
    launch_ = launch;
    thread_ = thread;
    update();
}

QSize HierarchyView::sizeHint() const { return {em(this, 16), em(this, 5.9)}; }

void HierarchyView::paintEvent(QPaintEvent* /*event*/) {
    if (!thread_) return;
    const ThreadId id = launch_.id_of(*thread_);
    const Dim3 grid = launch_.grid;
    const Dim3 block = launch_.block;
    const ThreadRange warp = launch_.warp_around(*thread_);
    // Grid and block show the thread's own z slice.
    const std::uint64_t slice_threads = std::uint64_t{block.x} * block.y;
    const std::uint64_t in_slice = std::uint64_t{id.thread.y} * block.x + id.thread.x;
    const std::uint64_t lane = *thread_ - warp.first;
    const auto square = static_cast<std::uint64_t>(std::ceil(std::sqrt(grid.x)));
    const std::array<Level, 3> levels{{
        {tr("grid"), std::uint64_t{grid.x} * grid.y, grid.y == 1 ? square : grid.x,
         std::uint64_t{id.block.y} * grid.x + id.block.x},
        {tr("block"), slice_threads, block.y == 1 ? std::min(block.x, 16U) : block.x, in_slice,
         in_slice - std::min(lane, in_slice), std::min(slice_threads, in_slice + warp.count - lane)},
        {tr("warp"), warp.count, std::min(warp.count, 8U), lane, 0, warp.count},
    }};

    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(scaled(font(), 0.88));
    const double gap = em(this, 1.3);
    QRectF room(0, 2, (width() - 2 * gap) / 3, height() - painter.fontMetrics().height() - 5);
    for (const Level& level : levels) {
        draw_level(painter, room, level);
        if (&level != &levels.back())
            painter.drawText(QRectF(room.right(), room.top(), gap, room.height()), Qt::AlignCenter,
                             QStringLiteral("›"));
        room.translate(room.width() + gap, 0);
    }
}

}  // namespace gridlens::ui
