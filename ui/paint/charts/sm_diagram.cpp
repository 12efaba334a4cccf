#include "ui/paint/charts/sm_diagram.h"

#include "ui/paint/owner_palette.h"

namespace gridlens::ui {

void SmDiagram::show_occupancy(const Occupancy& occupancy) {
    occupancy_ = occupancy;
    renew();
}

int SmDiagram::height() const {
    return static_cast<int>(divide_rounding_up(occupancy_.most_warps(), slots_per_row)) * em(font(), 1.7);
}

void SmDiagram::draw(QPainter& painter) {
    const Colours& colours = Colours::current();
    const QSizeF pitch(width() / static_cast<double>(slots_per_row), em(font(), 1.7));
    for (std::uint32_t slot = 0; slot < occupancy_.most_warps(); ++slot) {
        const std::uint32_t row = slot / slots_per_row;
        const QRectF box = QRectF(QPointF(slot % slots_per_row * pitch.width(), row * pitch.height()), pitch)
                               .adjusted(1.5, 1.5, -1.5, -1.5);
        painter.setBrush(Qt::NoBrush);
        if (slot >= occupancy_.warps()) {
            painter.setPen(QPen(colours.muted, 0.8, Qt::DotLine));
            painter.drawRect(box);
            continue;
        }
        const std::uint32_t block = slot / occupancy_.block_warps();
        const std::uint32_t lanes =
            std::min(occupancy_.block_threads - slot % occupancy_.block_warps() * warp_size, warp_size);
        const QColor colour = owner_palette[block % owner_palette.size()];
        painter.fillRect(QRectF(box.topLeft(), QSizeF(box.width() * lanes / warp_size, box.height())), colour);
        painter.setPen(QPen(colour.darker(125), 1));
        painter.drawRect(box);
    }
}

}  // namespace gridlens::ui
