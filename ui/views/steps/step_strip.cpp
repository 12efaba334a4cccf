#include "ui/views/steps/step_strip.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>

#include "ui/paint/colours.h"
#include "ui/paint/figure.h"
#include "ui/session/stepping.h"
#include "ui/widgets/basics.h"
#include "ui/wording/steps.h"

namespace gridlens::ui {

StepStrip::StepStrip(Stepping& stepping, QWidget* parent) : QWidget(parent), stepping_(stepping) {
    setAccessibleName(tr("Steps"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setCursor(Qt::PointingHandCursor);
    connect(&stepping, &Stepping::recording_changed, this, [this] { labels_.clear(); });
    connect(&stepping, &Stepping::moved, this, qOverload<>(&QWidget::update));
}

QSize StepStrip::sizeHint() const { return {em(this, 10), em(this, 2.7)}; }

const QStringList& StepStrip::label(std::size_t step) const {
    const steps::Step own = stepping_.steps()[step];
    const auto [entry, is_new] = labels_.try_emplace({own.begin, own.end});
    if (is_new) entry->second = wording::step_label(stepping_.recording()->run, own, stepping_.grain());
    return entry->second;
}

std::size_t StepStrip::shown_count() const {
    return std::clamp<std::size_t>(width() / em(this, 5.3), 1, stepping_.steps().size());
}

/// The strip moves only when the current step comes to its edge, so that a step stays under the pointer.
void StepStrip::follow_step() {
    const std::size_t count = shown_count();
    const std::size_t step = stepping_.step();
    if (step <= first_ || step + 1 >= first_ + count) first_ = step - std::min(step, count / 2);
    first_ = std::min(first_, stepping_.steps().size() - count);
}

void StepStrip::paintEvent(QPaintEvent* /*event*/) {
    if (stepping_.recording() == nullptr) return;
    follow_step();
    const Colours& colours = Colours::current();
    const double each = width() / static_cast<double>(shown_count());
    Figure figure;
    for (std::size_t step = first_; step < first_ + shown_count(); ++step) {
        const QRectF box(static_cast<double>(step - first_) * each, 0, each - 3, height());
        const bool is_current = step == stepping_.step();
        const QColor fill = is_current                ? colours.accent
                            : step < stepping_.step() ? mix(colours.window, colours.accent, 0.16)
                                                      : mix(colours.window, colours.border, 0.4);
        figure.add(Figure::Box{box, fill, {}, 0, 5});
        const QStringList& lines = label(step);
        const double share = (box.height() - 4) / static_cast<double>(lines.size());
        for (qsizetype index = 0; index < lines.size(); ++index)
            figure.add(fitted({{box.left() + 2, 2 + share * static_cast<double>(index), box.width() - 4, share},
                               lines[index],
                               is_current   ? colours.on_accent
                               : index == 0 ? colours.text
                                            : colours.muted,
                               (index == 0 ? 0.92 : 0.8) * em(this)},
                              font()));
    }
    QPainter painter(this);
    figure.paint(painter, font());
}

void StepStrip::mousePressEvent(QMouseEvent* event) {
    if (stepping_.recording() == nullptr) return;
    const auto place = static_cast<std::size_t>(std::clamp(event->pos().x(), 0, width() - 1)) * shown_count() / width();
    stepping_.go_to_step(first_ + place);
}

void StepStrip::mouseMoveEvent(QMouseEvent* event) {
    if (stepping_.recording() != nullptr && shown_count() == stepping_.steps().size()) mousePressEvent(event);
}

}  // namespace gridlens::ui
