#include <QCoreApplication>
#include <algorithm>
#include <cmath>
#include <map>

#include "ui/paint/colours.h"
#include "ui/views/owners/canvas/label_pen.h"
#include "ui/views/owners/canvas/labels.h"
#include "ui/widgets/basics.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {
namespace {

class ThreadLabels {
    Q_DECLARE_TR_FUNCTIONS(ThreadLabels)

public:
    ThreadLabels(QPainter& painter, const Scene& scene, const Viewport& viewport)
        : pen_(painter, scene, viewport), scene_(scene), launch_(scene.trace.launch) {}

    void draw(const ThreadLayout& grid) {
        if (pen_.cells.isEmpty()) return;
        label_threads(grid);
        label_tiles(grid);
    }

private:
    void label_threads(const ThreadLayout& grid) {
        const Dim3 block = launch_.block;
        if (!scene_.view.variable.empty() && !grid.is_listing) return label_values(grid);
        const bool has_names = pen_.choose_font(
            {LabelPen::compact({block.x - 1, block.y - 1, block.z - 1}, block).remove('(').remove(')')});
        if (!has_names && !grid.is_listing) return;
        std::map<ThreadNumber, QString> printed;
        const bool has_room = pen_.cell.width() > 7.0 * pen_.em();
        if (has_room)
            for (const PrintedText& piece : scene_.trace.printed)
                if (const auto cell = grid.cell_of(launch_.id_of(piece.thread)); cell && pen_.cells.contains(*cell))
                    printed[piece.thread] += wording::text(piece.text);
        pen_.for_each_cell([&](QPoint cell) {
            const std::optional<ThreadId> id = grid.thread_at(cell);
            if (!id) return;
            const ThreadNumber thread = launch_.number_of(*id);
            const bool dimmed = scene_.highlight && !scene_.highlight->contains(thread);
            if (grid.is_listing || printed.contains(thread))
                draw_printed(cell, *id, printed[thread].trimmed(), dimmed);
            else
                pen_.draw_cell(cell, {LabelPen::compact(id->thread, block).remove('(').remove(')')}, dimmed);
        });
    }

    void label_values(const ThreadLayout& grid) {
        const int moment = scene_.view.before ? 0 : 1;
        const ValueRange range = scene_.variable->ranges[moment];
        const QString widest = std::ranges::max(
            {QString::number(range.lowest, 'f', 0), QString::number(range.highest, 'f', 0)}, {}, &QString::size);
        if (!pen_.choose_font({widest})) return;
        pen_.for_each_cell([&](QPoint cell) {
            const std::optional<ThreadId> id = grid.thread_at(cell);
            const ThreadNumber thread = id ? launch_.number_of(*id) : 0;
            if (id && !std::isnan(scene_.variable->values[moment]->address<float>()[thread]))
                pen_.draw_cell(cell, {QString::number(scene_.variable->exact[moment][thread])},
                               scene_.highlight && !scene_.highlight->contains(thread));
        });
    }

    void draw_printed(QPoint cell, ThreadId id, const QString& line, bool dimmed) {
        pen_.painter.setOpacity(dimmed ? 0.72 : 1);
        const QString name = tr("thread %1").arg(LabelPen::compact(id.thread, launch_.block));
        const QRectF plate = pen_.box(cell).adjusted(4, 3, -3, -2);
        if (!scene_.threads()->is_listing) {
            pen_.painter.setFont(scaled(pen_.font, 0.85));
            pen_.draw_plate(plate, 0.8);
            pen_.painter.drawText(plate.adjusted(3, 0, -3, 0), Qt::AlignCenter | Qt::TextWordWrap, name + '\n' + line);
            return;
        }
        const Dim3 block = launch_.block;
        const QString last = LabelPen::compact({block.x - 1, block.y - 1, block.z - 1}, block);
        const double indent = pen_.painter.fontMetrics().horizontalAdvance(tr("thread %1").arg(last)) + 24;
        pen_.draw_plate(plate.adjusted(0, 0, indent - plate.width() - 4, 0), 0.55);
        pen_.painter.drawText(plate.adjusted(8, 0, 0, 0), Qt::AlignVCenter, name);
        if (line.isEmpty()) return;
        pen_.draw_plate(plate.adjusted(indent, 0, 0, 0), 0.9);
        const QRectF room = plate.adjusted(indent + 10, 0, -6, 0);
        const QString shown = QString(line).replace('\n', QStringLiteral(" ⏎ "));
        pen_.painter.drawText(
            room, Qt::AlignVCenter,
            pen_.painter.fontMetrics().elidedText(shown, Qt::ElideRight, static_cast<int>(room.width())));
    }

    /// Writes each block's name in the gap above its tile, or on the tile if the gap is too small.
    void label_tiles(const ThreadLayout& grid) {
        pen_.painter.setOpacity(1);
        pen_.painter.setFont(scaled(pen_.font, pen_.cell.height() > 1.6 * pen_.em() ? 1 : 0.85, true));
        const QFontMetrics metrics = pen_.painter.fontMetrics();
        const QSizeF tile(grid.tile.width() * pen_.cell.width(), grid.tile.height() * pen_.cell.height());
        const QString widest =
            LabelPen::compact({launch_.grid.x - 1, launch_.grid.y - 1, launch_.grid.z - 1}, launch_.grid);
        if (tile.width() < metrics.horizontalAdvance(widest) + 14 || tile.height() < metrics.height() + 6) return;
        const bool in_full = tile.width() > metrics.horizontalAdvance(tr("block %1").arg(widest)) + 14;
        const QSize pitch = grid.pitch();
        for (int y = std::max(pen_.cells.top(), 0) / pitch.height() * pitch.height(); y <= pen_.cells.bottom() + 1;
             y += pitch.height()) {
            for (int x = pen_.cells.left() / pitch.width() * pitch.width(); x <= pen_.cells.right();
                 x += pitch.width()) {
                const std::optional<Index3> block = grid.block_at({x, y});
                if (!block) continue;
                const QString name = LabelPen::compact(*block, launch_.grid);
                const QString text = in_full ? tr("block %1").arg(name) : name;
                if (pen_.cell.height() >= 0.8 * metrics.height()) {
                    pen_.painter.setPen(Colours::current().text);
                    pen_.painter.drawText(pen_.box({x, y}).topLeft() -
                                              QPointF(0, std::min(5.0, pen_.cell.height() - metrics.capHeight() - 2)),
                                          text);
                    continue;
                }
                const QRectF plate = pen_.corner_plate(pen_.box({x, y}).topLeft(), text);
                pen_.draw_name(plate, text);
            }
        }
    }

    LabelPen pen_;
    const Scene& scene_;
    const Launch& launch_;
};

}  // namespace

void draw_thread_labels(QPainter& painter, const Scene& scene, const Viewport& viewport) {
    ThreadLabels(painter, scene, viewport).draw(*scene.threads());
}

}  // namespace gridlens::ui
