#include "ui/panels/view_bar.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QHBoxLayout>
#include <QSlider>
#include <QSpinBox>

#include "ui/style/segmented_control.h"
#include "ui/style/widgets.h"
#include "ui/wording/quantities.h"
#include "ui/workspace/inspection.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {

ViewBar::ViewBar(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
      subject_(new SegmentedControl(tr("Buffer"), {})),
      direction_(new SegmentedControl(tr("Direction"), {tr("Reads"), tr("Writes")})),
      moment_(new SegmentedControl(tr("Moment"), {tr("Before"), tr("After")})),
      slice_name_(make_label()),
      caption_(make_label({}, "muted")),
      slice_(new QSlider(Qt::Horizontal)) {
    slice_->setAccessibleName(tr("Slice"));
    slice_->setPageStep(1);
    caption_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 5, 10, 3);
    row->setSpacing(8);
    for (SegmentedControl* control : {subject_, direction_, moment_}) {
        control->setProperty("compact", true);
        row->addWidget(control);
    }
    add_replay_controls();
    row->addWidget(slice_name_);
    row->addWidget(slice_, 1);
    row->addWidget(caption_, 1);

    const auto change = [this](auto edit) {
        return [this, edit](int value) { workspace_.change_view([&](View& view) { edit(view, value); }); };
    };
    connect(subject_, &SegmentedControl::chosen, this, [this](int buffer) { workspace_.show_buffer(buffer); });
    connect(direction_, &SegmentedControl::chosen, this,
            change([](View& view, int value) { view.direction = static_cast<Direction>(value); }));
    connect(moment_, &SegmentedControl::chosen, this, change([](View& view, int value) { view.before = value == 0; }));
    connect(slice_, &QSlider::valueChanged, this, change([](View& view, int value) { view.slice = value; }));
    connect(&workspace, &Workspace::outcome_changed, this, &ViewBar::refresh);
    connect(&workspace, &Workspace::view_changed, this, &ViewBar::refresh);
    refresh();
}

void ViewBar::add_replay_controls() {
    block_ = new QSpinBox;
    barriers_ = new QSpinBox;
    variable_ = new QComboBox;
    block_->setAccessibleName(tr("Block of the shared array"));
    block_->setPrefix(tr("block "));
    barriers_->setAccessibleName(tr("Barriers passed"));
    barriers_->setPrefix(tr("after barrier "));
    barriers_->setSpecialValueText(tr("before barrier 1"));
    variable_->setAccessibleName(tr("Variable"));
    variable_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    for (QWidget* control : std::initializer_list<QWidget*>{block_, barriers_, variable_}) {
        set_role(control, "small");
        control->setToolTip(control->accessibleName());
        layout()->addWidget(control);
    }
    static_cast<QBoxLayout*>(layout())->insertWidget(0, variable_);
    connect(block_, &QSpinBox::valueChanged, this,
            [this](int block) { workspace_.change_view([&](View& view) { view.shared.block = block; }); });
    connect(barriers_, &QSpinBox::valueChanged, this,
            [this](int count) { workspace_.change_view([&](View& view) { view.shared.barriers = count; }); });
    connect(variable_, &QComboBox::activated, this, [this](int index) {
        workspace_.change_view(
            [&](View& view) { view.variable = variable_->itemData(index).toString().toStdString(); });
    });
}

