#include "ui/views/owners/inspector_panel.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QGridLayout>
#include <algorithm>

#include "ui/session/inspection.h"
#include "ui/session/review.h"
#include "ui/session/run_model.h"
#include "ui/session/selection_model.h"
#include "ui/views/owners/hierarchy_view.h"
#include "ui/views/owners/history_panel.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/segmented_control.h"
#include "ui/wording/causes.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {
namespace {

/// More would stall the window; `check --element` lists them all.
constexpr std::size_t most_listed_accesses = 2000;

bool is_inside(const Buffer& buffer, std::int64_t index) {
    return index >= 0 && static_cast<std::uint64_t>(index) < buffer.shape.count();
}

QVBoxLayout* tight_column(QWidget* parent, int spacing) {
    auto* column = new QVBoxLayout(parent);
    column->setContentsMargins({});
    column->setSpacing(spacing);
    return column;
}

}  // namespace

InspectorPanel::InspectorPanel(const Models& models, QWidget* parent)
    : QWidget(parent),
      models_(models),
      title_(make_paragraph({}, "title")),
      facts_(make_paragraph({}, "muted")),
      relation_(make_paragraph()),
      flow_(make_paragraph()),
      more_(make_paragraph()),
      identity_(new QWidget),
      lighting_(new QWidget),
      hierarchy_(new HierarchyView),
      scope_(new SegmentedControl(tr("Light up"), {tr("Off"), tr("Thread"), tr("Warp"), tr("Block")})),
      accesses_(new QComboBox),
      history_(new HistoryPanel({models.run, models.selection, models.inspection})) {
    setObjectName("inspector");
    accesses_->setAccessibleName(tr("All who touched it"));
    accesses_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    accesses_->setToolTip(accesses_->accessibleName());
    auto* table = new QGridLayout;
    table->setSpacing(2);
    const std::array names{tr("Block"), tr("Thread"), tr("Warp"), tr("Lane")};
    for (int index = 0; index < 4; ++index) {
        numbers_[index] = make_label({}, "number");
        numbers_[index]->setAccessibleName(names[index]);
        table->addWidget(make_label(names[index], "muted"), index % 2, index / 2 * 2);
        table->addWidget(numbers_[index], index % 2, index / 2 * 2 + 1);
    }
    table->setHorizontalSpacing(6);
    table->setColumnStretch(1, 1);
    QVBoxLayout* identity = tight_column(identity_, 8);
    identity->addLayout(table);
    identity->addWidget(flow_);
    identity->addWidget(history_);
    identity->addWidget(hierarchy_);

    // An export leaves these out.
    for (QWidget* control : std::initializer_list<QWidget*>{lighting_, accesses_})
        control->setProperty("is_control", true);
    scope_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    scope_->setProperty("compact", true);
    QVBoxLayout* lighting = tight_column(lighting_, 4);
    lighting->addWidget(make_label(tr("Light up all that it touched"), "muted"));
    lighting->addWidget(scope_);

    QVBoxLayout* column = tight_column(this, 6);
    for (QWidget* part :
         std::initializer_list<QWidget*>{title_, facts_, relation_, accesses_, identity_, lighting_, more_})
        column->addWidget(part);
    column->addStretch();

    connect(scope_, &SegmentedControl::chosen, this, [this](int scope) {
        models_.selection.select(
            {models_.selection.current().pick, static_cast<Highlight>(scope), models_.selection.current().access});
    });
    connect(accesses_, &QComboBox::activated, this, [this](int index) {
        const Trace* detail = models_.inspection.detail();
        if (detail != nullptr &&
            static_cast<std::size_t>(index) < std::min(detail->watched.size(), most_listed_accesses))
            models_.selection.select(
                {models_.selection.current().pick, models_.selection.current().highlight, detail->watched[index]});
    });
    connect(&models.run, &RunModel::outcome_changed, this, &InspectorPanel::refresh);
    connect(&models.selection, &SelectionModel::hover_changed, this, &InspectorPanel::refresh);
    connect(&models.selection, &SelectionModel::changed, this, &InspectorPanel::refresh);
    connect(&models.inspection, &Inspection::changed, this, &InspectorPanel::refresh);
    refresh();
}

