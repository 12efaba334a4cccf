#include "ui/panels/view_bar.h"

#include <QAbstractButton>
#include <QHBoxLayout>
#include <QSlider>

#include "ui/style/segmented_control.h"
#include "ui/style/widgets.h"
#include "ui/wording/quantities.h"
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

void ViewBar::resizeEvent(QResizeEvent* /*event*/) { refresh(); }

void ViewBar::refresh() {
    const Trace* trace = workspace_.trace();
    const View& view = workspace_.view();
    const BufferTrace* shown = trace != nullptr && view.mode == ViewMode::Data ? &trace->buffers[view.buffer] : nullptr;
    subject_->setVisible(shown != nullptr);
    direction_->setVisible(shown != nullptr);
    moment_->setVisible(shown != nullptr && shown->reads.cells && shown->writes.cells);
    QString caption;
    if (shown != nullptr) {
        QStringList names;
        for (const BufferTrace& traced : trace->buffers) names << wording::text(traced.buffer.name);
        subject_->set_choices(names);
        subject_->set_current(static_cast<int>(view.buffer));
        direction_->set_current(static_cast<int>(view.direction));
        moment_->set_current(view.before ? 0 : 1);
        const Dim3 shape = shown->buffer.shape;
        caption = (shape.rank() == 1 ? wording::number(shape.x) : wording::shape(shape)) + ' ' +
                  wording::text(shown->buffer.type.name);
    } else if (trace != nullptr) {
        const Dim3 grid = trace->launch.grid;
        const Dim3 block = trace->launch.block;
        caption = tr("%1 of %2")
                      .arg(grid.rank() == 1 ? wording::blocks(grid.x) : tr("%1 blocks").arg(wording::shape(grid)),
                           block.rank() == 1 ? wording::threads(block.x) : tr("%1 threads").arg(wording::shape(block)));
    }
    int room = width() - em(this, 3);
    for (const SegmentedControl* control : {subject_, direction_, moment_})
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
