#include "ui/panels/inspector_panel.h"

#include <QGridLayout>
#include <algorithm>

#include "ui/panels/hierarchy_view.h"
#include "ui/style/segmented_control.h"
#include "ui/style/widgets.h"
#include "ui/wording/quantities.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {
namespace {

constexpr qsizetype most_listed_threads = 12;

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

InspectorPanel::InspectorPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
      title_(make_paragraph({}, "title")),
      facts_(make_paragraph({}, "muted")),
      relation_(make_paragraph()),
      more_(make_paragraph()),
      identity_(new QWidget),
      lighting_(new QWidget),
      hierarchy_(new HierarchyView),
      scope_(new SegmentedControl(tr("Light up"), {tr("Off"), tr("Thread"), tr("Warp"), tr("Block")})) {
    setObjectName("inspector");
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
    identity->addWidget(hierarchy_);

    scope_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    scope_->setProperty("compact", true);
    QVBoxLayout* lighting = tight_column(lighting_, 4);
    lighting->addWidget(make_label(tr("Light up all that it touched"), "muted"));
    lighting->addWidget(scope_);

    QVBoxLayout* column = tight_column(this, 6);
    for (QWidget* part : std::initializer_list<QWidget*>{title_, facts_, relation_, identity_, lighting_, more_})
        column->addWidget(part);
    column->addStretch();

    connect(scope_, &SegmentedControl::chosen, this, [this](int scope) {
        workspace_.select({workspace_.selection().spot, static_cast<Scope>(scope)});
    });
    for (const auto changed : {&Workspace::outcome_changed, &Workspace::hover_changed, &Workspace::selection_changed,
                               &Workspace::detail_changed})
        connect(&workspace, changed, this, &InspectorPanel::refresh);
    refresh();
}

void InspectorPanel::refresh() {
    const Trace* trace = workspace_.trace();
    const Selection& selection = workspace_.selection();
    const Spot& spot = workspace_.hovered().empty() ? selection.spot : workspace_.hovered();
    const bool has_spot = trace != nullptr && !spot.empty();
    const bool is_selected = has_spot && spot == selection.spot;
    if (has_spot) {
        workspace_.read_trace([&] { show_spot(*trace, spot); });
    } else {
        title_->setText(tr("Who handles it?"));
        facts_->setText(
            tr("Point at the picture to see the block, thread, warp and lane. Click to keep them, and "
               "double-click to light up the whole block.\n\nScroll to zoom, drag to move."));
        relation_->clear();
        identity_->hide();
    }
    lighting_->setVisible(is_selected && !identity_->isHidden());
    scope_->set_current(static_cast<int>(selection.lit));
    more_->setText(is_selected ? describe_detail().join('\n') : QString());
    for (QLabel* label : {facts_, relation_, more_}) label->setVisible(!label->text().isEmpty());
}

void InspectorPanel::show_spot(const Trace& trace, const Spot& spot) {
    const std::optional<ThreadNumber> thread = spot.thread_in(trace);
    show_thread(trace, thread);
    if (spot.element) {
        title_->setText(wording::element_name(trace.buffers[spot.element->buffer].buffer.name, spot.element->index));
        facts_->setText(describe_element(trace, *spot.element));
        relation_->setText(describe_owners(trace, spot));
    } else {
        title_->setText(thread ? tr("Thread %1").arg(wording::number(*thread)) : tr("No such thread"));
        facts_->setText(thread ? tr("of %1 in the launch").arg(wording::unsigned_number(trace.launch.threads()))
                               : tr("This shape does not have the selected thread."));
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
    const bool changed_in_place = traced.reads.cells && traced.writes.cells;
    if (changed_in_place) lines << tr("Before %1").arg(value(*traced.before));
    lines << (changed_in_place ? tr("After %1") : tr("Value %1")).arg(value(*traced.after));
    return lines.join('\n');
}

QString InspectorPanel::describe_owners(const Trace& trace, const Spot& spot) const {
    const ElementRef element = spot.element.value_or(ElementRef{});
    const BufferTrace& traced = trace.buffers[element.buffer];
    const bool reads = spot.direction == Direction::Reads;
    const std::optional<Owners> owners = traced.map(spot.direction).owners(element.index);
    if (!owners) return reads ? tr("No thread read it.") : tr("No thread wrote it.");
    if (!is_inside(traced.buffer, element.index)) return reads ? tr("A skipped read, by:") : tr("A skipped write, by:");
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
        return trace.stop ? tr("It had done nothing when the launch was stopped.") : tr("Idle: it touched no memory.");
    constexpr qsizetype longest = 300;
    QString printed;
    for (const PrintedText& piece : trace.printed)
        if (piece.thread == thread && printed.size() < longest) printed += wording::text(piece.text);
    return printed.isEmpty() ? printed : tr("Printed: %1").arg(printed.trimmed().left(longest));
}

QStringList InspectorPanel::describe_detail() const {
    QStringList lines;
    const Trace* detail = workspace_.detail();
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
    QStringList threads;
    for (const ElementAccess& access : detail->watched) {
        const QString name = wording::thread_name(detail->launch, access.thread);
        if (access.direction == workspace_.selection().spot.direction && threads.size() <= most_listed_threads &&
            !threads.contains(name))
            threads << name;
    }
    if (threads.size() > most_listed_threads) threads.back() = tr("and more");
    if (threads.size() > 1)
        lines << (workspace_.selection().spot.direction == Direction::Reads ? tr("All who read it:")
                                                                            : tr("All who wrote it:"))
              << threads;
    return lines;
}

}  // namespace gridlens::ui