void ViewBar::refresh_replay_controls() {
    const Trace* trace = workspace_.trace();
    const View& view = workspace_.view();
    const bool shows_shared = trace != nullptr && view.mode == ViewMode::Data && workspace_.is_shared(view.buffer);
    block_->setVisible(shows_shared);
    barriers_->setVisible(shows_shared && workspace_.inspection().barriers() != 0);
    const auto show = [](QSpinBox* box, std::uint64_t value, std::uint64_t most) {
        const QSignalBlocker quiet(box);
        box->setMaximum(static_cast<int>(most));
        if (box->value() != static_cast<int>(value)) box->setValue(static_cast<int>(value));
    };
    if (shows_shared) {
        show(block_, view.shared.block, trace->launch.grid.count() - 1);
        show(barriers_, view.shared.barriers, workspace_.inspection().barriers());
    }
    const std::vector<std::string> names =
        view.mode == ViewMode::Threads ? workspace_.inspection().variables() : std::vector<std::string>();
    variable_->setVisible(!names.empty());
    variable_->clear();
    variable_->addItem(tr("Colour by a variable"));
    for (const std::string& name : names)
        variable_->addItem(tr("Colour by %1").arg(wording::text(name)), wording::text(name));
    variable_->setCurrentIndex(std::max(variable_->findData(wording::text(view.variable)), 0));
    const bool shows_variable = !names.empty() && !view.variable.empty();
    moment_->set_choices(shows_variable ? QStringList{tr("First value"), tr("Last value")}
                                        : QStringList{tr("Before"), tr("After")});
    moment_->set_current(view.before ? 0 : 1);
    const BufferTrace* shown = trace != nullptr && view.mode == ViewMode::Data ? &trace->buffers[view.buffer] : nullptr;
    moment_->setVisible(shows_variable ||
                        (shows_shared ? view.colouring == Colouring::Result
                                      : shown != nullptr && shown->reads.cells && shown->writes.cells));
}

void ViewBar::resizeEvent(QResizeEvent* /*event*/) { refresh(); }

void ViewBar::refresh() {
    const Trace* trace = workspace_.trace();
    const View& view = workspace_.view();
    const BufferTrace* shown = trace != nullptr && view.mode == ViewMode::Data ? &trace->buffers[view.buffer] : nullptr;
    subject_->setVisible(shown != nullptr);
    direction_->setVisible(shown != nullptr);
    refresh_replay_controls();
    QString caption;
    if (shown != nullptr) {
        QStringList names;
        for (const BufferTrace& traced : trace->buffers) names << wording::text(traced.buffer.name);
        subject_->set_choices(names);
        subject_->set_current(static_cast<int>(view.buffer));
        direction_->set_current(static_cast<int>(view.direction));
        const Dim3 shape = shown->buffer.shape;
        caption = (shape.rank() == 1 ? wording::number(shape.x) : wording::shape(shape)) + ' ' +
                  wording::text(shown->buffer.type.name);
        if (workspace_.is_shared(view.buffer)) caption = tr("shared %1").arg(caption);
    } else if (trace != nullptr) {
        const Dim3 grid = trace->launch.grid;
        const Dim3 block = trace->launch.block;
        caption = tr("%1 of %2")
                      .arg(grid.rank() == 1 ? wording::blocks(grid.x) : tr("%1 blocks").arg(wording::shape(grid)),
                           block.rank() == 1 ? wording::threads(block.x) : tr("%1 threads").arg(wording::shape(block)));
    }
    int room = width() - em(this, 3);
    for (const QWidget* control :
         std::initializer_list<QWidget*>{subject_, direction_, moment_, block_, barriers_, variable_})
        if (!control->isHidden()) room -= control->sizeHint().width() + layout()->spacing();
    caption_->setText(fontMetrics().elidedText(caption, Qt::ElideRight, room));
    caption_->setAlignment(Qt::AlignVCenter | (shown != nullptr ? Qt::AlignRight : Qt::AlignLeft));
    // The canvas must not jump as the buttons come and go.
    setMinimumHeight(direction_->sizeHint().height() + 8);

    const QSignalBlocker quiet(slice_);
    const bool has_slices = workspace_.slices() > 1;
    slice_->setVisible(has_slices);
    slice_name_->setVisible(has_slices);
    caption_->setVisible(!has_slices);
    slice_->setRange(0, static_cast<int>(workspace_.slices()) - 1);
    slice_->setValue(static_cast<int>(view.slice));
    slice_name_->setText(tr("Slice z = %1").arg(view.slice));
    slice_name_->setMinimumWidth(
        slice_name_->fontMetrics().horizontalAdvance(tr("Slice z = %1").arg(slice_->maximum())) + 4);
}

}  // namespace gridlens::ui
