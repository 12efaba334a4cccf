#include "ui/widgets/chart_widget.h"

#include <QHelpEvent>
#include <QToolTip>

namespace gridlens::ui {

ChartView::ChartView(const QString& name, std::unique_ptr<Chart> chart) : chart_(std::move(chart)) {
    setAccessibleName(name);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    chart_->lay_out(width(), font());
    chart_->on_change = [this] { follow_chart(); };
}

void ChartView::follow_chart() {
    setAccessibleDescription(chart_->description());
    if (chart_->height() != height()) updateGeometry();
    update();
}

bool ChartView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const std::optional<QString> tip = chart_->tip_at(help->pos());
    if (!tip) return QWidget::event(event);
    QToolTip::showText(help->globalPos(), *tip, this);
    return true;
}

void ChartView::changeEvent(QEvent* event) {
    chart_->lay_out(width(), font());
    QWidget::changeEvent(event);
}

void ChartView::resizeEvent(QResizeEvent* /*event*/) { chart_->lay_out(width(), font()); }

void ChartView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    chart_->paint(painter);
}

void ChartView::mousePressEvent(QMouseEvent* event) { Q_EMIT pressed(event->position()); }

void ChartView::mouseMoveEvent(QMouseEvent* event) { Q_EMIT dragged(event->position()); }

}  // namespace gridlens::ui
