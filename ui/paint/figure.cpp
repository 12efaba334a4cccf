#include "ui/paint/figure.h"

#include <QCache>
#include <QPainter>
#include <QStaticText>
#include <cmath>
#include <tuple>

#include "ui/paint/packaged_fonts.h"

namespace gridlens::ui {
namespace {

/// A stage has hundreds of numbers, and laying each out again would take most of a frame.
const QStaticText& laid_out(const Figure::Text& text, const QFont& base) {
    thread_local QCache<std::pair<QString, std::size_t>, QStaticText> known(4096);
    const std::pair key(text.text, qHashMulti(0, base.family(), qRound(text.size), text.is_bold, text.is_code));
    QStaticText* prepared = known[key];
    if (prepared == nullptr) {
        known.insert(key, prepared = new QStaticText(text.text));
        prepared->setTextFormat(Qt::PlainText);
        prepared->prepare({}, font_of(text, base));
    }
    return *prepared;
}

class ShapePainter {
public:
    ShapePainter(QPainter& painter, const QFont& font) : painter_(painter), font_(font) {}

    void operator()(const Figure::Box& box) {
        const bool is_plain = box.radius == 0 && !box.outline.isValid();
        painter_.setRenderHint(QPainter::Antialiasing, !is_plain);
        if (is_plain) return painter_.fillRect(box.rect, box.fill);
        painter_.setBrush(box.fill.isValid() ? QBrush(box.fill) : QBrush());
        painter_.setPen(box.outline.isValid() ? QPen(box.outline, box.outline_width) : QPen(Qt::NoPen));
        painter_.drawRoundedRect(box.rect, box.radius, box.radius);
        if (box.is_hatched) painter_.fillRect(box.rect, QBrush(box.outline, Qt::BDiagPattern));
    }

    void operator()(const Figure::Text& text) {
        const std::tuple style(qRound(text.size), text.is_bold, text.is_code);
        if (style != style_) {
            style_ = style;
            painter_.setFont(font_of(text, font_));
        }
        const QStaticText* prepared = &laid_out(text, font_);
        const QSizeF spare = text.rect.size() - prepared->size();
        const double share = text.alignment.testFlag(Qt::AlignLeft)    ? 0
                             : text.alignment.testFlag(Qt::AlignRight) ? 1
                                                                       : 0.5;
        painter_.setPen(text.colour);
        painter_.drawStaticText((text.rect.topLeft() + QPointF(share * spare.width(), spare.height() / 2)).toPoint(),
                                *prepared);
    }

    void operator()(const Figure::Arrow& arrow) {
        const QLineF back = QLineF(arrow.to, arrow.second_control).unitVector();
        const QPointF along(back.dx() * arrow.head, back.dy() * arrow.head);
        const QPointF across(-along.y() * 0.42, along.x() * 0.42);
        const QPointF neck = arrow.to + 0.8 * along;
        painter_.setRenderHint(QPainter::Antialiasing);
        painter_.setPen(
            QPen(arrow.colour, arrow.width, arrow.style, arrow.style == Qt::DotLine ? Qt::RoundCap : Qt::FlatCap));
        painter_.setBrush(Qt::NoBrush);
        if (arrow.second_control == arrow.from) {
            painter_.drawLine(arrow.from, neck);
        } else {
            QPainterPath path(arrow.from);
            path.lineTo(arrow.from + arrow.lead_out);
            path.cubicTo(arrow.first_control, arrow.second_control,
                         arrow.lead_in.isNull() ? neck : arrow.to - arrow.lead_in);
            path.lineTo(neck);
            painter_.drawPath(path);
        }
        if (arrow.head == 0) return;
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(arrow.colour);
        const std::array head{arrow.to, arrow.to + along + across, arrow.to + along - across};
        painter_.drawConvexPolygon(head.data(), head.size());
    }

    void operator()(const Figure::Image& image) {
        // A viewer of SVG or PDF would blur a small image, so it is enlarged here.
        const QSize size = image.image.size().expandedTo((2 * image.rect.size()).toSize());
        painter_.drawImage(image.rect, image.image.scaled(size));
    }

private:
    QPainter& painter_;
    const QFont& font_;
    std::tuple<int, bool, bool> style_{};
};

}  // namespace

void Figure::paint(QPainter& painter, const QFont& font) const {
    painter.save();
    ShapePainter paint_shape(painter, font);
    for (const auto& shape : shapes) std::visit(paint_shape, shape);
    painter.restore();
}

QFont font_of(const Figure::Text& text, QFont base) {
    static const QStringList code_families{code_font_family(), QStringLiteral("DejaVu Sans Mono")};
    if (text.is_code) base.setFamilies(code_families);
    base.setPixelSize(std::max(qRound(text.size), 1));
    base.setBold(text.is_bold);
    return base;
}

double width_of(const Figure::Text& text, const QFont& base) { return laid_out(text, base).size().width(); }

Figure::Text fitted(Figure::Text text, const QFont& base) {
    if (width_of(text, base) <= text.rect.width()) return text;
    text.size = std::floor(std::max(text.size * text.rect.width() / width_of(text, base), 0.8 * text.size));
    if (width_of(text, base) > text.rect.width())
        text.text = QFontMetricsF(font_of(text, base)).elidedText(text.text, Qt::ElideMiddle, text.rect.width());
    return text;
}

}  // namespace gridlens::ui
