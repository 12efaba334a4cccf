#include "ui/views/owners/canvas/label_pen.h"

#include <algorithm>

#include "ui/paint/colours.h"
#include "ui/widgets/basics.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {

LabelPen::LabelPen(QPainter& target, const Scene& scene, const Viewport& camera)
    : painter(target), viewport(camera), cells(camera.visible_cells()), font(target.font()), cell(camera.cell_size()) {
    if (scene.data() != nullptr && scene.data()->wrapped) cell.rheight() *= DataLayout::wrapped_row_fill;
    painter.save();
}

QString LabelPen::compact(Index3 index, Dim3 size) { return wording::position(index, size).remove(' '); }

bool LabelPen::choose_font(const QStringList& lines) {
    for (const double factor : {1.15, 1.0, 0.85, 0.75}) {
        const QFontMetricsF metrics(scaled(font, factor));
        double width = 0;
        for (const QString& line : lines) width = std::max(width, metrics.horizontalAdvance(line));
        const double spare = std::min(cell.width() - width - 5,
                                      cell.height() - metrics.height() * static_cast<double>(lines.size()) - 2);
        if (spare < (factor > 0.8 ? 6 : 0)) continue;
        painter.setFont(scaled(font, factor));
        opacity_ = std::min(1.0, 0.7 + spare / 10);
        return true;
    }
    return false;
}

void LabelPen::draw_cell(QPoint place, const QStringList& lines, bool dimmed) {
    const QString text = lines.join('\n');
    painter.setOpacity(opacity_ * (dimmed ? 0.72 : 1));
    draw_plate(painter.boundingRect(box(place), Qt::AlignCenter, text).adjusted(-2, 0, 2, 0), 0.72);
    painter.drawText(box(place), Qt::AlignCenter, text);
}

void LabelPen::draw_plate(const QRectF& plate, double opacity) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(with_alpha(Qt::white, opacity));
    painter.drawRoundedRect(plate, 3, 3);
    painter.setPen(QColor(marks::outline));
}

QRectF LabelPen::corner_plate(QPointF corner, const QString& name) const {
    return {corner + QPointF(4, 4), painter.fontMetrics().size(0, name) + QSize(8, 2)};
}

void LabelPen::draw_name(const QRectF& plate, const QString& name) {
    draw_plate(plate, 0.85);
    painter.drawText(plate, Qt::AlignCenter, name);
}

}  // namespace gridlens::ui
