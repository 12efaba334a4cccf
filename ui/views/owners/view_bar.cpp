#include "ui/views/owners/view_bar.h"

#include <QAbstractButton>
#include <QComboBox>

#include <QSlider>
#include <QSpinBox>

#include "ui/session/inspection.h"

#include "ui/session/run_model.h"
#include "ui/session/view_model.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/segmented_control.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {

ViewBar::ViewBar(const Models& models, QWidget* parent)
    : QWidget(parent),
      models_(models),
      mode_(new SegmentedControl(tr("View"), {tr("Data"), tr("Threads")})),
      direction_(new SegmentedControl(tr("Direction"), {tr("Reads"), tr("Writes")})),
      moment_(new SegmentedControl(tr("Moment"), {tr("Before"), tr("After")})),
      subject_(new QComboBox),
      colouring_(new QComboBox),
      slice_name_(make_label()),
      caption_(make_label({}, "muted")),
      slice_(new QSlider(Qt::Horizontal)) {
    slice_->setAccessibleName(tr("Slice"));
    slice_->setPageStep(1);

    subject_->setAccessibleName(tr("Buffer"));
    colouring_->setAccessibleName(tr("Colour by"));
    for (QComboBox* box : {subject_, colouring_}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        box->setFocusPolicy(Qt::TabFocus);
        box->setToolTip(box->accessibleName());
    }
    for (SegmentedControl* control : {mode_, direction_, moment_}) control->setProperty("compact", true);
    auto* row = new FlowLayout(this);
    row->setContentsMargins(10, 5, 10, 3);
    row->setSpacing(8);
    for (QWidget* control : std::initializer_list<QWidget*>{mode_, subject_, direction_, colouring_, moment_})
        row->addWidget(control);
    add_replay_controls();
    row->addWidget(slice_name_);
    row->addWidget(slice_);
    row->addWidget(caption_);

    const auto change = [this](auto edit) {
        return [this, edit](int value) { models_.view.change([&](View& view) { edit(view, value); }); };
    };
    connect(mode_, &SegmentedControl::chosen, this,
            change([](View& view, int value) { view.mode = static_cast<ViewMode>(value); }));
    connect(colouring_, &QComboBox::activated, this, change([this](View& view, int index) {
                const QVariant choice = colouring_->itemData(index);
                if (choice.typeId() == QMetaType::QString) {
                    view.variable = choice.toString().toStdString();
                    return;
                }
                view.colour_by(static_cast<Colouring>(choice.toInt()));
                view.shows_picture = !choice.isValid();
            }));
    connect(subject_, &QComboBox::activated, this, [this](int buffer) { models_.view.show_buffer(buffer); });
    connect(direction_, &SegmentedControl::chosen, this,
            change([](View& view, int value) { view.direction = static_cast<Direction>(value); }));
    connect(moment_, &SegmentedControl::chosen, this, change([](View& view, int value) { view.before = value == 0; }));
    connect(slice_, &QSlider::valueChanged, this, change([](View& view, int value) { view.slice = value; }));
    connect(&models.run, &RunModel::outcome_changed, this, &ViewBar::refresh);
    connect(&models.view, &ViewModel::changed, this, &ViewBar::refresh);
    connect(&models.inspection, &Inspection::maps_changed, this, &ViewBar::refresh);
    refresh();
}

void ViewBar::allow_colouring(bool is_allowed) { colouring_->setEnabled(is_allowed); }

void ViewBar::add_replay_controls() {
    block_ = new QSpinBox;
    barriers_ = new QSpinBox;

    block_->setAccessibleName(tr("Block of the shared array"));
    block_->setPrefix(tr("block "));
    barriers_->setAccessibleName(tr("Barriers passed"));
    barriers_->setPrefix(tr("after barrier "));
    barriers_->setSpecialValueText(tr("before barrier 1"));
    for (QSpinBox* control : {block_, barriers_}) {
        set_role(control, "small");
        control->setToolTip(control->accessibleName());
        layout()->addWidget(control);
    }

    connect(block_, &QSpinBox::valueChanged, this,
            [this](int block) { models_.view.change([&](View& view) { view.shared.block = block; }); });
    connect(barriers_, &QSpinBox::valueChanged, this,
            [this](int count) { models_.view.change([&](View& view) { view.shared.barriers = count; }); });
}

