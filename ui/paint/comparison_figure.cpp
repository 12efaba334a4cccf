#include "ui/paint/comparison_figure.h"

#include <QCoreApplication>
#include <algorithm>
#include <cmath>

#include "gpu/examine/judge.h"
#include "ui/paint/colours.h"
#include "ui/paint/fonts.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {
namespace {

class ComparisonDrawer {
    Q_DECLARE_TR_FUNCTIONS(ComparisonDrawer)

public:
    enum Side { Found, Expected, Differing };

    ComparisonDrawer(const ResultComparison& result, const QFont& font)
        : result_(result),
          buffer_(result.buffer()),
          font_(font),
          unit_(em(font)),
          is_vector_(buffer_.shape.rank() == 1) {
        for (std::int64_t element = 0; element < count(); ++element) {
            const double number = number_at(Expected, element);
            if (!std::isfinite(number)) continue;
            lowest_ = std::min(lowest_, number);
            highest_ = std::max(highest_, number);
        }
    }

    void draw(Side side, QRectF area) {
        const QString name = wording::text(buffer_.name);
        const std::array titles{
            tr("Your %1").arg(name), tr("Expected %1").arg(name),
            tr("Difference: %1 of %2 wrong").arg(wording::number(result_.wrong().count), wording::number(count()))};
        figure.add(fitted({{area.topLeft(), QSizeF(area.width(), 1.6 * unit_)},
                           titles[side],
                           colours_.text,
                           unit_,
                           Qt::AlignLeft,
                           true},
                          font_));
        area.setTop(area.top() + 1.9 * unit_);
        if (fits(area)) return draw_cells(side, area);
        // A picture speaks for itself. Numbers need their cells too.
        const double map_height = buffer_.type.is_colour() ? area.height()
                                  : is_vector_             ? 1.2 * unit_
                                                           : 0.4 * area.height();
        draw_map(side, {area.topLeft(), QSizeF(area.width(), map_height)});
        area.setTop(area.top() + map_height + 0.4 * unit_);
        if (area.height() > 3 * unit_) draw_cells(side, area);
    }

    Figure figure;

private:
    [[nodiscard]] std::int64_t count() const { return static_cast<std::int64_t>(buffer_.shape.count()); }
    [[nodiscard]] bool is_wrong(std::int64_t element) const {
        return result_.difference.differing.owners(element).has_value();
    }
    [[nodiscard]] const std::byte* bytes_at(Side side, std::int64_t element) const {
        return &(side == Found ? result_.found : result_.difference.expected->bytes())[element * buffer_.type.bytes];
    }
    [[nodiscard]] double number_at(Side side, std::int64_t element) const {
        return load_number(buffer_.type.fields.front(), bytes_at(side, element));
    }

    [[nodiscard]] QColor colour_at(Side side, std::int64_t element) const {
        if (side == Differing) return is_wrong(element) ? colours_.error : colours_.raised;
        const auto* pixel = reinterpret_cast<const unsigned char*>(bytes_at(side, element));
        if (buffer_.type.is_colour()) return {pixel[0], pixel[1], pixel[2]};
        return ramp_colour(number_at(side, element), lowest_, highest_);
    }

    /// How many columns and rows of legible cells there is room for, beside their indices.
    [[nodiscard]] QSize room_in(const QRectF& area) const {
        const double width = (buffer_.type.is_colour() ? 1.5 : 3.3) * unit_;
        return {std::max(static_cast<int>((area.width() - index_width()) / width), 1),
                std::max(static_cast<int>(area.height() / (1.6 * unit_)) - 1, 1)};
    }
    [[nodiscard]] double index_width() const {
        return (0.5 +
                0.55 * static_cast<double>(QString::number(count() / (is_vector_ ? 1 : buffer_.shape.x)).size())) *
               unit_;
    }
    /// A vector is wrapped into rows of five or ten, so that its indices are easy to add up.
    [[nodiscard]] std::int64_t row_length(QSize room) const {
        return !is_vector_ ? buffer_.shape.x
                           : std::min<std::int64_t>(count(), room.width() >= 10 ? 10 : std::min(room.width(), 5));
    }
    [[nodiscard]] bool fits(const QRectF& area) const {
        const QSize room = room_in(area);
        return row_length(room) <= room.width() && divide_rounding_up(count(), row_length(room)) <= room.height();
    }

