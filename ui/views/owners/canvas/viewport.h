#pragma once

#include <QRectF>
#include <optional>

namespace gridlens::ui {

/// What a viewport has to know about the thing that it shows. Sizes are in cells.
struct ViewExtent {
    QRectF bounds;
    /// The largest ratio of width to height that a cell may have. With 1, cells are square.
    double widest_cell = 1;
    /// Whether rows may be taller than their cells are wide. Zooming in then only widens the cells, until they are
    /// square. A wrapped vector needs this, because its blocks would otherwise be too thin to see.
    bool stretches_rows = false;

    bool operator==(const ViewExtent&) const = default;
};

/// Converts between cells and the canvas's pixels, and holds the zoom and the position.
///
/// A viewport starts out fitted, which means that it shows its whole extent, and goes on doing so when the window or
/// the launch changes. Once the user zooms in or pans, it keeps its centre and cell width instead, so that the same
/// elements stay in view while shapes are compared. Zooming all the way out makes it fitted again.
class Viewport {
public:
    /// Sets the rectangle of the canvas, in pixels, in which cells are drawn.
    void set_area(const QRectF& area);
    void set_extent(const ViewExtent& extent);

    void fit();
    /// Takes over the position and the zoom of `leader`.
    void follow(const Viewport& leader);
    /// Zooms so that the point under the pixel `anchor` stays there.
    void zoom(double factor, QPointF anchor);
    void pan(QPointF pixels);
    /// Moves to that cell, and zooms in if cells are narrower than `cell_pixels`.
    void centre_on(QPointF cell, double cell_pixels);

    /// Zooms as far as still shows all of those cells. Nothing makes it fitted. It goes on showing them until the user
    /// moves it, because the panels around the canvas may still be taking their sizes.
    void show(std::optional<QRectF> cells);

    /// The reverse of `show`.
    [[nodiscard]] std::optional<QRectF> shown_cells() const;
    [[nodiscard]] const QRectF& area() const { return area_; }
    [[nodiscard]] QSizeF cell_size() const;
    [[nodiscard]] QPointF to_cells(QPointF pixel) const;
    [[nodiscard]] QPointF to_pixels(QPointF cell) const;
    [[nodiscard]] QRectF to_pixels(const QRectF& cells) const {
        return {to_pixels(cells.topLeft()), to_pixels(cells.bottomRight())};
    }
    [[nodiscard]] QPoint cell_at(QPointF pixel) const;
    /// The cells of the extent that are at least partly visible.
    [[nodiscard]] QRect visible_cells() const;

private:
    [[nodiscard]] QSizeF fitted_cell() const;
    void keep_visible();

    QRectF area_{0, 0, 1, 1};
    ViewExtent extent_{{0, 0, 1, 1}};
    QPointF centre_;
    double cell_width_ = 1;
    bool fitted_ = true;
    std::optional<QRectF> requested_cells_;
};

}  // namespace gridlens::ui
