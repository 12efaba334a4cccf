#include "ui/views/owners/canvas/cell_image.h"

#include <algorithm>
#include <cmath>

#include "ui/paint/colours.h"
#include "ui/views/owners/canvas/cell_sampler.h"

namespace gridlens::ui {
namespace {

QRgb blend(QRgb from, QRgb to, double share) {
    const auto channel = [&](int one, int other) { return qRound(one + (other - one) * share); };
    return share <= 0 ? from
                      : qRgb(channel(qRed(from), qRed(to)), channel(qGreen(from), qGreen(to)),
                             channel(qBlue(from), qBlue(to)));
}

double smooth_step(double from, double to, double value) {
    const double share = std::clamp((value - from) / (to - from), 0.0, 1.0);
    return share * share * (3 - 2 * share);
}

/// The cells under one pixel. A highlighted or faulty one among them must not be lost, and the others are averaged.
class PixelCells {
public:
    void add(const CanvasCell& cell, bool marks_gaps) {
        const auto rank = [&](const CanvasCell& each) {
            const bool is_fault =
                each.kind > CanvasCell::Untouched || (each.kind == CanvasCell::Untouched && marks_gaps);
            return std::tuple(each.is_lit, is_fault ? int{each.kind} : 0, each.kind == CanvasCell::Owned,
                              each.kind != CanvasCell::Empty);
        };
        if (rank(cell) > rank(chosen_)) chosen_ = cell;
        if (cell.kind != CanvasCell::Owned) return;
        sums_ = {sums_[0] + qRed(cell.colour), sums_[1] + qGreen(cell.colour), sums_[2] + qBlue(cell.colour),
                 sums_[3] + 1};
    }

    [[nodiscard]] CanvasCell result() const {
        CanvasCell cell = chosen_;
        if (cell.kind == CanvasCell::Owned && !cell.is_lit)
            cell.colour = qRgb(sums_[0] / sums_[3], sums_[1] / sums_[3], sums_[2] / sums_[3]);
        return cell;
    }

private:
    CanvasCell chosen_;
    std::array<int, 4> sums_{};  ///< Red, green, blue, and how many were added.
};

/// The cells under each pixel along one axis: the one in its middle, or all of them if cells are smaller than pixels.
struct PixelAxis {
    PixelAxis(double origin, double cell_pixels, int pixels, std::pair<int, int> visible) {
        for (int pixel = 0; pixel < pixels; ++pixel) {
            const auto at = [&](double offset) { return origin + (pixel + offset) / cell_pixels; };
            const auto whole = [](double cell) { return static_cast<int>(std::clamp(std::floor(cell), -2e9, 2e9)); };
            const int first = whole(cell_pixels >= 1 ? at(0.5) : at(0) + 0.5);
            const int last = cell_pixels >= 1 ? first : std::max(first, whole(at(1) + 0.5) - 1);
            cells.emplace_back(std::max(first, visible.first), std::min(last, visible.second));
            shares.push_back(at(0.5) - std::floor(at(0.5)));
        }
    }

    std::vector<std::pair<int, int>> cells;  ///< The first and the last.
    std::vector<double> shares;              ///< How far into its cell the pixel's middle is.
};

class CellShader {
public:
    CellShader(const Scene& scene, const Viewport& viewport, double scale, QRgb background)
        : scene_(scene),
          scale_(scale),
          background_(background),
          cell_(viewport.cell_size() * scale),
          size_((viewport.area().size() * scale).toSize().expandedTo({1, 1})),
          corner_((viewport.area().topLeft() * scale).toPoint()),
          visible_(viewport.visible_cells()),
          across_(viewport.to_cells(viewport.area().topLeft()).x(), cell_.width(), size_.width(),
                  {visible_.left(), visible_.right()}),
          down_(viewport.to_cells(viewport.area().topLeft()).y(), cell_.height(), size_.height(),
                {visible_.top(), visible_.bottom()}),
          is_wrapped_(scene.data() != nullptr && scene.data()->wrapped),
          has_lit_(scene.data() != nullptr ? scene.lit_map() != nullptr : scene.highlight.has_value()),
          block_line_(std::lerp(0.14 + 0.16 * scene.owner_colour_share(viewport.cell_size()), 0.9,
                                smooth_step(1, 6, viewport.cell_size().width()))) {
        const CellSampler sampler(scene, viewport.cell_size());
        for (int y = 0; y < size_.height(); ++y) {
            if (y == 0 || down_.cells[y] != down_.cells[y - 1]) lines_.push_back(sample_line(sampler, down_.cells[y]));
            line_of_.push_back(lines_.size() - 1);
        }
    }

    [[nodiscard]] QImage image() const {
        QImage image(size_, QImage::Format_RGB32);
        for (int y = 0; y < size_.height(); ++y) {
            auto* pixels = reinterpret_cast<QRgb*>(image.scanLine(y));
            for (int x = 0; x < size_.width(); ++x) pixels[x] = shade({x, y});
        }
        return image;
    }

private:
    [[nodiscard]] std::vector<CanvasCell> sample_line(const CellSampler& sampler, std::pair<int, int> rows) const {
        std::vector<PixelCells> pixels(size_.width());
        const bool marks_gaps = scene_.view.direction == Direction::Writes;
        for (int row = rows.first; row <= rows.second; ++row) {
            const std::vector<CanvasCell> cells = sampler.row({visible_.left(), row}, visible_.width());
            for (int x = 0; x < size_.width(); ++x)
                for (int column = across_.cells[x].first; column <= across_.cells[x].second; ++column)
                    pixels[x].add(cells[column - visible_.left()], marks_gaps);
        }
        std::vector<CanvasCell> line(pixels.size());
        std::ranges::transform(pixels, line.begin(), &PixelCells::result);
        return line;
    }