    void draw_map(Side side, const QRectF& area) {
        constexpr std::int64_t most_pixels = 512;
        const std::int64_t columns = buffer_.shape.x;
        const std::int64_t rows = count() / columns;
        QImage image(static_cast<int>(std::min(columns, most_pixels)), static_cast<int>(std::min(rows, most_pixels)),
                     QImage::Format_RGB32);
        for (int y = 0; y < image.height(); ++y)
            for (int x = 0; x < image.width(); ++x)
                image.setPixelColor(x, y,
                                    colour_at(side, y * rows / image.height() * columns + x * columns / image.width()));
        const QSizeF size = is_vector_ ? area.size()
                                       : QSizeF(static_cast<double>(columns), static_cast<double>(rows))
                                             .scaled(area.size(), Qt::KeepAspectRatio);
        figure.add(Figure::Image{{area.topLeft(), size}, image});
        const std::int64_t row = result_.wrong().first / columns;
        const std::int64_t column = result_.wrong().first % columns;
        const QPointF first(size.width() * (static_cast<double>(column) + 0.5) / static_cast<double>(columns),
                            size.height() * (static_cast<double>(row) + 0.5) / static_cast<double>(rows));
        const QRectF ring(area.topLeft() + first - QPointF(5, 5), QSizeF(10, 10));
        figure.add(Figure::Box{ring, {}, colours_.panel, 4, 5});
        figure.add(Figure::Box{ring, {}, colours_.text, 1.5, 5});
    }

    void draw_cells(Side side, const QRectF& area) {
        const QSize room = room_in(area);
        const std::int64_t length = row_length(room);
        const std::int64_t all_rows = divide_rounding_up(count(), length);
        const std::int64_t columns = std::min<std::int64_t>(length, room.width());
        const std::int64_t rows = std::min<std::int64_t>(all_rows, room.height());
        const std::int64_t left =
            std::clamp<std::int64_t>(result_.wrong().first % length - columns / 3, 0, length - columns);
        const std::int64_t top =
            std::clamp<std::int64_t>(result_.wrong().first / length - rows / 3, 0, all_rows - rows);
        const QSizeF cell(std::min((area.width() - index_width()) / static_cast<double>(columns), 5 * unit_),
                          std::min((area.height() - 1.2 * unit_) / static_cast<double>(rows), 2.6 * unit_));
        const auto box_at = [&](std::int64_t column, std::int64_t row) {
            return QRectF(area.topLeft() + QPointF(index_width() + static_cast<double>(column) * cell.width(),
                                                   1.2 * unit_ + static_cast<double>(row) * cell.height()),
                          cell - QSizeF(2, 2));
        };
        for (std::int64_t column = 0; column < columns; ++column)
            figure.add(Figure::Text{{box_at(column, 0).left(), area.top(), cell.width(), 1.1 * unit_},
                                    (is_vector_ && all_rows > 1 ? "+" : "") + QString::number(left + column),
                                    colours_.muted,
                                    0.75 * unit_});
        for (std::int64_t row = 0; row < rows; ++row) {
            if (all_rows > 1)
                figure.add(Figure::Text{{area.left(), box_at(0, row).top(), index_width() - 4, cell.height()},
                                        QString::number((top + row) * (is_vector_ ? length : 1)),
                                        colours_.muted,
                                        0.75 * unit_,
                                        Qt::AlignRight});
            for (std::int64_t column = 0; column < columns; ++column)
                if (const std::int64_t element = (top + row) * length + left + column; element < count())
                    draw_cell(side, element, box_at(column, row));
        }
    }

    void draw_cell(Side side, std::int64_t element, const QRectF& box) {
        const bool differs = is_wrong(element);
        const QColor& ink = !differs ? colours_.text : side == Expected ? colours_.good : colours_.error;
        const bool is_pixel = buffer_.type.is_colour() && side != Differing;
        figure.add(Figure::Box{box,
                               is_pixel  ? colour_at(side, element)
                               : differs ? mix(colours_.panel, ink, 0.14)
                                         : colours_.raised,
                               {},
                               0,
                               3});
        if (element == result_.wrong().first) figure.add(Figure::Box{box, {}, ink, 2, 3});
        if (is_pixel || (side == Differing && !differs)) return;
        const double number =
            side == Differing ? number_at(Found, element) - number_at(Expected, element) : number_at(side, element);
        const QString text = buffer_.type.is_colour()
                                 ? QStringLiteral("✕")
                                 : (side == Differing && number > 0 ? "+" : "") +
                                       (std::abs(number) < 1 && std::abs(number) >= 0.01
                                            ? QString::number(number, 'f', 2)
                                            : QString::number(number, 'g', number == std::floor(number) ? 6 : 3));
        figure.add(fitted({box, text, ink, 0.88 * unit_, Qt::AlignCenter, differs}, font_));
    }

    const ResultComparison& result_;
    const Buffer& buffer_;
    const QFont& font_;
    const Colours& colours_ = Colours::current();
    double unit_;
    bool is_vector_;
    double lowest_ = HUGE_VAL, highest_ = -HUGE_VAL;  ///< Of the expected values. Both maps use this scale.
};

}  // namespace

Figure comparison_figure(const ResultComparison& result, const QRectF& area, const QFont& font) {
    ComparisonDrawer drawer(result, font);
    const double gap = em(font, 1.6);
    QRectF third(area.topLeft(), QSizeF((area.width() - 2 * gap) / 3, area.height()));
    for (const auto side : {ComparisonDrawer::Found, ComparisonDrawer::Expected, ComparisonDrawer::Differing}) {
        drawer.draw(side, third);
        third.translate(third.width() + gap, 0);
    }
    return drawer.figure;
}

}  // namespace gridlens::ui