/// An item's data is a `Colouring`, or a variable's name, or nothing for the picture.
void ViewBar::refresh_colourings() {
    const Trace* trace = models_.run.trace();
    const View& view = models_.view.current();
    const bool shows_data = view.mode == ViewMode::Data;
    const Buffer* buffer = trace != nullptr && shows_data ? &trace->buffers[view.buffer].buffer : nullptr;
    const bool has_picture = buffer != nullptr && (buffer->type.is_colour() || buffer->channels != 0);
    const std::array names{tr("Colour by block"),        tr("Colour by thread"), tr("Colour by warp"),
                           tr("Colour by access count"), tr("Colour by result"), tr("Colour by wasted bytes")};
    colouring_->clear();
    if (has_picture) colouring_->addItem(tr("Picture and blocks"));
    for (int index = 0; index <= static_cast<int>(shows_data ? Colouring::Waste : Colouring::Warp); ++index)
        colouring_->addItem(names[index], index);
    for (const std::string& name : shows_data ? std::vector<std::string>() : models_.run.variables())
        colouring_->addItem(tr("Colour by the variable %1").arg(wording::text(name)), wording::text(name));
    if (!shows_data && !view.variable.empty())
        colouring_->setCurrentIndex(colouring_->findData(wording::text(view.variable)));
    else if (!has_picture || !view.shows_picture || view.colouring != Colouring::Block)
        colouring_->setCurrentIndex(static_cast<int>(view.shown_colouring()) + (has_picture ? 1 : 0));
}

void ViewBar::refresh_replay_controls() {
    const Trace* trace = models_.run.trace();
    const View& view = models_.view.current();
    const bool shows_shared = trace != nullptr && view.mode == ViewMode::Data && models_.run.is_shared(view.buffer);
    block_->setVisible(shows_shared);
    barriers_->setVisible(shows_shared && models_.inspection.barriers() != 0);
    const auto show = [](QSpinBox* box, std::uint64_t value, std::uint64_t most) {
        const QSignalBlocker quiet(box);
        box->setMaximum(static_cast<int>(most));
        if (box->value() != static_cast<int>(value)) box->setValue(static_cast<int>(value));
    };
    if (shows_shared) {
        show(block_, view.shared.block, trace->launch.grid.count() - 1);
        show(barriers_, view.shared.barriers, models_.inspection.barriers());
    }
    const bool shows_variable = view.mode == ViewMode::Threads && !view.variable.empty();
    moment_->set_choices(shows_variable ? QStringList{tr("First value"), tr("Last value")}
                                        : QStringList{tr("Before"), tr("After")});
    moment_->set_current(view.before ? 0 : 1);
    const BufferTrace* shown = trace != nullptr && view.mode == ViewMode::Data ? &trace->buffers[view.buffer] : nullptr;
    moment_->setVisible(shows_variable ||
                        (shows_shared ? view.colouring == Colouring::Result
                                      : shown != nullptr && shown->reads.cells && shown->writes.cells));
}

void ViewBar::refresh() {
    const Trace* trace = models_.run.trace();
    const View& view = models_.view.current();
    const BufferTrace* shown = trace != nullptr && view.mode == ViewMode::Data ? &trace->buffers[view.buffer] : nullptr;
    subject_->setVisible(shown != nullptr);
    // Most buffers are only read or only written, and then there is nothing to choose.
    direction_->setVisible(
        shown != nullptr &&
        (models_.run.is_shared(view.buffer) ||
         shown->map(view.direction == Direction::Reads ? Direction::Writes : Direction::Reads).cells));
    mode_->set_current(static_cast<int>(view.mode));
    mode_->button(static_cast<int>(ViewMode::Data))->setEnabled(trace == nullptr || !trace->buffers.empty());
    refresh_colourings();
    refresh_replay_controls();
    QString caption;
    if (shown != nullptr) {
        subject_->clear();
        for (const BufferTrace& traced : trace->buffers) subject_->addItem(wording::text(traced.buffer.name));
        subject_->setCurrentIndex(static_cast<int>(view.buffer));
        direction_->set_current(static_cast<int>(view.direction));
        const Dim3 shape = shown->buffer.shape;
        caption = (shape.rank() == 1 ? wording::number(shape.x) : wording::shape(shape)) + ' ' +
                  wording::text(shown->buffer.type.name);
        if (models_.run.is_shared(view.buffer)) caption = tr("shared %1").arg(caption);
    } else if (trace != nullptr) {
        const Dim3 grid = trace->launch.grid;
        const Dim3 block = trace->launch.block;
        caption = tr("%1 of %2")
                      .arg(grid.rank() == 1 ? wording::blocks(grid.x) : tr("%1 blocks").arg(wording::shape(grid)),
                           block.rank() == 1 ? wording::threads(block.x) : tr("%1 threads").arg(wording::shape(block)));
    }
    caption_->setText(caption);

    const QSignalBlocker quiet(slice_);
    const bool has_slices = models_.view.slices() > 1;
    slice_->setVisible(has_slices);
    slice_name_->setVisible(has_slices);
    caption_->setVisible(!has_slices);
    slice_->setRange(0, static_cast<int>(models_.view.slices()) - 1);
    slice_->setValue(static_cast<int>(view.slice));
    slice_name_->setText(tr("Slice z = %1").arg(view.slice));
    slice_name_->setMinimumWidth(
        slice_name_->fontMetrics().horizontalAdvance(tr("Slice z = %1").arg(slice_->maximum())) + 4);
}

}  // namespace gridlens::ui
