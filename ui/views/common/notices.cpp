#include "ui/views/common/notices.h"

#include <QApplication>
#include <QDateTime>
#include <QFileDialog>
#include <QFileInfo>
#include <QLocale>

#include "gpu/record/recorder.h"
#include "gpu/source/device_code.h"
#include "gpu/source/paste_errors.h"
#include "ui/files/source_file.h"
#include "ui/files/text_encoding.h"
#include "ui/session/document.h"
#include "ui/session/inspection.h"
#include "ui/session/presentation_model.h"
#include "ui/session/program_model.h"
#include "ui/session/review.h"
#include "ui/session/run_model.h"
#include "ui/session/scenario_model.h"
#include "ui/session/selection_model.h"
#include "ui/session/stepping.h"
#include "ui/session/view_model.h"
#include "ui/views/common/toolkit_offer.h"
#include "ui/wording/causes.h"
#include "ui/wording/errors.h"
#include "ui/wording/findings.h"
#include "ui/wording/program.h"
#include "ui/wording/quantities.h"
#include "ui/wording/whole_file.h"

namespace gridlens::ui {
namespace {

void reveal(const NoticeModels& models, const Finding& finding) {
    if (models.presentation.view() == MainView::Steps)
        models.stepping.reveal(finding);
    else
        models.inspection.reveal(finding);
}

const QString error_sign = QStringLiteral("✕ ");
const QString warning_sign = QStringLiteral("▲ ");
const QString good_sign = QStringLiteral("✓ ");

/// The actions of a notice outlive this object, so they capture the models and never `this`.
class Notices {
    Q_DECLARE_TR_FUNCTIONS(Notices)

public:
    explicit Notices(const NoticeModels& models) : models_(models) {}

    std::vector<Notice> collect(bool is_only_findings) {
        if (!is_only_findings) add_document();
        add_program();
        if (models_.scenario.draft_error()) {
            add_draft_error(*models_.scenario.draft_error());
        } else if (const Outcome* outcome = models_.run.outcome()) {
            add_awkward(*outcome);
            add_assumption();
            add_causes(*outcome);
            if (outcome->trace) add_findings(*outcome);
            add_comparison(*outcome);
        }
        add_host_findings(Severity::Warning);
        if (!is_only_findings && models_.run.outcome() != nullptr && !models_.scenario.draft_error())
            add_host_code(*models_.run.outcome());
        return std::move(all_);
    }

private:
    void add_document() {
        Document& document = models_.document;
        if (document.has_conflict())
            all_.push_back({"warning",
                            warning_sign + tr("The file has changed on disk"),
                            tr("The file was not reloaded, so that your edits here are not lost."),
                            {},
                            {{tr("Reload"), [&document] { document.reload(); }},
                             {tr("Keep mine"), [&document] { document.keep_edits(); }}}});
        if (const QString undecoded = wording::describe_undecoded(models_.scenario.draft()); !undecoded.isEmpty())
            all_.push_back({"warning",
                            warning_sign + tr("Which encoding does this file have?"),
                            undecoded,
                            {},
                            encoding_choices()});
        if (document.why_no_backup() && document.is_modified())
            all_.push_back({"warning", warning_sign + tr("Your edits have no backup"),
                            wording::describe(*document.why_no_backup()) + ' ' + tr("Save them somewhere else.")});
        if (document.abandoned() && !document.is_modified())
            all_.push_back(
                {"warning",
                 warning_sign + tr("Unsaved work was found"),
                 tr("gridlens ended without saving it, at %1.")
                     .arg(QLocale().toString(QFileInfo(*document.abandoned()).lastModified(), QLocale::ShortFormat)),
                 {},
                 {{tr("Restore"), [&document] { document.restore_abandoned(); }},
                  {tr("Discard"), [&document] { document.discard_abandoned(); }}}});
    }

    [[nodiscard]] std::vector<Notice::Action> encoding_choices() const {
        std::vector<Notice::Action> choices;
        Document& document = models_.document;
        for (const char* name :
             std::span(files::offered_encodings).first(document.is_source_file() ? Notice::most_actions : 0))
            choices.push_back({name, [&document, name] { document.choose_encoding(name); }});
        return choices;
    }

    void add_program() {
        ProgramModel& program = models_.program;
        if (const std::optional<Error>& error = program.failure())
            all_.push_back({"error",
                            error_sign + tr("The program cannot be built"),
                            wording::describe(*error).left(1500),
                            {},
                            remedies_for(*error)});
        const auto& transcript = program.transcript();
        if (!transcript || program.is_stale()) return;
        if (transcript->why_ended)
            all_.push_back({"error", error_sign + tr("The program could not go on"),
                            wording::describe(*transcript->why_ended).left(1500)});
        add_host_findings(Severity::Error);
        if (const record::RuntimeCall* step = program.chosen() ? &transcript->steps[*program.chosen()] : nullptr;
            step != nullptr && step->report && !step->scenario)
            add_unkept(*step->report);
    }

