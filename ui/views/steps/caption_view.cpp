#include "ui/views/steps/caption_view.h"

#include <QHelpEvent>
#include <QPainter>
#include <QTextDocument>
#include <QToolTip>
#include <algorithm>

#include "ui/paint/colours.h"
#include "ui/session/stepping.h"
#include "ui/widgets/basics.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {

CaptionView::CaptionView(Stepping& stepping, QWidget* parent) : QWidget(parent), stepping_(stepping) {
    setAccessibleName(tr("Threads and values of the step"));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setAttribute(Qt::WA_OpaquePaintEvent);
    connect(&stepping, &Stepping::moved, this, qOverload<>(&QWidget::update));
}

QSize CaptionView::sizeHint() const { return {0, em(this, Caption::height + 0.9)}; }

std::optional<Caption> CaptionView::caption() const {
    const std::optional<StageScene> scene = stepping_.scene();
    if (!scene) return std::nullopt;
    return Caption(*scene, QRectF(rect()).adjusted(em(this), em(this, 0.6), -em(this, 0.6), -em(this, 0.3)), font());
}

void CaptionView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), Colours::current().panel);
    const std::optional<Caption> shown = caption();
    if (!shown) return;
    painter.fillRect(em(this), 0, width() - 2 * em(this), 1, Colours::current().raised);
    shown->figure.paint(painter, font());
}

std::optional<std::uint32_t> CaptionView::thread_at(QPointF point) const {
    const std::optional<Caption> shown = caption();
    for (std::uint32_t thread = 0; shown && thread < shown->threads.size(); ++thread)
        if (shown->threads[thread].contains(point)) return thread;
    return std::nullopt;
}

void CaptionView::mousePressEvent(QMouseEvent* event) {
    if (const auto thread = thread_at(event->position())) stepping_.choose_thread(*thread);
}

bool CaptionView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip || stepping_.recording() == nullptr) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const Dim3 block = stepping_.recording()->run.launch.block;
    const std::optional<std::uint32_t> thread = thread_at(help->pos());
    // A long formula is shortened in the caption, and whole here.
    const QString text = thread
                             ? tr("Click to follow thread %1").arg(wording::position(block.unflatten(*thread), block))
                             : caption().value().lines.join('\n');
    QToolTip::showText(help->globalPos(), Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal), this);
    return true;
}

}  // namespace gridlens::ui
