#include "ui/views/steps/time_bar.h"

#include <QEvent>
#include <QGridLayout>
#include <QPainter>
#include <QPushButton>
#include <QSlider>
#include <utility>

#include "ui/paint/colours.h"
#include "ui/session/stepping.h"
#include "ui/views/steps/step_strip.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/segmented_control.h"

namespace gridlens::ui {
namespace {

/// The usual fonts lack these symbols. The lines are in a square of side 10.
QIcon make_icon(const QList<QPolygonF>& lines, const QColor& colour, bool is_filled) {
    constexpr int side = 80;
    QPixmap picture(side, side);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(side / 10.0, side / 10.0);
    painter.setPen(QPen(colour, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(colour);
    for (const QPolygonF& line : lines) is_filled ? painter.drawPolygon(line) : painter.drawPolyline(line);
    painter.end();
    return picture;
}

}  // namespace

TimeBar::TimeBar(Stepping& stepping, QWidget* parent)
    : QWidget(parent),
      stepping_(stepping),
      slider_(new QSlider(Qt::Horizontal)),
      position_(make_label({}, "muted")),
      grain_(new SegmentedControl(tr("Step by"), {tr("Barrier"), tr("Loop turn"), tr("Line")})) {
    set_role(this, "bar");
    setAttribute(Qt::WA_StyledBackground);
    const std::array names{tr("First step"), tr("Step back"), tr("Play or pause"), tr("Step forwards"),
                           tr("Last step")};
    const std::array keys{Qt::Key_Home, Qt::Key_Left, Qt::Key_Space, Qt::Key_Right, Qt::Key_End};
    auto* transport = new QHBoxLayout;
    transport->setSpacing(3);
    for (std::size_t index = 0; index < buttons_.size(); ++index) {
        QPushButton* button = buttons_[index] = new QPushButton;
        set_role(button, index == Play ? "fix" : "small-tool");
        button->setAccessibleName(names[index]);
        button->setToolTip(
            QStringLiteral("%1 (%2)").arg(names[index], QKeySequence(keys[index]).toString(QKeySequence::NativeText)));
        button->setFocusPolicy(Qt::TabFocus);
        button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
        button->setAutoRepeat(index == Back || index == Forward);
        transport->addWidget(button);
    }
    slider_->setAccessibleName(tr("Time"));
    slider_->setFocusPolicy(Qt::NoFocus);
    position_->setObjectName("step number");
    position_->setAlignment(Qt::AlignCenter);
    position_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    grain_->setProperty("compact", true);
    auto* grain = new QVBoxLayout;
    grain->setSpacing(2);
    grain->addWidget(make_label(tr("Step by"), "muted"));
    grain->addWidget(grain_);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(10, 6, 10, 3);
    grid->setHorizontalSpacing(10);
    grid->setVerticalSpacing(1);
    grid->addLayout(transport, 0, 0);
    grid->addWidget(position_, 1, 0);
    grid->addWidget(new StepStrip(stepping), 0, 1);
    grid->addWidget(slider_, 1, 1);
    grid->addLayout(grain, 0, 2, 2, 1, Qt::AlignTop);
    grid->setColumnStretch(1, 1);

    connect(buttons_[First], &QPushButton::clicked, this, [this] { stepping_.go_to_step(0); });
    connect(buttons_[Back], &QPushButton::clicked, this, [this] { stepping_.move(false); });
    connect(buttons_[Play], &QPushButton::clicked, this, [this] { stepping_.set_playing(!stepping_.is_playing()); });
    connect(buttons_[Forward], &QPushButton::clicked, this, [this] { stepping_.move(true); });
    connect(buttons_[Last], &QPushButton::clicked, this, [this] { stepping_.go_to_step(SIZE_MAX); });
    connect(slider_, &QSlider::valueChanged, this, [this](int step) { stepping_.go_to_step(step); });
    connect(grain_, &SegmentedControl::chosen, this,
            [this](int chosen) { stepping_.set_grain(static_cast<steps::Grain>(chosen)); });
    connect(&stepping, &Stepping::moved, this, &TimeBar::refresh);
    draw_icons();
    refresh();
}

void TimeBar::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange || event->type() == QEvent::FontChange) draw_icons();
}

void TimeBar::draw_icons() {
    const Colours& colours = Colours::current();
    const QPolygonF left{{{6.5, 2}, {3.5, 5}, {6.5, 8}}};
    const QPolygonF right{{{3.5, 2}, {6.5, 5}, {3.5, 8}}};
    const auto bar = [](double x) { return QPolygonF(QList{QPointF(x, 2), QPointF(x, 8)}); };
    buttons_[First]->setIcon(make_icon({bar(2.2), left.translated(1.3, 0)}, colours.text, false));
    buttons_[Back]->setIcon(make_icon({left}, colours.text, false));
    buttons_[Play]->setIcon(shows_pause_ ? make_icon({bar(3.3), bar(6.7)}, colours.on_accent, false)
                                         : make_icon({{{{3, 2}, {8, 5}, {3, 8}}}}, colours.on_accent, true));
    buttons_[Forward]->setIcon(make_icon({right}, colours.text, false));
    buttons_[Last]->setIcon(make_icon({bar(7.8), right.translated(-1.3, 0)}, colours.text, false));
    for (QPushButton* button : buttons_) button->setIconSize(QSize(1, 1) * em(this, 1.2));
}

void TimeBar::refresh() {
    const bool has_steps = stepping_.recording() != nullptr;
    const auto count = static_cast<int>(has_steps ? stepping_.steps().size() : 0);
    const auto step = static_cast<int>(stepping_.step());
    setEnabled(has_steps);
    for (const Button button : {First, Back}) buttons_[button]->setEnabled(step > 0);
    for (const Button button : {Forward, Last}) buttons_[button]->setEnabled(step + 1 < count);
    if (std::exchange(shows_pause_, stepping_.is_playing()) != stepping_.is_playing()) draw_icons();
    const QSignalBlocker quiet(slider_);
    slider_->setRange(0, std::max(count - 1, 0));
    slider_->setPageStep(std::max(count / 10, 1));
    slider_->setValue(step);
    position_->setText(has_steps ? tr("Step %1 of %2").arg(step + 1).arg(count) : QString());
    grain_->set_current(static_cast<int>(stepping_.grain()));
}

}  // namespace gridlens::ui
