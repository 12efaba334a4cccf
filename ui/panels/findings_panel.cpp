#include "ui/panels/findings_panel.h"

#include <QPushButton>
#include <QVBoxLayout>

#include "ui/style/widgets.h"
#include "ui/wording/findings.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {
namespace {

/// The element where the canvas can show it, and otherwise the thread.
Spot place_of(const Finding& finding, const Trace& trace) {
    const Instance example = finding.example();
    const auto* fault = std::get_if<Fault>(&finding.detail);
    const Direction direction =
        fault != nullptr && fault->kind == rules::BadRead ? Direction::Reads : Direction::Writes;
    for (std::size_t index = 0; index < trace.buffers.size() && example.index; ++index) {
        if (trace.buffers[index].buffer.name != finding.buffer()) continue;
        const ElementSpan stray = trace.buffers[index].map(direction).stray;
        if (fault == nullptr || (stray.count != 0 && *example.index >= stray.first && *example.index <= stray.last))
            return {ElementRef{index, *example.index}, direction};
    }
    return example.thread ? Spot{.thread = trace.launch.id_of(*example.thread)} : Spot{};
}

}  // namespace

struct FindingsPanel::Entry {
    const char* role;
    QString title, body;
    Spot place{};
};

FindingsPanel::FindingsPanel(Workspace& workspace, QWidget* parent) : QWidget(parent), workspace_(workspace) {
    setObjectName("findings");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(8);
    connect(&workspace, &Workspace::outcome_changed, this, &FindingsPanel::refresh);
}

std::vector<FindingsPanel::Entry> FindingsPanel::entries() const {
    std::vector<Entry> all;
    const Outcome* outcome = workspace_.outcome();
    const Trace* trace = workspace_.trace();
    // An illegal launch is explained on the canvas, which has nothing else to show.
    if (outcome == nullptr || trace == nullptr) return all;
    for (const Finding& finding : outcome->findings) {
        const bool is_error = finding.severity() == Severity::Error;
        all.push_back({is_error ? "error" : "warning",
                       (is_error ? QStringLiteral("✕ ") : QStringLiteral("▲ ")) + wording::headline(finding),
                       wording::describe(finding, trace->launch), place_of(finding, *trace)});
    }
    QStringList facts;
    for (std::size_t index = 0; index < trace->buffers.size() && !trace->stop; ++index) {
        const BufferTrace& buffer = trace->buffers[index];
        if (buffer.writes.shared.count != 0)
            all.push_back({"heading",
                           tr("Written more than once"),
                           wording::describe_writes(buffer),
                           {ElementRef{index, buffer.writes.shared.first}}});
        else if (buffer.writes.touched.count != 0)
            facts << wording::describe_writes(buffer);
    }
    if (all.empty()) all.push_back({"good", QStringLiteral("✓ ") + tr("No findings"), facts.join(' ')});
    return all;
}

void FindingsPanel::add_card() {
    auto* show = new QPushButton(tr("Show"));
    set_role(show, "link");
    const Card card{new QWidget, make_paragraph(), make_paragraph(), show};
    auto* grid = new QGridLayout(card.frame);
    grid->setContentsMargins({});
    grid->setSpacing(2);
    grid->addWidget(card.title, 0, 0);
    grid->addWidget(show, 0, 1);
    grid->addWidget(card.body, 1, 0, 1, 2);
    grid->setColumnStretch(0, 1);
    layout()->addWidget(card.frame);
    connect(show, &QPushButton::clicked, this,
            [this, index = cards_.size()] { workspace_.reveal(entries().at(index).place); });
    cards_.push_back(card);
}

void FindingsPanel::refresh() {
    const std::vector<Entry> shown = entries();
    while (cards_.size() < shown.size()) add_card();
    for (std::size_t index = 0; index < cards_.size(); ++index) {
        const Card& card = cards_[index];
        card.frame->setVisible(index < shown.size());
        if (index >= shown.size()) continue;
        set_role(card.title, shown[index].role);
        card.title->setText(shown[index].title);
        card.body->setText(shown[index].body);
        card.body->setVisible(!shown[index].body.isEmpty());
        card.show->setVisible(!shown[index].place.empty());
    }
}

}  // namespace gridlens::ui
