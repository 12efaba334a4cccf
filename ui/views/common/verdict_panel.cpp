#include "ui/views/common/verdict_panel.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QMenu>
#include <QPushButton>
#include <QVBoxLayout>
#include <algorithm>

#include "ui/files/launch_request.h"
#include "ui/session/document.h"
#include "ui/session/presentation_model.h"
#include "ui/session/profiling.h"
#include "ui/session/review.h"
#include "ui/session/run_model.h"
#include "ui/session/scenario_model.h"
#include "ui/session/view_model.h"
#include "ui/widgets/basics.h"
#include "ui/wording/costs.h"
#include "ui/wording/errors.h"
#include "ui/wording/findings.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {

VerdictPanel::VerdictPanel(const Models& models, QWidget* parent)
    : QWidget(parent),
      models_(models),
      title_(make_paragraph()),
      facts_(make_paragraph()),
      awkward_(new QPushButton),
      compare_(new QPushButton(tr("Compare") + QStringLiteral(" ▾"))),
      hints_(new QPushButton) {
    setObjectName("verdict");
    awkward_->setObjectName("awkward");
    awkward_->setToolTip(
        tr("Run again with sizes that don't fill the last block, aren't square or are smaller than a block"));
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
        const Profile* profile = models_.profiling.profile();
        models_.presentation.show_page(profile != nullptr && !profile->hints.empty() &&
                                               profile->hints.front().kind == HintKind::Spill
                                           ? Page::Spaces
                                           : Page::Warp);
    });
    connect(&models.profiling, &Profiling::profile_changed, this, &VerdictPanel::show_hints);
    connect(awkward_, &QPushButton::clicked, this, [this] { models_.review.try_awkward_sizes(); });
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { offer_references(*menu); });
    connect(&models.run, &RunModel::outcome_changed, this, &VerdictPanel::refresh);
    connect(&models.review, &Review::changed, this, &VerdictPanel::refresh);
    // A run that is quick replaces the verdict before anyone could read it, and clearing it would only flicker.
    stale_delay_.setSingleShot(true);
    stale_delay_.setInterval(std::chrono::milliseconds(100));
    connect(&stale_delay_, &QTimer::timeout, this, [this] {
        is_stale_ = true;
        refresh();
    });
    connect(&models.run, &RunModel::started, this, [this] {
        if (!stale_delay_.isActive()) stale_delay_.start();
    });
    connect(&models.run, &RunModel::finished, this, [this] {
        if (!models_.run.busy()) stale_delay_.stop();
        is_stale_ = false;
    });

    connect(&models.document, &Document::changed, this, &VerdictPanel::refresh);
    refresh();
}