    [[nodiscard]] const CanvasCell& cell_at(QPoint pixel) const {
        return lines_[line_of_[std::clamp(pixel.y(), 0, size_.height() - 1)]]
                     [std::clamp(pixel.x(), 0, size_.width() - 1)];
    }

    /// 1 on a line of a pattern, and 0 between lines.
    [[nodiscard]] double stripes(int distance, double period, double width) const {
        const double along = std::abs(distance / scale_ - period * std::floor(distance / scale_ / period) - period / 2);
        return std::clamp((width / 2 - along) * scale_ * 0.8 + 0.5, 0.0, 1.0);
    }

    [[nodiscard]] QRgb fill(const CanvasCell& cell, QPoint pixel) const {
        const int rising = pixel.x() + pixel.y() + 1;
        const int falling = pixel.x() - pixel.y();
        switch (cell.kind) {
        case CanvasCell::Idle:
            return blend(background_, cell.colour,
                         0.24 + 0.5 * std::min(stripes(pixel.x(), 5, 1.6), stripes(pixel.y(), 5, 1.6)));
        case CanvasCell::Stray: return blend(marks::stray, marks::stray_lines, stripes(falling, 8, 3));
        case CanvasCell::Contested:
            return blend(marks::contested, marks::contested_lines,
                         std::max(stripes(rising, 8, 1.4), stripes(falling, 8, 1.4)));
        case CanvasCell::Untouched: {
            const bool is_gap = scene_.view.direction == Direction::Writes && scene_.map().cells;
            const double strength = scene_.view.colouring != Colouring::Result ? 1 : is_gap ? 0.7 : 0;
            return blend(cell.colour, marks::unwritten_lines, strength * stripes(rising, 10, 1.6));
        }
        default:
            return cell.second_colour == 0 ? cell.colour
                                           : blend(cell.colour, cell.second_colour, stripes(rising, 10, 5));
        }
    }

    /// Whether a block starts here along `step`, and is thick enough that a line would not hide it.
    [[nodiscard]] bool starts_block(std::uint32_t block, QPoint pixel, QPoint step, double cell_pixels) const {
        const int width = std::max(1, static_cast<int>(scale_ * (cell_pixels > 14 * scale_ ? 2 : 1)));
        const std::uint32_t before = cell_at(pixel - step * width).block;
        return before != block && (!is_wrapped_ || before != CanvasCell::no_block) &&
               cell_at(pixel + step * qRound(4 * scale_)).block == block;
    }

    [[nodiscard]] double outline(const CanvasCell& cell, QPoint pixel) const {
        const bool has_gaps = scene_.data() == nullptr && cell_.height() >= 1.5;
        if (scene_.view.shown_colouring() != Colouring::Result && cell.block != CanvasCell::no_block &&
            cell.kind < CanvasCell::Contested && !has_gaps &&
            (starts_block(cell.block, pixel, {1, 0}, cell_.width()) ||
             (!is_wrapped_ && starts_block(cell.block, pixel, {0, 1}, cell_.height()))))
            return cell.kind == CanvasCell::Idle ? 0.3 : block_line_;
        const auto edge = [&](double share, double cell_pixels) {
            return share * cell_pixels < std::max(1.0, std::floor(scale_))
                       ? 0.3 * smooth_step(is_wrapped_ ? 2.5 : 5, is_wrapped_ ? 8 : 16, cell_pixels / scale_)
                       : 0;
        };
        return std::max(edge(across_.shares[pixel.x()], cell_.width()),
                        is_wrapped_ ? 0 : edge(down_.shares[pixel.y()], cell_.height()));
    }

    [[nodiscard]] QRgb shade(QPoint pixel) const {
        const CanvasCell& cell = cell_at(pixel);
        if (cell.kind == CanvasCell::Empty || (is_wrapped_ && down_.shares[pixel.y()] > DataLayout::wrapped_row_fill))
            return background_;
        const QRgb colour =
            blend(fill(cell, pixel + corner_), marks::outline, outline(cell, pixel) * (cell.is_running ? 1 : 0.4));
        return has_lit_ && !cell.is_lit ? blend(colour, marks::outline, 0.72) : colour;
    }

    const Scene& scene_;
    double scale_;
    QRgb background_;
    QSizeF cell_;
    QSize size_;
    QPoint corner_;  ///< Of the image in the canvas, from whose corner the patterns count.
    QRect visible_;
    PixelAxis across_, down_;
    bool is_wrapped_, has_lit_;
    double block_line_;
    std::vector<std::vector<CanvasCell>>
        lines_;  ///< A cell for each pixel. Rows of pixels in the same cells share a line.
    std::vector<std::size_t> line_of_;
};

}  // namespace

QImage draw_cells(const Scene& scene, const Viewport& viewport, double scale, const QColor& background) {
    return CellShader(scene, viewport, scale, background.rgb()).image();
}

}  // namespace gridlens::ui
