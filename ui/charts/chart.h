#pragma once

#include <QPainter>
#include <QWidget>

#include "ui/style/colours.h"
#include "ui/style/widgets.h"

namespace gridlens::ui {

/// A widget that is painted whole, as wide as it is given and as high as it asks.
class Chart : public QWidget {
public:
    explicit Chart(const QString& name);

    [[nodiscard]] QSize sizeHint() const override { return {em(this, 12), wanted_height()}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    [[nodiscard]] virtual int wanted_height() const = 0;
    /// The painter comes with the small font and antialiasing.
    virtual void draw(QPainter& painter) = 0;
    void paintEvent(QPaintEvent* event) override;

    /// Call it when the data has changed.
    void renew();
    [[nodiscard]] QFont small_font() const { return scaled(font(), 0.88); }
    [[nodiscard]] int line_height() const { return QFontMetrics(small_font()).height(); }
    [[nodiscard]] int text_width(const QString& text) const {
        return QFontMetrics(small_font()).horizontalAdvance(text);
    }

    static void write(QPainter& painter, const QRectF& box, const QString& text, const QColor& colour,
                      Qt::Alignment across = Qt::AlignHCenter);
    /// Black or white, whichever reads on it.
    static QColor ink_on(const QColor& ground);
    /// Marks round times along the top of `room`, which spans `from` to `to` microseconds.
    void draw_time_axis(QPainter& painter, const QRectF& room, double from, double to) const;
};

}  // namespace gridlens::ui
