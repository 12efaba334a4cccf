#include "ui/views/owners/canvas/viewport.h"

#include <algorithm>
#include <cmath>

namespace gridlens::ui {
namespace {

constexpr double largest_fitted_cell = 120;
constexpr double largest_cell = 260;
constexpr double tallest_stretched_row = 72;
/// A stretched row's least height over its cell width. It leaves room for the gap below a square cell.
constexpr double stretched_row_ratio = 1.25;

}  // namespace

void Viewport::set_area(const QRectF& area) {
    area_ = {area.topLeft(), area.size().expandedTo({1, 1})};
    if (fitted_ || requested_cells_) show(requested_cells_);
}

void Viewport::set_extent(const ViewExtent& extent) {
    extent_ = extent;
    if (fitted_ || requested_cells_)
        show(requested_cells_);
    else
        keep_visible();
}

QSizeF Viewport::fitted_cell() const {
    const double across = area_.width() / extent_.bounds.width();
    const double down = std::min(area_.height() / extent_.bounds.height(), largest_fitted_cell);
    if (!extent_.stretches_rows) {
        const double height = std::min(down, across / std::min(extent_.widest_cell, 1.0));
        return {std::min(across, height * extent_.widest_cell), height};
    }
    const double width = std::min(across, down / stretched_row_ratio);
    return {width, std::max(width * stretched_row_ratio, std::min(down, tallest_stretched_row))};
}

QSizeF Viewport::cell_size() const {
    const QSizeF fitted = fitted_cell();
    if (extent_.stretches_rows) return {cell_width_, std::max(cell_width_ * stretched_row_ratio, fitted.height())};
    return {cell_width_, cell_width_ * fitted.height() / fitted.width()};
}

void Viewport::fit() {
    fitted_ = true;
    requested_cells_.reset();
    cell_width_ = fitted_cell().width();
    centre_ = extent_.bounds.center();
}

void Viewport::follow(const Viewport& leader) {
    if (leader.fitted_) return fit();
    fitted_ = false;
    requested_cells_.reset();
    cell_width_ = leader.cell_width_;
    centre_ = leader.centre_;
}

void Viewport::zoom(double factor, QPointF anchor) {
    // The anchor is moved onto the picture, because zooming on the background would push the picture out of view.
    const QRectF picture = to_pixels(extent_.bounds);
    anchor = {std::clamp(anchor.x(), picture.left(), picture.right()),
              std::clamp(anchor.y(), picture.top(), picture.bottom())};
    const QPointF held = to_cells(anchor);
    const double fitted = fitted_cell().width();
    if (cell_width_ * factor <= fitted) return fit();
    cell_width_ = std::min(cell_width_ * factor, std::max(largest_cell, 2 * fitted));
    pan(anchor - to_pixels(held));
}

void Viewport::pan(QPointF pixels) {
    fitted_ = false;
    requested_cells_.reset();
    const QSizeF cell = cell_size();
    centre_ -= QPointF(pixels.x() / cell.width(), pixels.y() / cell.height());
    keep_visible();
}

void Viewport::centre_on(QPointF cell, double cell_pixels) {
    if (fitted_cell().width() >= cell_pixels) return fit();
    fitted_ = false;
    requested_cells_.reset();
    cell_width_ = std::max(cell_width_, cell_pixels);
    // A cell near an edge is left off centre, so that the canvas shows more cells and less background.
    const QSizeF half(0.4 * area_.width() / cell_size().width(), 0.4 * area_.height() / cell_size().height());
    const auto inside = [](double value, double low, double high) {
        return low < high ? std::clamp(value, low, high) : (low + high) / 2;
    };
    const QRectF& bounds = extent_.bounds;
    centre_ = {inside(cell.x(), bounds.left() + half.width(), bounds.right() - half.width()),
               inside(cell.y(), bounds.top() + half.height(), bounds.bottom() - half.height())};
    keep_visible();
}

void Viewport::show(std::optional<QRectF> cells) {
    fit();
    if (!cells) return;
    const QSizeF fitted = fitted_cell();
    double width = area_.width() / cells->width();
    if (!extent_.stretches_rows)
        width = std::min(width, area_.height() / cells->height() * fitted.width() / fitted.height());
    fitted_ = false;
    requested_cells_ = cells;
    cell_width_ = std::clamp(width, fitted.width(), std::max(largest_cell, 2 * fitted.width()));
    centre_ = cells->center();
    keep_visible();
}

std::optional<QRectF> Viewport::shown_cells() const {
    return fitted_ ? std::nullopt : std::optional(QRectF(to_cells(area_.topLeft()), to_cells(area_.bottomRight())));
}

void Viewport::keep_visible() {
    // The centre may leave the picture by a little less than half the area, so that some of the picture stays visible.
    const QSizeF cell = cell_size();
    const double slack_x = 0.45 * area_.width() / cell.width();
    const double slack_y = 0.45 * area_.height() / cell.height();
    const QRectF allowed = extent_.bounds.adjusted(-slack_x, -slack_y, slack_x, slack_y);
    centre_ = {std::clamp(centre_.x(), allowed.left(), allowed.right()),
               std::clamp(centre_.y(), allowed.top(), allowed.bottom())};
}

QPointF Viewport::to_cells(QPointF pixel) const {
    const QSizeF cell = cell_size();
    const QPointF offset = pixel - area_.center();
    return centre_ + QPointF(offset.x() / cell.width(), offset.y() / cell.height());
}

QPointF Viewport::to_pixels(QPointF cell) const {
    const QSizeF size = cell_size();
    const QPointF offset = cell - centre_;
    return area_.center() + QPointF(offset.x() * size.width(), offset.y() * size.height());
}

QPoint Viewport::cell_at(QPointF pixel) const {
    const QPointF cell = to_cells(pixel);
    const auto whole = [](double value) { return static_cast<int>(std::clamp(std::floor(value), -2e9, 2e9)); };
    return {whole(cell.x()), whole(cell.y())};
}

QRect Viewport::visible_cells() const {
    return (QRectF(to_cells(area_.topLeft()), to_cells(area_.bottomRight())) & extent_.bounds).toAlignedRect();
}

}  // namespace gridlens::ui
