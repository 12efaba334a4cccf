#pragma once

#include <QCoreApplication>
#include <QPainter>
#include <functional>
#include <optional>

#include "ui/paint/colours.h"
#include "ui/paint/fonts.h"

namespace gridlens::ui {

/// A figure that paints itself on any `QPainter`. It takes the width that it is given, and chooses its own height.
/// `ChartWidget` puts one in the window.
class Chart {
public:
    Chart() = default;
    virtual ~Chart() = default;
    Chart(const Chart&) = delete;
    Chart& operator=(const Chart&) = delete;

    /// Call it before painting, and again when the width, the font or the theme changes.
    virtual void lay_out(int width, const QFont& font);
    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] virtual int height() const = 0;
    void paint(QPainter& painter);

    /// What it shows in words, for a screen reader.
    [[nodiscard]] virtual QString description() const { return {}; }
    /// Nothing if the chart has no tips of its own.
    [[nodiscard]] virtual std::optional<QString> tip_at(QPointF /*point*/) const { return std::nullopt; }

    std::function<void()> on_change;  ///< Called when it has been given other data.

protected:
    /// The painter comes with the small font and antialiasing.
    virtual void draw(QPainter& painter) = 0;

    /// Call it when the data has changed.
    void renew() const {
        if (on_change) on_change();
    }
    [[nodiscard]] const QFont& font() const { return font_; }
    [[nodiscard]] QFont small_font() const { return scaled(font(), 0.88); }
    [[nodiscard]] int line_height() const { return QFontMetrics(small_font()).height(); }
    [[nodiscard]] int text_width(const QString& text) const {
        return QFontMetrics(small_font()).horizontalAdvance(text);
    }

    static void write(QPainter& painter, const QRectF& box, const QString& text, const QColor& colour,
                      Qt::Alignment across = Qt::AlignHCenter);
    /// Black or white, whichever is easier to read on that background.
    static QColor ink_on(const QColor& ground);
    /// Marks round times along the top of `room`, which spans `from` to `to` microseconds.
    void draw_time_axis(QPainter& painter, const QRectF& room, double from, double to) const;

private:
    int width_ = 0;
    QFont font_;
};

}  // namespace gridlens::ui
