#include "ui/paint/charts/heat_map.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace gridlens::ui {

void HeatMap::show_cells(const std::vector<Cell>& cells) {
    cells_.clear();
    std::set<std::uint32_t> xs;
    std::set<std::uint32_t> ys;
    std::set<std::pair<std::uint32_t, std::uint32_t>> taken;
    for (const Cell& cell : cells) {
        xs.insert(cell.launch.block.x);
        ys.insert(cell.launch.block.y);
        if (taken.emplace(cell.launch.block.x, cell.launch.block.y).second) cells_.push_back(cell);
    }
    xs_.assign(xs.begin(), xs.end());
    ys_.assign(ys.begin(), ys.end());
    renew();
}

QRectF HeatMap::box_of(Dim3 block) const {
    const double left = text_width(tr("y \\ x")) + em(font(), 0.8);
    const double across = std::min((width() - left) / static_cast<double>(xs_.size()), 6.0 * em(font()));
    const auto place = [](const std::vector<std::uint32_t>& all, std::uint32_t one) {
        return static_cast<double>(std::ranges::find(all, one) - all.begin());
    };
    return {left + across * place(xs_, block.x), row_height() * (place(ys_, block.y) + 1), across - 1,
            row_height() - 1.0};
}

void HeatMap::draw(QPainter& painter) {
    if (cells_.empty()) return;
    const Colours& colours = Colours::current();
    const QRectF first = box_of({xs_.front(), ys_.front()});
    write(painter, QRectF(0, 0, first.left() - 5, row_height()), tr("y \\ x"), colours.muted, Qt::AlignRight);
    const auto every = static_cast<std::size_t>(text_width(QString::number(xs_.back())) / (first.width() + 1)) + 1;
    for (std::size_t index = 0; index < xs_.size(); index += every)
        write(painter, box_of({xs_[index], ys_.front()}).translated(0, -row_height()), QString::number(xs_[index]),
              colours.muted);
    for (const std::uint32_t y : ys_)
        write(painter, QRectF(0, box_of({1, y}).top(), first.left() - 5, row_height()), QString::number(y),
              colours.muted, Qt::AlignRight);

    double best = INFINITY;
    double worst = 0;
    for (const Cell& cell : cells_) {
        best = std::min(best, cell.cost.value_or(best));
        worst = std::max(worst, cell.cost.value_or(worst));
    }
    // The scale spans a factor of two at least, so that small differences look small.
    const double range = std::log(std::max(worst / best, 2.0));
    for (const Cell& cell : cells_) {
        const double heat = cell.cost ? 2 * std::log(*cell.cost / best) / range : 0;
        const QColor colour = !cell.cost ? colours.raised
                              : heat < 1 ? mix(marks::waste[0], marks::waste[1], heat)
                                         : mix(marks::waste[1], marks::waste[2], heat - 1);
        const QRectF box = box_of(cell.launch.block);
        painter.fillRect(box, colour);
        painter.setFont(scaled(font(), 0.82, cell.is_best));
        if (painter.fontMetrics().horizontalAdvance(cell.text) <= box.width())
            write(painter, box, cell.text, ink_on(colour));
        painter.setPen(QPen(colours.accent, 2));
        if (cell.is_open) painter.drawRect(box.adjusted(0.5, 0.5, -0.5, -0.5));
    }
}

std::optional<Launch> HeatMap::launch_at(QPointF point) const {
    const auto cell =
        std::ranges::find_if(cells_, [&](const Cell& each) { return box_of(each.launch.block).contains(point); });
    return cell != cells_.end() ? std::optional(cell->launch) : std::nullopt;
}

}  // namespace gridlens::ui
