#pragma once

#include <QColor>
#include <QFont>
#include <QImage>
#include <QPainterPath>
#include <variant>

class QPainter;

namespace gridlens::ui {

/// A picture as a list of shapes, from the back to the front. It can be painted on any device, and tests can read it.
struct Figure {
    struct Box {
        QRectF rect;
        QColor fill{}, outline{};  ///< An invalid colour is not drawn.
        double outline_width = 1, radius = 0;
        bool is_hatched = false;  ///< In the colour of the outline.
    };

    struct Text {
        QRectF rect;
        QString text;
        QColor colour;
        double size = 0;  ///< In pixels.
        Qt::Alignment alignment = Qt::AlignCenter;
        bool is_bold = false, is_code = false;
    };

    /// A cubic curve with a head at its end.
    struct Arrow {
        QPointF from, first_control, second_control, to;
        QColor colour;
        double width = 1;
        double head = 0;  ///< Its length.
        Qt::PenStyle style = Qt::SolidLine;
        /// Straight parts before the curve and after it, which lead out of an array and into one.
        QPointF lead_out{}, lead_in{};
    };

    /// Its pixels are enlarged as squares, without smoothing.
    struct Image {
        QRectF rect;
        QImage image;
    };

    template <class Shape>
    void add(Shape shape) {
        shapes.emplace_back(std::move(shape));
    }

    /// `font` gives the family of the text.
    void paint(QPainter& painter, const QFont& font) const;

    std::vector<std::variant<Box, Text, Arrow, Image>> shapes;
};

/// The font in which a text is painted.
QFont font_of(const Figure::Text& text, QFont base);
double width_of(const Figure::Text& text, const QFont& base);
/// Makes the type a little smaller if the text is wider than its rectangle, and then leaves out its middle.
Figure::Text fitted(Figure::Text text, const QFont& base);

}  // namespace gridlens::ui