void InspectorPanel::refresh() {
    const Trace* trace = models_.run.trace();
    const Selection& selection = models_.selection.current();
    const Pick& pick = models_.selection.hovered().empty() ? selection.pick : models_.selection.hovered();
    const bool has_pick = trace != nullptr && !pick.empty();
    const bool is_selected = has_pick && pick == selection.pick;
    if (has_pick) {
        models_.run.read_trace([&] { show_pick(*trace, pick, is_selected); });
    } else {
        title_->setText(tr("Who handles it?"));
        facts_->setText(tr("Point at the picture, and click."));
        relation_->clear();
        identity_->hide();
    }
    list_accesses(is_selected);
    history_->refresh(is_selected);
    lighting_->setVisible(is_selected && !identity_->isHidden());
    scope_->set_current(static_cast<int>(selection.highlight));
    more_->setText(is_selected ? describe_detail().join('\n') : QString());
    flow_->clear();
    if (const Inspection::Flow* flow = models_.inspection.flow(); flow != nullptr && is_selected && pick.element)
        models_.run.read_trace([&] {
            flow_->setText(wording::describe_flow(flow->inputs, flow->uses, *pick.element, *trace).join('\n'));
        });
    for (QLabel* label : {facts_, relation_, flow_, more_}) label->setVisible(!label->text().isEmpty());
}

void InspectorPanel::list_accesses(bool is_selected) {
    const Trace* detail = models_.inspection.detail();
    const Selection& selection = models_.selection.current();
    // Picking an access runs the launch again. The old list is kept meanwhile, so that it does not blink.
    if (is_selected && detail == nullptr && selection.access) return;
    const std::size_t count = is_selected && detail != nullptr ? detail->watched.size() : 0;
    accesses_->setVisible(count > 1 || (count == 1 && detail->watched[0].direction != selection.pick.direction));
    accesses_->clear();
    int current = -1;
    for (std::size_t index = 0; index < std::min(count, most_listed_accesses); ++index) {
        const ElementAccess& access = detail->watched[index];
        const QString pattern =
            access.direction == Direction::Reads ? tr("Read at line %1: %2") : tr("Write at line %1: %2");
        accesses_->addItem(
            pattern.arg(QString::number(access.where.line), wording::thread_name(detail->launch, access.thread)));
        if (selection.access ? access == *selection.access
                             : current < 0 && access.direction == selection.pick.direction)
            current = static_cast<int>(index);
    }
    if (count > most_listed_accesses) accesses_->addItem(tr("and more, which “gridlens check --element” lists"));
    accesses_->setPlaceholderText(accesses_->accessibleName());
    accesses_->setCurrentIndex(current);
    accesses_->view()->setMinimumWidth(count != 0 ? accesses_->view()->sizeHintForColumn(0) + em(this, 3) : 0);
}

void InspectorPanel::show_pick(const Trace& trace, const Pick& pick, bool is_selected) {
    const std::optional<ThreadNumber> thread =
        is_selected ? models_.selection.current().thread_in(trace) : pick.thread_in(trace);
    show_thread(trace, thread);
    if (pick.element) {
        const Buffer& buffer = trace.buffers[pick.element->buffer].buffer;
        title_->setText(wording::element_name(buffer.name, pick.element->index,
                                              models_.run.is_shared(pick.element->buffer) ? buffer.shape : Dim3{0}));
        facts_->setText(describe_element(trace, *pick.element));
        relation_->setText(is_selected && models_.selection.current().access ? tr("One of its accesses, by:")
                                                                             : describe_owners(trace, pick));
    } else {
        title_->setText(thread ? tr("Thread %1").arg(wording::number(*thread)) : tr("No such thread"));
        facts_->setText(thread ? tr("of %1 in the launch").arg(wording::unsigned_number(trace.launch.threads()))
                               : tr("The selected thread does not exist with this shape."));
        relation_->setText(thread ? describe_thread(trace, *thread) : QString());
    }
}