    void add_host_findings(Severity severity) {
        const auto& transcript = models_.program.transcript();
        if (!transcript || models_.program.is_stale()) return;
        // Each notice is a widget, so their number is limited. The remaining findings are still marked in the list of
        // steps.
        constexpr std::size_t most_cards = 24;
        for (const record::HostFinding& finding : transcript->findings) {
            if (finding.severity() != severity || all_.size() >= most_cards) continue;
            add_finding(severity, wording::headline(finding), finding.where, wording::describe(finding));
            all_.back().show = [models = models_, finding] {
                if (finding.step) models.program.choose(*finding.step);
                if (finding.where.file == models.scenario.draft().name)
                    models.selection.request_line(finding.where.line);
            };
        }
    }

    void add_unkept(const record::LaunchReport& report) {
        QStringList lines{report.outcome.is_in_library()
                              ? tr("This launch is part of Thrust or CUB, so it is checked but not shown.")
                              : tr("The data of this launch did not fit in the %1 that gridlens keeps, so the canvas "
                                   "shows another launch.")
                                    .arg(wording::bytes(record::usual_data_budget))};
        for (const Finding& finding : report.outcome.findings)
            lines << wording::describe(finding, report.outcome.scenario.launch);
        if (report.outcome.findings.empty()) lines << tr("It had no findings.");
        all_.push_back({"heading", tr("This launch cannot be opened"), lines.join('\n')});
    }

    void add_finding(Severity severity, const QString& headline, const SourceLine& where, const QString& body) {
        const bool is_error = severity == Severity::Error;
        const QString title = (is_error ? error_sign : warning_sign) + headline;
        const QString line = QString::number(where.line);
        const bool is_elsewhere = models_.program.is_project() && where.file != models_.scenario.draft().name;
        all_.push_back({is_error ? "error" : "warning",
                        where.line == 0 ? title
                        : is_elsewhere  ? tr("%1, line %2 of %3").arg(title, line, wording::text(where.file))
                                        : tr("%1, line %2").arg(title, line),
                        body});
    }

    void add_host_code(const Outcome& outcome) {
        const Source& source = outcome.scenario.source;
        if (const std::optional<Error> error = wording::host_error(outcome))
            all_.push_back({"warning",
                            warning_sign + tr("Host code"),
                            wording::describe_host_error(*error, source),
                            {},
                            remedies_for(*error)});
        const auto& transcript = models_.program.transcript();
        QStringList lines;
        if (!transcript || models_.program.is_stale())
            lines << wording::describe_host_lines(outcome.scenario, outcome.signature);
        lines << wording::describe_pointers(outcome.scenario, outcome.signature);
        lines << (transcript ? wording::notes_on(*transcript)
                             : QStringList{wording::describe_missing_includes(source)});
        lines << wording::describe_narrowed_data(outcome.scenario, outcome.signature);
        lines.removeAll(wording::describe_undecoded(source));
        lines.removeAll(QString());
        if (!lines.isEmpty())
            all_.push_back({"heading",
                            outcome.scenario.recorded ||
                                    wording::describe_host_lines(outcome.scenario, outcome.signature).isEmpty()
                                ? tr("Notes")
                                : tr("Host lines"),
                            lines.join('\n')});
    }

    [[nodiscard]] std::vector<Notice::Action> remedies_for(const Error& error) const {
        const auto edit = [models = models_](const QString& text, const auto& change) {
            return std::vector<Notice::Action>{{text, [models, change] {
                                                    Source source = models.scenario.draft();
                                                    change(source);
                                                    models.scenario.edit_source(std::move(source));
                                                }}};
        };
        switch (error.kind()) {
        case ErrorKind::NoCompiler:
        case ErrorKind::NoNvcc:
        case ErrorKind::NoHostCompiler:
        case ErrorKind::NeedsToolkit:
            return {{tr("Fetch the compiler"), [models = models_] {
                         fetch_toolkit([models] {
                             models.run.rerun();
                             if (models.program.failure()) models.program.run();
                         });
                     }}};
        case ErrorKind::MissingAxis:
            return edit(tr("Add .x"), [](Source& source) {
                source.text = source::with_missing_axes(source.text).value_or(source.text);
            });
        case ErrorKind::PasteErrors:
            return edit(tr("Repair"), [](Source& source) { source.text = source::without_paste_errors(source.text); });
        case ErrorKind::MissingHeader:
            return edit(tr("Add its folder…"), [header = wording::text(error.values()[1])](Source& source) {
                const QString folder = QFileDialog::getExistingDirectory(QApplication::activeWindow(),
                                                                         tr("The folder that holds %1").arg(header));
                if (!folder.isEmpty()) files::add_include_folder(source, folder);
            });
        default: return {};
        }
    }

