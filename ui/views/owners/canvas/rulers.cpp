#include "ui/views/owners/canvas/rulers.h"

#include <bit>

#include "ui/paint/colours.h"
#include "ui/widgets/basics.h"

namespace gridlens::ui {
namespace {

constexpr int tick_length = 4;
constexpr int padding = 8;

struct Scale {
    double cells_per_unit = 1;
    std::int64_t units = 0;       ///< Marks run from 0 to this, exclusive.
    std::int64_t label_step = 1;  ///< What one unit adds to the label; wrapped rows are named by their first index.
    double middle = 0.5;          ///< The middle of a unit, measured in cells from its start.
};

struct Scales {
    Scale across, down;
};

QFont ruler_font(const QFont& font) { return scaled(font, 0.85); }

Scales scales_of(const Scene& scene) {
    if (const DataLayout* data = scene.data()) {
        const QSize spare = data->spare_extent();
        const double row_middle = (data->wrapped ? DataLayout::wrapped_row_fill : 1) / 2;
        return {{1, std::max(data->columns, spare.width())},
                {1, std::max(data->rows, spare.height()), data->wrapped ? data->columns : 1, row_middle}};
    }
    const ThreadLayout& grid = *scene.threads();
    if (grid.is_listing) return {};
    const auto along = [](int pitch, int tiles, int step) {
        return Scale{static_cast<double>(pitch), tiles, step, (pitch - 1) / 2.0};
    };
    return {along(grid.pitch().width(), grid.tiles.width(), 1),
            along(grid.pitch().height(), grid.tiles.height(), grid.launch.grid.y == 1 ? grid.tiles.width() : 1)};
}

int label_width(const Scale& scale, const QFontMetrics& metrics) {
    return metrics.horizontalAdvance(QString::number(std::max<std::int64_t>(scale.units - 1, 0) * scale.label_step));
}

/// Calls `mark` with the pixel and label of each visible mark. Marks are a power of two apart, as blocks usually are.
template <class Mark>
void for_each_mark(const Scale& scale, double origin, double cell_pixels, double from, double to, double spacing,
                   Mark mark) {
    const double unit_pixels = cell_pixels * scale.cells_per_unit;
    const auto step = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(spacing / unit_pixels) + 1));
    const auto first =
        std::max<std::int64_t>(0, static_cast<std::int64_t>((from - origin) / unit_pixels)) / step * step;
    for (std::int64_t unit = first; unit < scale.units; unit += step) {
        const double pixel = origin + static_cast<double>(unit) * unit_pixels + scale.middle * cell_pixels;
        if (pixel > to) break;
        if (pixel >= from) mark(qRound(pixel), QString::number(unit * scale.label_step));
    }
}

}  // namespace

QMargins ruler_margins(const Scene& scene, const QFont& font) {
    const QFontMetrics metrics(ruler_font(font));
    // There is always room for four digits, so that the picture does not shift as shapes change.
    const int labels =
        std::max(label_width(scales_of(scene).down, metrics), metrics.horizontalAdvance(QStringLiteral("0000")));
    return {labels + tick_length + padding, metrics.height() + tick_length + 3, padding, padding};
}

void draw_rulers(QPainter& painter, const Scene& scene, const Viewport& viewport) {
    const QFont font = painter.font();
    painter.setFont(ruler_font(font));
    painter.setPen(Colours::current().muted);
    const QFontMetrics metrics = painter.fontMetrics();
    const Scales scales = scales_of(scene);
    const QRectF& area = viewport.area();
    const QPointF origin = viewport.to_pixels(QPointF(0, 0));
    // While the picture is smaller than the canvas, the rulers run along the picture's edges.
    const QPointF corner = viewport.to_pixels(scene.extent().bounds.topLeft());
    const int top = qRound(std::max(area.top(), corner.y())) - 1;
    const int left = qRound(std::max(area.left(), corner.x())) - 1;
    const int width = label_width(scales.across, metrics);

    for_each_mark(scales.across, origin.x(), viewport.cell_size().width(), area.left(), area.right() - width / 3.0,
                  width + 1.5 * metrics.height(), [&](int x, const QString& label) {
                      painter.drawLine(x, top - tick_length + 1, x, top - 1);
                      painter.drawText(x - metrics.horizontalAdvance(label) / 2, top - tick_length - metrics.descent(),
                                       label);
                  });
    for_each_mark(scales.down, origin.y(), viewport.cell_size().height(), area.top(), area.bottom(),
                  2.0 * metrics.height(), [&](int y, const QString& label) {
                      painter.drawLine(left - tick_length + 1, y, left - 1, y);
                      painter.drawText(left - tick_length - 3 - metrics.horizontalAdvance(label),
                                       y + metrics.capHeight() / 2, label);
                  });
    painter.setFont(font);
}

}  // namespace gridlens::ui
