#include "ui/views/steps/stage_bar.h"

#include <QGridLayout>
#include <QPushButton>
#include <QRadioButton>
#include <QSpinBox>
#include <algorithm>

#include "ui/session/run_model.h"
#include "ui/session/shrinking.h"
#include "ui/session/stepping.h"
#include "ui/widgets/basics.h"
#include "ui/wording/errors.h"
#include "ui/wording/quantities.h"
#include "ui/wording/steps.h"

namespace gridlens::ui {
namespace {

QPushButton* make_bar_button(const QString& text, const char* role, const QString& tip = {}) {
    auto* button = new QPushButton(text);
    set_role(button, role);
    button->setAccessibleName(text);
    button->setToolTip(tip);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

}  // namespace

StageBar::StageBar(const Models& models, QWidget* parent)
    : QWidget(parent),
      models_(models),
      rows_(make_bar_button(tr("Rows"), "tool", tr("Show an array that is rewritten as one row for each step"))),
      shrink_(make_bar_button(tr("Make it small"), "fix",
                              tr("Run the same kernel on a few small whole numbers, so that every value can be read"))),
      shrink_constants_(make_bar_button(tr("Shrink the tile"), "fix")),
      restore_(make_bar_button(tr("Back to full size"), "link")),
      try_orders_(make_bar_button(tr("Show both orders"), "link")),
      grid_(make_label()),
      hint_(make_label({}, "muted")),
      note_(make_paragraph({}, "hint")) {
    setObjectName("stage bar");
    set_role(this, "panel");
    setAttribute(Qt::WA_StyledBackground);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
    rows_->setCheckable(true);

    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    row->addWidget(make_label(tr("Block"), "heading"));
    for (int axis = 0; axis < 3; ++axis) {
        QSpinBox* box = block_[axis] = new QSpinBox;
        set_role(box, "small");
        box->setAccessibleName(QStringLiteral("blockIdx.") + "xyz"[axis]);
        box->setToolTip(box->accessibleName());
        box->setKeyboardTracking(false);
        box->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
        row->addWidget(box);
        connect(box, &QSpinBox::valueChanged, this, [this] {
            const auto value = [this](int which) { return static_cast<std::uint32_t>(block_[which]->value()); };
            if (const Trace* trace = models_.run.trace())
                models_.stepping.show_block(
                    static_cast<std::uint32_t>(trace->launch.grid.flatten({value(0), value(1), value(2)})));
        });
    }
    row->addWidget(grid_);
    row->addWidget(rows_);
    row->addSpacing(4);
    row->addWidget(hint_, 1);
    for (QWidget* part : {restore_, shrink_, shrink_constants_}) row->addWidget(part);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(12, 6, 10, 0);
    grid->setSpacing(3);
    grid->setColumnStretch(1, 1);
    grid->addLayout(row, 0, 0, 1, 3);
    grid->addWidget(note_, 1, 0, 1, 2);
    grid->addWidget(try_orders_, 1, 2);
    for (int order = 0; order < 2; ++order) {
        grid->addWidget(orders_[order] = new QRadioButton, 2 + order, 0);
        grid->addWidget(order_texts_[order] = make_paragraph(), 2 + order, 1, 1, 2);
        orders_[order]->setAccessibleName(tr("Order %1").arg(order + 1));
        orders_[order]->setFocusPolicy(Qt::TabFocus);
        connect(orders_[order], &QRadioButton::clicked, this, [this, order] { models_.stepping.show_order(order); });
    }

    connect(rows_, &QPushButton::clicked, &models.stepping, &Stepping::set_rows);
    connect(shrink_, &QPushButton::clicked, this, [this] { models_.shrinking.shrink(false); });
    connect(shrink_constants_, &QPushButton::clicked, this, [this] { models_.shrinking.shrink(true); });
    connect(restore_, &QPushButton::clicked, &models.shrinking, &Shrinking::restore);
    connect(try_orders_, &QPushButton::clicked, this, [this] {
        if (const Finding* race = first_race()) models_.stepping.reveal(*race);
    });
    const auto refresh = [this] {
        show_block();
        show_offers();
        show_notes();
    };
    connect(&models.stepping, &Stepping::recording_changed, this, refresh);
    connect(&models.shrinking, &Shrinking::changed, this, refresh);
    refresh();
}

void StageBar::show_block() {
    const std::optional<StageScene> scene = models_.stepping.scene();
    if (models_.stepping.is_busy() && scene) return;
    const Dim3 grid = scene ? scene->recording.run.launch.grid : Dim3{};
    for (int axis = 0; axis < 3; ++axis) {
        const QSignalBlocker quiet(block_[axis]);
        block_[axis]->setVisible(axis < grid.rank());
        block_[axis]->setEnabled(grid[axis] > 1);
        block_[axis]->setMaximum(static_cast<int>(grid[axis] - 1));
        block_[axis]->setValue(scene ? static_cast<int>(grid.unflatten(scene->recording.run.block)[axis]) : 0);
    }
    grid_->setText(tr("of %1").arg(wording::shape(grid)));
    // The row keeps a button's height, so that the stage does not move as the buttons come and go.
    grid_->setMinimumHeight(rows_->sizeHint().height());
    rows_->setVisible(scene && !scene->recording.flow.groups.empty());
    rows_->setChecked(scene && scene->shows_rows);
}

void StageBar::show_offers() {
    const Shrinking& shrinking = models_.shrinking;
    const std::vector<ConstantEdit> edits = shrinking.offered_edits();
    QStringList changes;
    for (const ConstantEdit& edit : edits)
        changes << QStringLiteral("%1 = %2").arg(wording::text(edit.constant.name)).arg(edit.value);
    if (!edits.empty()) {
        shrink_constants_->setText(tr("Make it small, with %1").arg(changes.front()));
        shrink_constants_->setToolTip(tr("Also edits the code, to %1. Undo takes that back.")
                                          .arg(changes.join(QStringLiteral(", ")))
                                          .toHtmlEscaped());
    }
    shrink_constants_->setVisible(!edits.empty());
    shrink_->setVisible(shrinking.is_offered());
    shrink_->setText(edits.empty() ? tr("Make it small") : tr("Only less data"));
    set_role(shrink_, edits.empty() ? "fix" : "tool");
    restore_->setVisible(shrinking.can_restore());
    for (QPushButton* button : {shrink_, shrink_constants_}) button->setEnabled(!shrinking.is_busy());
    hint_->setText(shrinking.is_busy()      ? tr("Trying small launches…")
                   : !edits.empty()         ? QString()
                   : shrinking.is_offered() ? tr("Scroll to zoom.")
                                            : tr("Click a value to follow it. Double-click to edit."));
}

const Finding* StageBar::first_race() const {
    const Outcome* outcome = models_.run.outcome();
    for (std::size_t index = 0; outcome != nullptr && index < outcome->findings.size(); ++index)
        if (const auto* race = std::get_if<Race>(&outcome->findings[index].detail);
            race != nullptr && race->has_two_orders())
            return &outcome->findings[index];
    return nullptr;
}

void StageBar::show_notes() {
    const Recording* recording = models_.stepping.recording();
    const std::optional<Stepping::ShownRace>& race = models_.stepping.race();
    const bool shows_orders = race && recording != nullptr;
    const bool has_race = !shows_orders && recording != nullptr && first_race() != nullptr;
    QStringList notes;
    if (const std::optional<Error>& failure = models_.shrinking.failure())
        notes << wording::describe(*failure).left(300);
    if (recording != nullptr) notes << wording::describe_ending(recording->run);
    for (const steps::ArrayUse& use :
         recording != nullptr ? std::span(recording->flow.uses) : std::span<const steps::ArrayUse>())
        if (const steps::Array& array = recording->run.arrays[use.array];
            array.kind == steps::Array::Constant && !recording->scenario.recorded &&
            !recording->scenario.variables.contains(array.name) &&
            std::ranges::all_of(array.initial->bytes(), [](std::byte each) { return each == std::byte{}; }))
            notes << tr("%1 is all zeros, because no host code has filled it. Double-click it to type its values.")
                         .arg(wording::text(array.name));
    if (has_race) notes << tr("This launch has a race, so these steps are only one of the ways that it can go.");
    if (shows_orders) notes << tr("Nothing orders these two threads. Choose an order to step through it:");
    notes.removeAll(QString());
    note_->setText(notes.join(' '));
    note_->setVisible(!notes.isEmpty());
    try_orders_->setVisible(has_race);
    for (std::size_t order = 0; order < 2; ++order) {
        orders_[order]->setVisible(shows_orders);
        order_texts_[order]->setVisible(shows_orders);
        if (!shows_orders) continue;
        orders_[order]->setChecked(order == race->shown);
        order_texts_[order]->setText(
            wording::describe(race->orders[order], std::get<Race>(race->finding.detail), recording->run.launch));
    }
}

}  // namespace gridlens::ui