    void add_draft_error(const Error& error) {
        constexpr std::size_t most_listed = 5;
        const std::map<int, QString> lines = wording::errors_by_line(error, models_.scenario.draft().name);
        Notice notice{
            "error", error_sign + (lines.empty() ? tr("This cannot run") : tr("The kernel does not compile")), {}};
        QStringList body;
        notice.actions = remedies_for(error);
        if (error.kind() == ErrorKind::MissingAxis || error.kind() == ErrorKind::MissingHeader)
            body << wording::describe(error).section('\n', 0, 0);
        for (const auto& [line, message] : lines)
            if (static_cast<std::size_t>(body.size()) < most_listed)
                body << tr("Line %1: %2").arg(QString::number(line), message);
        notice.body = lines.empty() ? wording::describe(error).left(1500) : body.join('\n');
        if (!lines.empty())
            notice.show = [models = models_, line = lines.begin()->first] { models.selection.request_line(line); };
        all_.push_back(std::move(notice));
    }

    void add_assumption() {
        const std::optional<SizeAssumption>& assumption = models_.review.assumption();
        if (!assumption || models_.review.awkward()) return;
        all_.push_back({"heading",
                        tr("What the kernel assumes"),
                        wording::describe(*assumption),
                        {},
                        {{tr("Show a size that fails"), [&review = models_.review] { review.try_awkward_sizes(); }}}});
    }

    void add_awkward(const Outcome& outcome) {
        const std::optional<AwkwardSizes>& awkward = models_.review.awkward();
        if (!awkward) return;
        const bool passed = awkward->tried != 0 && !awkward->smallest_failure && outcome.findings.empty();
        all_.push_back({passed ? "good" : "warning", (passed ? good_sign : warning_sign) + tr("Awkward sizes"),
                        wording::describe(*awkward, outcome)});
        if (awkward->smallest_failure)
            all_.back().actions.push_back(
                {tr("Back to the earlier size"), [&review = models_.review] { review.leave_awkward_size(); }});
    }

    void add_causes(const Outcome& outcome) {
        for (const Cause& cause : models_.review.causes()) {
            all_.push_back({"cause", tr("Why"), wording::describe(cause, outcome.scenario)});
            if (cause.line != 0)
                all_.back().show = [models = models_, line = cause.line,
                                    finding = outcome.findings[cause.findings.front()]] {
                    reveal(models, finding);
                    models.selection.request_line(line);
                };
            if (cause.remedy)
                all_.back().actions.push_back(
                    {wording::describe_remedy(cause, outcome.scenario), [models = models_, remedy = *cause.remedy] {
                         // If a run is in progress, a newer edit has made this remedy out of date.
                         if (!models.run.busy()) models.scenario.change([&](Scenario& scenario) { scenario = remedy; });
                     }});
        }
    }

    void add_findings(const Outcome& outcome) {
        const std::vector<Cause>& causes = models_.review.causes();
        const std::optional<std::size_t> first = first_to_fix(outcome.findings, causes);
        if (!first) return;
        const std::vector<std::size_t> consequences = consequences_of(*first, causes);
        add_launch_finding(outcome, outcome.findings[*first]);
        for (const std::size_t index : consequences) {
            add_launch_finding(outcome, outcome.findings[index]);
            Notice& folded = all_.back();
            folded.title = tr("%1 (same cause)").arg(folded.title);
            folded.is_folded = true;
        }
        for (std::size_t index = 0; index < outcome.findings.size(); ++index)
            if (index != first && std::ranges::count(consequences, index) == 0)
                add_launch_finding(outcome, outcome.findings[index]);
    }

    void add_launch_finding(const Outcome& outcome, const Finding& finding) {
        QString body = wording::describe(finding, outcome.scenario.launch);
        if (outcome.rests_on_guess(finding)) body += ' ' + tr("This finding depends on a size that gridlens guessed.");
        add_finding(finding.severity(), wording::headline(finding), finding.where(), body);
        all_.back().show = [models = models_, finding] { reveal(models, finding); };
        if (outcome.trace && finding.example().thread && models_.presentation.view() != MainView::Steps)
            all_.back().actions.push_back(
                {tr("Watch it happen"), [&stepping = models_.stepping, finding] { stepping.reveal(finding); }, false});
    }

    void add_comparison(const Outcome& outcome) {
        if (const std::optional<Error>& error = models_.review.why_not_compared())
            all_.push_back({"warning",
                            warning_sign + (outcome.scenario.reference ? tr("Not compared") : tr("Not all checks ran")),
                            wording::describe(*error).left(600)});
        for (const Difference& difference : models_.review.differences()) {
            const ElementSpan differing = difference.differing.touched;
            QString body;
            models_.run.read_trace([&] { body = wording::describe(difference, outcome); });
            if (differing.count == 0) {
                all_.push_back({"good", good_sign + tr("Results match"), body});
                continue;
            }
            all_.push_back({"error", error_sign + tr("Results differ"), body,
                            [models = models_, first = ElementRef{difference.buffer, differing.first}] {
                                models.view.change([](View& view) { view.highlights_differences = true; });
                                models.selection.select({});
                                models.view.reveal({first});
                            }});
        }
    }

    NoticeModels models_;
    std::vector<Notice> all_;
};

}  // namespace

std::vector<Notice> collect_notices(const NoticeModels& models) { return Notices(models).collect(false); }

std::vector<Notice> collect_findings(const NoticeModels& models) { return Notices(models).collect(true); }

}  // namespace gridlens::ui
