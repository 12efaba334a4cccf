#pragma once

#include <QPainter>

#include "ui/canvas/scene.h"

namespace gridlens::ui {

/// Writes on cells, in type that fits them.
class LabelPen {
public:
    LabelPen(QPainter& target, const Scene& scene, const Viewport& camera);
    ~LabelPen() { painter.restore(); }
    LabelPen(const LabelPen&) = delete;
    LabelPen& operator=(const LabelPen&) = delete;

    /// `(2,1)`
    static QString compact(Index3 index, Dim3 size);

    [[nodiscard]] QRectF box(QPoint place) const { return {viewport.to_pixels(QPointF(place)), cell}; }
    [[nodiscard]] int em() const { return QFontInfo(font).pixelSize(); }

    template <class Visit>
    void for_each_cell(Visit visit) const {
        for (int y = cells.top(); y <= cells.bottom(); ++y)
            for (int x = cells.left(); x <= cells.right(); ++x) visit(QPoint(x, y));
    }

    /// Picks the largest type in which `lines` fit a cell, and fades it in. False if even the smallest is too large.
    bool choose_type(const QStringList& lines);
    void draw_cell(QPoint place, const QStringList& lines, bool dimmed);
    /// Dark text on a light plate reads on every colour and pattern. This also sets the pen for that text.
    void draw_plate(const QRectF& plate, double opacity);
    /// The plate for a block's name, in the block's corner.
    [[nodiscard]] QRectF corner_plate(QPointF corner, const QString& name) const;
    void draw_name(const QRectF& plate, const QString& name);

    QPainter& painter;
    const Viewport& viewport;
    const QRect cells;  ///< In sight.
    const QFont font;
    QSizeF cell;

private:
    double opacity_ = 1;
};

}  // namespace gridlens::ui