void VerdictPanel::refresh() {
    const Outcome* outcome = models_.scenario.draft_error() ? nullptr : models_.run.outcome();
    const Review& review = models_.review;
    awkward_->setText(review.is_trying_awkward_sizes() ? tr("Trying…") : tr("Try awkward sizes"));
    awkward_->setEnabled(outcome != nullptr);
    compare_->setEnabled(outcome != nullptr && outcome->trace && !outcome->trace->buffers.empty());
    // An example needs no testing, so these wait until the code is the user's own.
    const bool is_own_code = !models_.document.path().isEmpty() || models_.document.is_modified() ||
                             models_.scenario.current().guesses.any() ||
                             (outcome != nullptr && !outcome->findings.empty());
    for (QPushButton* button : {awkward_, compare_}) button->setVisible(is_own_code);
    QStringList facts;
    if (models_.run.busy() && is_stale_) {
        title_->setText(tr("Checking…"));
        set_role(title_, "muted");
    } else if (outcome == nullptr) {
        title_->clear();
    } else if (outcome->findings.empty()) {
        const bool differs = std::ranges::any_of(
            review.differences(), [](const Difference& each) { return each.differing.touched.count != 0; });
        title_->setText(differs ? QStringLiteral("✕ ") + tr("Results differ")
                                : QStringLiteral("✓ ") + tr("No findings"));
        set_role(title_, differs ? "error" : "good");
        for (const BufferTrace& buffer : outcome->trace->buffers)
            if (buffer.writes.touched.count != 0 && buffer.buffer.name != heap_buffer)
                facts << wording::describe_writes(buffer);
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
    const std::optional<std::uint32_t> logged =
        outcome != nullptr && outcome->trace ? review.logged_blocks() : std::nullopt;
    title_->setToolTip(logged ? wording::describe_logged_blocks(*logged, outcome->scenario.launch) : QString());
    facts_->setText(facts.join(' '));
    facts_->setVisible(!facts.isEmpty());
}

void VerdictPanel::show_hints() {
    QStringList names;
    if (const Profile* profile = models_.profiling.profile())
        for (const Hint& hint : profile->hints) names << wording::headline(hint.kind).toLower();
    names.removeDuplicates();
    hints_->setText(tr("Could be faster:") + '\n' + names.join(QStringLiteral(", ")) + QStringLiteral(" ›"));
    hints_->setVisible(!names.isEmpty());
}

void VerdictPanel::offer_references(QMenu& menu) {
    menu.clear();
    const std::optional<Reference> current = models_.scenario.current().reference;
    const auto offer = [&](const QString& text, const std::optional<Reference>& reference) {
        QAction* action = menu.addAction(text, this, [=, this] {
            models_.scenario.change([&](Scenario& scenario) {
                scenario.reference = reference;
                if (current && reference) scenario.reference->tolerance = current->tolerance;
            });
        });
        action->setCheckable(true);
        action->setChecked(reference ? current && current->name == reference->name : !current);
    };
    offer(tr("With nothing"), std::nullopt);
    const std::vector<Reference> in_text = references_in(models_.scenario.current());
    for (const Reference& reference : in_text)
        offer((reference.kind == Reference::Function ? tr("With the function %1") : tr("With the kernel %1"))
                  .arg(wording::text(reference.name)),
              reference);
    if (in_text.empty())
        menu.addAction(tr("With a serial function or a second kernel: add one to the code"))->setEnabled(false);
    if (current && current->kind == Reference::File)
        offer(tr("With the file %1").arg(wording::text(current->name)), current);
    menu.addAction(tr("With a file…"), this, &VerdictPanel::compare_with_file);
    menu.addSeparator();
    menu.addAction(tr("Tolerance…"), this, &VerdictPanel::ask_for_tolerance)->setEnabled(current.has_value());
}

void VerdictPanel::compare_with_file() {
    const Trace& trace = *models_.run.outcome()->trace;
    const std::size_t shown = models_.view.current().buffer;
    const std::string name =
        trace.buffers[models_.run.is_shared(shown) ? trace.main_buffer() : shown].buffer.argument();
    const QString path = QFileDialog::getOpenFileName(this, tr("Compare %1 with").arg(wording::text(name)), {},
                                                      tr("Data (*.npy *.png *.jpg *.jpeg)"));
    if (path.isEmpty() || models_.scenario.signature() == nullptr) return;
    try {
        const Reference reference = files::parse_reference(name + "=@" + path.toStdString(), models_.scenario.current(),
                                                           *models_.scenario.signature());
        models_.scenario.change([&](Scenario& scenario) { scenario.reference = reference; });
    } catch (const std::exception&) {
        show_message(this, tr("Cannot open the file"), wording::describe(current_error()));
    }
}

void VerdictPanel::ask_for_tolerance() {
    bool is_given = false;
    const double tolerance = QInputDialog::getDouble(
        this, tr("Tolerance"), tr("Allowed difference (relative for floats above 1, otherwise absolute):"),
        models_.scenario.current().reference->tolerance, 0, 1e9, 9, &is_given);
    models_.scenario.change([&](Scenario& scenario) {
        if (is_given && scenario.reference) scenario.reference->tolerance = tolerance;
    });
}

}  // namespace gridlens::ui
