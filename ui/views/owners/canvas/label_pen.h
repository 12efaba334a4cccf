#pragma once

#include <QPainter>

#include "ui/views/owners/canvas/scene.h"

namespace gridlens::ui {

/// Draws labels on cells, in a font size that fits them.
class LabelPen {
public:
    LabelPen(QPainter& target, const Scene& scene, const Viewport& camera);
    ~LabelPen() { painter.restore(); }
    LabelPen(const LabelPen&) = delete;
    LabelPen& operator=(const LabelPen&) = delete;

    /// Formats an index without spaces, as in `(2,1)`.
    static QString compact(Index3 index, Dim3 size);

    [[nodiscard]] QRectF box(QPoint place) const { return {viewport.to_pixels(QPointF(place)), cell}; }
    [[nodiscard]] int em() const { return QFontInfo(font).pixelSize(); }

    template <class Visit>
    void for_each_cell(Visit visit) const {
        for (int y = cells.top(); y <= cells.bottom(); ++y)
            for (int x = cells.left(); x <= cells.right(); ++x) visit(QPoint(x, y));
    }

    /// Picks the largest font in which `lines` fit a cell. Text that barely fits is made fainter, so that labels fade
    /// in as the user zooms. Returns false if even the smallest font is too large.
    bool choose_font(const QStringList& lines);
    void draw_cell(QPoint place, const QStringList& lines, bool dimmed);
    /// Draws a light background for a label, and sets a dark pen for its text. That is legible on every colour and
    /// pattern.
    void draw_plate(const QRectF& plate, double opacity);
    /// The plate for a block's name, in the block's corner.
    [[nodiscard]] QRectF corner_plate(QPointF corner, const QString& name) const;
    void draw_name(const QRectF& plate, const QString& name);

    QPainter& painter;
    const Viewport& viewport;
    const QRect cells;  ///< The visible cells.
    const QFont font;
    QSizeF cell;

private:
    double opacity_ = 1;
};

}  // namespace gridlens::ui
