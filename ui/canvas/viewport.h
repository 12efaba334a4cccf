#pragma once

#include <QRectF>

namespace gridlens::ui {

/// What a viewport has to know about the thing that it shows. Sizes are in cells.
struct Extent {
    QRectF bounds;
    /// A fitted cell's width over its height, at most. Cells are square unless this differs from 1.
    double widest_cell = 1;
    /// Whether rows keep their fitted height until the cells have grown as wide. That is for a wrapped vector, whose
    /// blocks would otherwise be too thin to see.
    bool stretches_rows = false;

    bool operator==(const Extent&) const = default;
};

/// Maps cells to the canvas's pixels and back.
class Viewport {
public:
    /// A view that the user has not moved stays fitted; any other stays where it is.
    void set_area(const QRectF& area);
    void set_extent(const Extent& extent);

    void fit();
    /// Looks at the same place, as closely.
    void follow(const Viewport& leader);
    /// The point under `anchor` stays there.
    void zoom(double factor, QPointF anchor);
    void pan(QPointF pixels);
    /// Zooms in until cells are at least `cell_pixels` wide.
    void centre_on(QPointF cell, double cell_pixels);

    [[nodiscard]] const QRectF& area() const { return area_; }
    [[nodiscard]] QSizeF cell_size() const;
    [[nodiscard]] QPointF to_cells(QPointF pixel) const;
    [[nodiscard]] QPointF to_pixels(QPointF cell) const;
    [[nodiscard]] QRectF to_pixels(const QRectF& cells) const {
        return {to_pixels(cells.topLeft()), to_pixels(cells.bottomRight())};
    }
    [[nodiscard]] QPoint cell_at(QPointF pixel) const;
    /// Within the extent.
    [[nodiscard]] QRect visible_cells() const;

private:
    [[nodiscard]] QSizeF fitted_cell() const;
    void keep_in_sight();

    QRectF area_{0, 0, 1, 1};
    Extent extent_{{0, 0, 1, 1}};
    QPointF centre_;
    double cell_width_ = 1;
    bool fitted_ = true;
};

}  // namespace gridlens::ui
