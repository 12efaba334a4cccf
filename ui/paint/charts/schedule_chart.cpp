#include "ui/paint/charts/schedule_chart.h"

#include <cmath>

#include "ui/paint/owner_palette.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {

void ScheduleChart::show_schedule(const std::shared_ptr<const Schedule>& schedule, std::uint32_t block_warps,
                                  std::uint32_t tick, std::optional<std::uint32_t> selected) {
    if (std::exchange(schedule_, schedule) != schedule && schedule) {
        blocks_ = {};
        // For the model, the axis spans the time that one SM would take, so that more SMs visibly finish sooner.
        span_ = schedule->tick_ns == 0 ? static_cast<std::uint32_t>(schedule->blocks.size()) : schedule->length();
    }
    block_warps_ = block_warps;
    tick_ = tick;
    selected_ = selected;
    renew();
}

QRectF ScheduleChart::plot() const {
    const double left = text_width(tr("SM %1").arg(schedule_->sms - 1)) + 6;
    return {left, 3, width() - left - 2, height() - line_height() - 7.0};
}

QRectF ScheduleChart::box_of(const BlockRun& run) const {
    const QRectF room = plot();
    const double row = std::min(room.height() / schedule_->sms, 3.0 * em(font()));
    return {room.left() + room.width() * run.start / span_, room.top() + row * run.sm,
            room.width() * (run.end - run.start) / span_, row};
}

void ScheduleChart::draw_blocks(QPainter& painter) const {
    const Colours& colours = Colours::current();
    const QRectF room = plot();
    const bool is_model = schedule_->tick_ns == 0;
    painter.fillRect(room, colours.raised);
    for (std::size_t block = 0; block < schedule_->blocks.size(); ++block) {
        const BlockRun& run = schedule_->blocks[block];
        QRectF box = box_of(run);
        const QColor colour = is_model ? QColor(owner_palette[run.sm % owner_palette.size()]) : colours.accent;
        box.adjust(0, 0, box.width() > 4 ? -1 : std::max(1 - box.width(), 0.0), box.height() > 4 ? -1 : 0);
        // Blocks that share an SM lie over each other, so a deeper colour is a fuller SM.
        painter.fillRect(box, with_alpha(colour, is_model ? 1 : std::min(block_warps_ / 32.0, 0.75)));
        if (const QString name = QString::number(block);
            is_model && box.height() > line_height() && box.width() > text_width(name))
            write(painter, box, name, ink_on(colour));
    }
    const auto every = static_cast<std::uint32_t>(std::ceil(1.5 * line_height() / box_of({}).height()));
    for (std::uint32_t sm = 0; sm < schedule_->sms; sm += every) {
        const double middle = std::max(box_of({sm}).center().y(), line_height() / 2.0);
        write(painter, QRectF(0, middle, room.left() - 5, 0.1), tr("SM %1").arg(sm), colours.muted, Qt::AlignRight);
    }
    const QRectF axis(room.left(), room.bottom(), room.width(), line_height() + 4);
    if (!is_model) return draw_time_axis(painter, axis, 0, 1e-3 * span_ * schedule_->tick_ns);
    write(painter, axis, QStringLiteral("0"), colours.muted, Qt::AlignLeft);
    write(painter, axis, tr("turn %1, where one SM would end").arg(wording::number(span_)), colours.muted,
          Qt::AlignRight);
}

void ScheduleChart::draw(QPainter& painter) {
    if (!schedule_) return;
    const double ratio = painter.device()->devicePixelRatio();
    if (const QSize pixels = QSize(width(), height()) * ratio; blocks_.size() != pixels) {
        blocks_ = QPixmap(pixels);
        blocks_.setDevicePixelRatio(ratio);
        blocks_.fill(Qt::transparent);
        QPainter kept(&blocks_);
        kept.setFont(small_font());
        draw_blocks(kept);
    }
    painter.drawPixmap(0, 0, blocks_);
    const Colours& colours = Colours::current();
    painter.setPen(QPen(colours.text, 1.5));
    if (selected_ && *selected_ < schedule_->blocks.size())
        painter.drawRect(box_of(schedule_->blocks[*selected_]).adjusted(-1, -1, 1, 1));
    painter.fillRect(QRectF(plot().left() + plot().width() * tick_ / span_ - 1, 0, 2, plot().bottom()),
                     colours.compute);
}

std::optional<std::uint32_t> ScheduleChart::tick_at(QPointF point) const {
    if (!schedule_) return std::nullopt;
    return static_cast<std::uint32_t>(std::clamp((point.x() - plot().left()) / plot().width(), 0.0, 1.0) * span_);
}

void ScheduleChart::lay_out(int width, const QFont& font) {
    blocks_ = {};
    Chart::lay_out(width, font);
}

}  // namespace gridlens::ui