void InspectorPanel::show_thread(const Trace& trace, std::optional<ThreadNumber> thread) {
    identity_->setVisible(thread.has_value());
    hierarchy_->show_thread(trace.launch, thread);
    if (!thread) return;
    const Launch& launch = trace.launch;
    const ThreadId id = launch.id_of(*thread);
    numbers_[0]->setText(wording::position(id.block, launch.grid));
    numbers_[1]->setText(wording::position(id.thread, launch.block));
    numbers_[2]->setText(QString::number(launch.warp_of(*thread)));
    numbers_[3]->setText(QString::number(launch.lane_of(*thread)));
}

QString InspectorPanel::describe_element(const Trace& trace, ElementRef element) const {
    const BufferTrace& traced = trace.buffers[element.buffer];
    const Buffer& buffer = traced.buffer;
    if (!is_inside(buffer, element.index))
        return element.index < 0 ? tr("Before the start of the buffer")
                                 : tr("Past the end of its %1").arg(wording::elements(buffer.shape.count()));
    const auto value = [&](const Storage& stored) {
        return wording::value(
            buffer.type, stored.read_values<std::byte>(element.index * buffer.type.bytes, buffer.type.bytes).data());
    };
    QStringList lines;
    const QString place = wording::position(buffer.shape.unflatten(element.index), buffer.shape);
    if (buffer.shape.rank() > 1) lines << (buffer.type.is_colour() ? tr("Pixel %1") : tr("Position %1")).arg(place);
    for (const Difference& difference : models_.review.differences())
        if (difference.buffer == element.buffer)
            lines << tr("Reference %1")
                         .arg(wording::value(buffer.type,
                                             &difference.expected->bytes()[element.index * buffer.type.bytes]));
    const bool changed_in_place = traced.reads.cells && traced.writes.cells;
    if (changed_in_place) lines << tr("Before %1").arg(value(*traced.before));
    lines << (changed_in_place ? tr("After %1") : tr("Value %1")).arg(value(*traced.after));
    return lines.join('\n');
}

QString InspectorPanel::describe_owners(const Trace& trace, const Pick& pick) const {
    const ElementRef element = pick.element.value_or(ElementRef{});
    const BufferTrace& traced = trace.buffers[element.buffer];
    const bool reads = pick.direction == Direction::Reads;
    const std::optional<Owners> owners = traced.map(pick.direction).owners(element.index);
    if (!owners) return reads ? tr("No thread read it.") : tr("No thread wrote it.");
    if (!is_inside(traced.buffer, element.index))
        return reads ? tr("Out-of-bounds read (skipped), by:") : tr("Out-of-bounds write (skipped), by:");
    const QString times = wording::number(owners->accesses);
    if (owners->lowest != owners->highest)
        return (reads ? tr("Read %1 times, by several threads. The lowest:")
                      : tr("Written %1 times, by several threads. The lowest:"))
            .arg(times);
    if (owners->accesses > 1) return (reads ? tr("Read %1 times, by:") : tr("Written %1 times, by:")).arg(times);
    return reads ? tr("Read by:") : tr("Written by:");
}

QString InspectorPanel::describe_thread(const Trace& trace, ThreadNumber thread) const {
    if (!trace.is_active(thread))
        return trace.stop ? tr("This thread had done nothing yet when the launch was stopped.")
                          : tr("Idle: it touched no memory.");
    constexpr qsizetype longest = 300;
    QString printed;
    for (const PrintedText& piece : trace.printed)
        if (piece.thread == thread && printed.size() < longest) printed += wording::text(piece.text);
    return printed.isEmpty() ? printed : tr("Printed: %1").arg(printed.trimmed().left(longest));
}

QStringList InspectorPanel::describe_detail() const {
    QStringList lines;
    const Trace* detail = models_.inspection.detail();
    if (detail == nullptr) return lines;
    for (const BufferTrace& traced : detail->buffers) {
        for (const Direction direction : {Direction::Reads, Direction::Writes}) {
            const ElementSpan touched = traced.map(direction).touched;
            if (touched.count == 0) continue;
            const QString what =
                touched.count == 1
                    ? wording::element_name(traced.buffer.name, touched.first)
                    : tr("%1 of %2").arg(wording::elements(touched.count), wording::text(traced.buffer.name));
            lines << (direction == Direction::Reads ? tr("Read %1") : tr("Wrote %1")).arg(what);
        }
    }
    return lines;
}

}  // namespace gridlens::ui
