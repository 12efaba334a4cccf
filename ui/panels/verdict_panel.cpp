#include "ui/panels/verdict_panel.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QMenu>
#include <QPushButton>
#include <QVBoxLayout>
#include <algorithm>

#include "ui/files/launch_request.h"
#include "ui/style/widgets.h"
#include "ui/wording/costs.h"
#include "ui/wording/errors.h"
#include "ui/wording/findings.h"
#include "ui/wording/quantities.h"
#include "ui/workspace/profiling.h"
#include "ui/workspace/review.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {

VerdictPanel::VerdictPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
      title_(make_paragraph()),
      facts_(make_paragraph()),
      awkward_(new QPushButton),
      compare_(new QPushButton(tr("Compare") + QStringLiteral(" ▾"))),
      hints_(new QPushButton) {
    setObjectName("verdict");
    awkward_->setObjectName("awkward");
    awkward_->setToolTip(tr("Rerun on sizes that don't divide, aren't square or are smaller than a block"));
    auto* menu = new QMenu(this);
    menu->setObjectName("references");
    compare_->setMenu(menu);
    auto* row = new QHBoxLayout;
    for (QPushButton* button : {awkward_, compare_}) {
        set_role(button, "tool");
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        row->addWidget(button, button == awkward_ ? 3 : 2);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addWidget(title_);
    column->addWidget(facts_);
    column->addLayout(row);
    column->addWidget(hints_);
    set_role(hints_, "link");
    hints_->setObjectName("hints");
    hints_->setProperty("flush", true);
    hints_->setFocusPolicy(Qt::TabFocus);
    hints_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    hints_->hide();

    connect(hints_, &QPushButton::clicked, this, [this] {
        const Profile* profile = workspace_.profiling().profile();
        workspace_.show_page(profile != nullptr && !profile->hints.empty() &&
                                     profile->hints.front().kind == HintKind::Spill
                                 ? Page::Spaces
                                 : Page::Warp);
    });
    connect(&workspace, &Workspace::profile_changed, this, &VerdictPanel::show_hints);
    connect(awkward_, &QPushButton::clicked, this, [this] { workspace_.review().try_awkward_sizes(); });
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { offer_references(*menu); });
    for (const auto changed : {&Workspace::outcome_changed, &Workspace::review_changed})
        connect(&workspace, changed, this, &VerdictPanel::refresh);
    refresh();
}

void VerdictPanel::refresh() {
    const Outcome* outcome = workspace_.draft_error() ? nullptr : workspace_.outcome();
    const Review& review = workspace_.review();
    awkward_->setText(review.is_trying_awkward_sizes() ? tr("Trying…") : tr("Try awkward sizes"));
    awkward_->setEnabled(outcome != nullptr);
    compare_->setEnabled(outcome != nullptr && outcome->trace && !outcome->trace->buffers.empty());
    QStringList facts;
    if (outcome == nullptr) {
        title_->clear();
    } else if (outcome->findings.empty()) {
        const bool differs = std::ranges::any_of(
            review.differences(), [](const Difference& each) { return each.differing.touched.count != 0; });
        title_->setText(differs ? QStringLiteral("✕ ") + tr("Not as the reference")
                                : QStringLiteral("✓ ") + tr("No findings"));
        set_role(title_, differs ? "error" : "good");
        for (const BufferTrace& buffer : outcome->trace->buffers)
            if (buffer.writes.touched.count != 0) facts << wording::describe_writes(buffer);
    } else {
        const auto errors = std::ranges::count(outcome->findings, Severity::Error, &Finding::severity);
        const auto warnings = std::ranges::count(outcome->findings, Severity::Warning, &Finding::severity);
        QStringList counts;
        if (errors != 0) counts << (errors == 1 ? tr("1 error") : tr("%1 errors").arg(errors));
        if (warnings != 0) counts << (warnings == 1 ? tr("1 warning") : tr("%1 warnings").arg(warnings));
        title_->setText((errors != 0 ? QStringLiteral("✕ ") : QStringLiteral("▲ ")) +
                        counts.join(QStringLiteral(", ")));
        set_role(title_, errors != 0 ? "error" : "warning");
    }
    facts_->setText(facts.join(' '));
    facts_->setVisible(!facts.isEmpty());
}

void VerdictPanel::show_hints() {
    QStringList names;
    if (const Profile* profile = workspace_.profiling().profile())
        for (const Hint& hint : profile->hints) names << wording::headline(hint.kind).toLower();
    names.removeDuplicates();
    hints_->setText(tr("Could be faster:") + '\n' + names.join(QStringLiteral(", ")) + QStringLiteral(" ›"));
    hints_->setVisible(!names.isEmpty());
}

void VerdictPanel::offer_references(QMenu& menu) {
    menu.clear();
    const std::optional<Reference> current = workspace_.scenario().reference;
    const auto offer = [&](const QString& text, const std::optional<Reference>& reference) {
        QAction* action = menu.addAction(text, this, [=, this] {
            workspace_.change_scenario([&](Scenario& scenario) {
                scenario.reference = reference;
                if (current && reference) scenario.reference->tolerance = current->tolerance;
            });
        });
        action->setCheckable(true);
        action->setChecked(reference ? current && current->name == reference->name : !current);
    };
    offer(tr("With nothing"), std::nullopt);
    const std::vector<Reference> in_text = references_in(workspace_.scenario());
    for (const Reference& reference : in_text)
        offer((reference.kind == Reference::Function ? tr("With the function %1") : tr("With the kernel %1"))
                  .arg(wording::text(reference.name)),
              reference);
    if (in_text.empty())
        menu.addAction(tr("With a serial function or a second kernel: add one to the text"))->setEnabled(false);
    if (current && current->kind == Reference::File)
        offer(tr("With the file %1").arg(wording::text(current->name)), current);
    menu.addAction(tr("With a file…"), this, &VerdictPanel::compare_with_file);
    menu.addSeparator();
    menu.addAction(tr("Tolerance…"), this, &VerdictPanel::ask_for_tolerance)->setEnabled(current.has_value());
}

void VerdictPanel::compare_with_file() {
    const Trace& trace = *workspace_.outcome()->trace;
    const std::size_t shown = workspace_.view().buffer;
    const std::string name = trace.buffers[workspace_.is_shared(shown) ? trace.main_buffer() : shown].buffer.name;
    const QString path = QFileDialog::getOpenFileName(this, tr("Compare %1 with").arg(wording::text(name)), {},
                                                      tr("Data (*.npy *.png *.jpg *.jpeg)"));
    if (path.isEmpty() || workspace_.signature() == nullptr) return;
    try {
        const Reference reference =
            files::parse_reference(name + "=@" + path.toStdString(), workspace_.scenario(), *workspace_.signature());
        workspace_.change_scenario([&](Scenario& scenario) { scenario.reference = reference; });
    } catch (const std::exception&) {
        show_message(this, tr("Cannot open the file"), wording::describe(current_error()));
    }
}

void VerdictPanel::ask_for_tolerance() {
    bool is_given = false;
    const double tolerance = QInputDialog::getDouble(this, tr("Tolerance"),
                                                     tr("Relative for floats above 1, and otherwise a plain distance:"),
                                                     workspace_.scenario().reference->tolerance, 0, 1e9, 9, &is_given);
    workspace_.change_scenario([&](Scenario& scenario) {
        if (is_given && scenario.reference) scenario.reference->tolerance = tolerance;
    });
}

}  // namespace gridlens::ui
