#include "ui/paint/charts/warp_diagram.h"

#include <QPainterPath>
#include <algorithm>
#include <map>

namespace gridlens::ui {

void WarpDiagram::show_request(const replay::WarpRequest* request, std::uint32_t threads,
                               std::optional<std::uint32_t> selected) {
    request_ = request != nullptr ? std::optional(*request) : std::nullopt;
    threads_ = threads;
    selected_ = selected;
    columns_.clear();
    if (request_ && space() == rules::SharedSpace) arrange_banks();
    if (request_ && space() != rules::SharedSpace)
        arrange_in_order(space() == rules::GlobalSpace ? rules::sector_bytes : request_->access_info.bytes());
    renew();
}

std::size_t WarpDiagram::columns_in_use() const {
    return std::ranges::count_if(columns_, [](const Column& column) { return !column.pieces.empty(); });
}

void WarpDiagram::arrange_banks() {
    columns_.resize(rules::bank_count);
    for (std::uint32_t lane = 0; lane < warp_size; ++lane) {
        if (!request_->lanes[lane]) continue;
        const std::uint64_t address = request_->lanes[lane]->address;
        column_of_[lane] = address / rules::bank_bytes % rules::bank_count;
        for (std::uint64_t word = address / rules::bank_bytes;
             word * rules::bank_bytes < address + request_->access_info.bytes(); ++word)
            if (std::vector<std::uint64_t>& words = columns_[word % rules::bank_count].pieces;
                std::ranges::count(words, word) == 0)
                words.push_back(word);
    }
}

void WarpDiagram::arrange_in_order(std::uint64_t piece_bytes) {
    const auto bytes = static_cast<std::uint32_t>((std::uint64_t{1} << request_->access_info.bytes()) - 1) &
                       ~request_->access_info.unused();
    std::map<std::uint64_t, std::uint32_t> pieces;
    for (const auto& lane : request_->lanes)
        if (lane)
            pieces[lane->address / piece_bytes] |=
                space() == rules::GlobalSpace ? bytes << lane->address % piece_bytes : ~0U;
    for (const auto& [number, used] : pieces) columns_.push_back({{number}, used});
    for (std::uint32_t lane = 0; lane < warp_size; ++lane)
        if (request_->lanes[lane])
            column_of_[lane] = std::distance(pieces.begin(), pieces.find(request_->lanes[lane]->address / piece_bytes));
}

QRectF WarpDiagram::lane_box(std::uint32_t lane) const {
    const double pitch = width() / static_cast<double>(warp_size);
    return {lane * pitch + 0.75, static_cast<double>(line_height()), pitch - 1.5, 1.25 * em(font())};
}

QRectF WarpDiagram::column_box(std::size_t column) const {
    const double share = width() / static_cast<double>(columns_.size());
    const double top = em(font(), 5.8);
    const double across = lane_box(0).width();
    return {(static_cast<double>(column) + 0.5) * share - across / 2, top, across,
            height() - top - 2.3 * line_height()};
}

void WarpDiagram::draw(QPainter& painter) {
    const Colours& colours = Colours::current();
    draw_lanes(painter);
    if (!request_) return;
    for (std::uint32_t lane = 0; lane < warp_size; ++lane) {
        if (!request_->lanes[lane]) continue;
        const QPointF from(lane_box(lane).center().x(), lane_box(lane).bottom());
        const QPointF to(column_box(column_of_[lane]).center().x(), column_box(0).top());
        const double middle = (from.y() + to.y()) / 2;
        QPainterPath path(from);
        path.cubicTo({from.x(), middle}, {to.x(), middle}, to);
        painter.strokePath(path,
                           lane == selected_ ? QPen(colours.text, 2) : QPen(with_alpha(colours.transfer, 0.75), 1.1));
    }
    for (std::size_t column = 0; column < columns_.size(); ++column)
        space() == rules::SharedSpace ? draw_bank(painter, column) : draw_sector(painter, column);
    draw_key(painter);
}

void WarpDiagram::draw_lanes(QPainter& painter) const {
    const Colours& colours = Colours::current();
    for (std::uint32_t lane = 0; lane < warp_size; ++lane) {
        const QRectF box = lane_box(lane);
        const bool is_active = request_ && request_->lanes[lane];
        painter.setPen(lane == selected_ ? QPen(colours.text, 2)
                       : is_active       ? QPen(Qt::NoPen)
                                         : QPen(colours.muted, 0.8, lane < threads_ ? Qt::SolidLine : Qt::DotLine));
        painter.setBrush(is_active ? QBrush(colours.accent) : lane < threads_ ? QBrush(colours.border) : QBrush());
        painter.drawRoundedRect(box, 2, 2);
        const QRectF above(box.left(), 0, box.width(), line_height());
        if (lane == 0)
            write(painter, above, tr("Lane 0"), colours.muted, Qt::AlignLeft);
        else if (lane % 8 == 0 || lane + 1 == warp_size)
            write(painter, above, QString::number(lane), colours.muted,
                  lane % 8 == 0 ? Qt::AlignHCenter : Qt::AlignRight);
    }
    if (warp_size - threads_ >= 6)
        write(painter, lane_box(threads_).united(lane_box(warp_size - 1)).translated(0, lane_box(0).height() + 2),
              tr("no threads"), colours.warning);
}

void WarpDiagram::draw_sector(QPainter& painter, std::size_t column) const {
    const Colours& colours = Colours::current();
    const QRectF box = column_box(column);
    const double byte_height = box.height() / rules::sector_bytes;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.fillRect(box, mix(colours.panel, marks::waste[1], 0.4));
    painter.fillRect(box, QBrush(marks::waste[1], Qt::BDiagPattern));
    for (std::uint32_t byte = 0; byte < rules::sector_bytes; ++byte)
        if ((columns_[column].used >> byte & 1) != 0)
            painter.fillRect(QRectF(box.left(), box.top() + byte * byte_height, box.width(), byte_height),
                             colours.transfer);
    for (std::uint32_t byte = rules::bank_bytes; byte < rules::sector_bytes && space() == rules::GlobalSpace;
         byte += rules::bank_bytes)
        painter.fillRect(QRectF(box.left(), box.top() + byte * byte_height - 0.5, box.width(), 1), colours.panel);
    painter.restore();
    // Each column is labelled with the first element that a lane accesses in it, where there is room.
    const auto name_of = [&](std::size_t index) {
        std::int64_t first = INT64_MAX;
        for (std::uint32_t lane = 0; lane < warp_size; ++lane)
            if (request_->lanes[lane] && column_of_[lane] == index)
                first = std::min(first, request_->lanes[lane]->element);
        return QStringLiteral("[%1]").arg(first);
    };
    const int needed = text_width(name_of(columns_.size() - 1)) * 3 / 2;
    const std::size_t every = needed * columns_.size() / width() + 1;
    const double left = std::max(box.center().x() - text_width(name_of(column)) / 2.0, 0.0);
    if (column % every == 0 && left + text_width(name_of(column)) <= width())
        write(painter, QRectF(left, box.bottom(), 1, line_height()), name_of(column), colours.muted, Qt::AlignLeft);
}

void WarpDiagram::draw_bank(QPainter& painter, std::size_t column) const {
    const Colours& colours = Colours::current();
    const QRectF box = column_box(column);
    std::size_t deepest = 6;
    for (const Column& bank : columns_) deepest = std::max(deepest, bank.pieces.size());
    const double pitch = box.height() / static_cast<double>(deepest);
    painter.fillRect(box, colours.raised);
    for (std::size_t turn = 0; turn < columns_[column].pieces.size(); ++turn)
        painter.fillRect(QRectF(box.left(), box.top() + static_cast<double>(turn) * pitch, box.width(),
                                pitch - std::min(1.5, pitch / 4)),
                         turn < request_->access.cost.fewest_transfers ? colours.transfer : QColor(marks::waste[1]));
    const QRectF below(box.left(), box.bottom(), box.width(), line_height());
    if (column == 0)
        write(painter, below, tr("Bank 0"), colours.muted, Qt::AlignLeft);
    else if (column % 8 == 0 || column + 1 == columns_.size())
        write(painter, below, QString::number(column), colours.muted,
              column % 8 == 0 ? Qt::AlignHCenter : Qt::AlignRight);
}

void WarpDiagram::draw_key(QPainter& painter) const {
    const Colours& colours = Colours::current();
    if (space() != rules::GlobalSpace && space() != rules::SharedSpace) return;
    const bool is_global = space() == rules::GlobalSpace;
    QRectF place(0, height() - line_height(), line_height(), line_height());
    for (const auto& [text, colour] :
         {std::pair(is_global ? tr("Bytes used") : tr("A word served at once"), colours.transfer),
          std::pair(is_global ? tr("Bytes wasted") : tr("A word that waits its turn"), QColor(marks::waste[1]))}) {
        painter.fillRect(place.adjusted(0, 2, -4, -2), colour);
        write(painter, place.translated(place.width(), 0), text, colours.muted, Qt::AlignLeft);
        place.translate(2 * place.width() + text_width(text), 0);
    }
    if (const QString note = tr("A column is a sector"); is_global && place.left() + text_width(note) < width())
        write(painter, QRectF(0, place.top(), width(), place.height()), note, colours.muted, Qt::AlignRight);
}

std::optional<std::uint32_t> WarpDiagram::lane_at(QPointF point) const {
    const auto lane = static_cast<std::uint32_t>(std::max(point.x(), 0.0) * warp_size / width());
    return lane < threads_ && point.y() < lane_box(0).bottom() + em(font()) ? std::optional(lane) : std::nullopt;
}

}  // namespace gridlens::ui
