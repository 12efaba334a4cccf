#include "ui/paint/charts/chart.h"

#include <cmath>

#include "ui/wording/quantities.h"

namespace gridlens::ui {

void Chart::lay_out(int width, const QFont& font) {
    width_ = width;
    font_ = font;
}

void Chart::paint(QPainter& painter) {
    painter.setFont(small_font());
    painter.setRenderHint(QPainter::Antialiasing);
    draw(painter);
}

void Chart::write(QPainter& painter, const QRectF& box, const QString& text, const QColor& colour,
                  Qt::Alignment across) {
    painter.setPen(colour);
    painter.drawText(box, static_cast<int>(across | Qt::AlignVCenter) | Qt::TextDontClip, text);
}

QColor Chart::ink_on(const QColor& ground) {
    return qGray(ground.rgb()) > 135 ? QColor(marks::outline) : QColor(Qt::white);
}

void Chart::draw_time_axis(QPainter& painter, const QRectF& room, double from, double to) const {
    if (to <= from) return;
    const double least = std::max((to - from) * em(font(), 5) / std::max(room.width(), 1.0), 0.1);
    const double decade = std::pow(10, std::floor(std::log10(least)));
    const double step = decade * (least > 5 * decade ? 10 : least > 2 * decade ? 5 : 2);
    for (auto mark = static_cast<std::int64_t>(std::ceil(from / step)); static_cast<double>(mark) * step <= to;
         ++mark) {
        const double time = static_cast<double>(mark) * step;
        const double x = room.left() + (time - from) / (to - from) * room.width();
        painter.fillRect(QRectF(x, room.top(), 1, 3), Colours::current().muted);
        const QString text = mark == 0 ? QStringLiteral("0") : wording::duration(time);
        const double left = std::min(x - text_width(text) / 2.0, static_cast<double>(width() - text_width(text)));
        write(painter, QRectF(left, room.top() + 3, 1, line_height()), text, Colours::current().muted, Qt::AlignLeft);
    }
}

}  // namespace gridlens::ui
