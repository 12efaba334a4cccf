#include "ui/views/owners/access_strip.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>
#include <algorithm>

#include "ui/paint/colours.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {

AccessStrip::AccessStrip(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Accesses"));
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::PointingHandCursor);
}

void AccessStrip::show_steps(const replay::ThreadHistory* history, std::size_t current) {
    constexpr std::size_t most_rows = 6;
    history_ = history;
    current_ = current;
    const std::size_t count = history != nullptr ? history->steps.size() : 0;
    rows_ = std::min(count, most_rows);
    // The current step is placed near the bottom, so that the reads that led to it are visible above it.
    first_ = std::min(current - std::min(current, most_rows - 2), count - rows_);
    setFixedHeight(static_cast<int>(rows_) * row_height());
    update();
}

QString AccessStrip::name_of(std::size_t step) const {
    const replay::AccessStep& each = history_->steps[step];
    return each.kind == MemoryKind::Nowhere ? tr("no buffer")
                                            : wording::element_name(each.memory, each.element, each.shape);
}

QRectF AccessStrip::box_of(std::size_t step) const {
    const double size = std::min(fontMetrics().horizontalAdvance(name_of(step)) + 10.0, width() * 0.7);
    const double top = (static_cast<double>(step) - static_cast<double>(first_)) * row_height();
    return {history_->steps[step].access == rules::Load ? 0.5 : width() - size - 0.5, top + 1.5, size,
            row_height() - 3.0};
}

void AccessStrip::paintEvent(QPaintEvent* /*event*/) {
    const Colours& colours = Colours::current();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t step = first_; step < first_ + rows_; ++step) {
        const QRectF to = box_of(step);
        const std::vector<std::size_t>& sources = history_->steps[step].sources;
        painter.setPen(QPen(
            step == current_ || std::ranges::count(sources, current_) != 0 ? colours.accent : colours.border, 1.5));
        for (const std::size_t source : sources) {
            const QRectF from = box_of(std::max(source + 1, first_) - 1);
            QPainterPath line({from.right(), from.center().y()});
            line.quadTo({to.center().x(), from.center().y()}, {to.center().x(), to.top()});
            painter.drawPath(line);
        }
    }
    for (std::size_t step = first_; step < first_ + rows_; ++step) {
        const QRectF box = box_of(step);
        const bool is_skipped = history_->steps[step].is_skipped;
        const QColor& own = is_skipped ? colours.error : colours.accent;
        painter.setPen(step == current_ || is_skipped ? own : colours.border);
        painter.setBrush(step == current_ ? own : colours.raised);
        painter.drawRoundedRect(box, 4, 4);
        painter.setPen(step == current_ ? colours.on_accent : is_skipped ? colours.error : colours.text);
        painter.drawText(box, Qt::AlignCenter,
                         fontMetrics().elidedText(name_of(step), Qt::ElideLeft, static_cast<int>(box.width()) - 6));
    }
}

void AccessStrip::mousePressEvent(QMouseEvent* event) { Q_EMIT chosen(first_ + event->pos().y() / row_height()); }

void AccessStrip::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Left)
        Q_EMIT chosen(current_ - 1);
    else if (event->key() == Qt::Key_Down || event->key() == Qt::Key_Right)
        Q_EMIT chosen(current_ + 1);
    else
        QWidget::keyPressEvent(event);
}

}  // namespace gridlens::ui
