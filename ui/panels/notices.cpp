#include "ui/panels/notices.h"

#include <QApplication>
#include <QDateTime>
#include <QFileDialog>
#include <QFileInfo>
#include <QLocale>

#include "gpu/record/recorder.h"
#include "gpu/source/device_code.h"
#include "gpu/source/slips.h"
#include "ui/files/source_file.h"
#include "ui/files/text_encoding.h"
#include "ui/panels/toolkit_offer.h"
#include "ui/wording/causes.h"
#include "ui/wording/errors.h"
#include "ui/wording/findings.h"
#include "ui/wording/program.h"
#include "ui/wording/quantities.h"
#include "ui/wording/whole_file.h"
#include "ui/workspace/document.h"
#include "ui/workspace/inspection.h"
#include "ui/workspace/program.h"
#include "ui/workspace/review.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {
namespace {

const QString error_sign = QStringLiteral("✕ ");
const QString warning_sign = QStringLiteral("▲ ");
const QString good_sign = QStringLiteral("✓ ");

/// Its actions outlive it, so they capture the workspace's parts and never `this`.
class Notices {
    Q_DECLARE_TR_FUNCTIONS(Notices)

public:
    explicit Notices(Workspace& workspace) : workspace_(workspace), review_(workspace.review()) {}

    std::vector<Notice> collect() {
        add_document();
        add_program();
        if (workspace_.draft_error()) {
            add_draft_error(*workspace_.draft_error());
        } else if (const Outcome* outcome = workspace_.outcome()) {
            add_awkward();
            add_causes(*outcome);
            if (outcome->trace) add_findings(*outcome);
            add_comparison(*outcome);
        }
        add_host_findings(Severity::Warning);
        if (workspace_.outcome() != nullptr && !workspace_.draft_error()) add_host_code(*workspace_.outcome());
        return std::move(all_);
    }

private:
    void add_document() {
        Document& document = workspace_.document();
        if (document.has_conflict())
            all_.push_back({"warning",
                            warning_sign + tr("The file has changed on disk"),
                            tr("It was not reloaded, so that nothing here is lost."),
                            {},
                            {{tr("Reload"), [&document] { document.reload(); }},
                             {tr("Keep mine"), [&document] { document.keep_edits(); }}}});
        if (const QString undecoded = wording::describe_undecoded(workspace_.draft()); !undecoded.isEmpty())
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
        Document& document = workspace_.document();
        for (const char* name :
             std::span(files::offered_encodings).first(document.is_source_file() ? Notice::most_actions : 0))
            choices.push_back({name, [&document, name] { document.choose_encoding(name); }});
        return choices;
    }

    void add_program() {
        Program& program = workspace_.program();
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
        if (const record::Step* step = program.chosen() ? &transcript->steps[*program.chosen()] : nullptr;
            step != nullptr && step->report && !step->scenario)
            add_unkept(*step->report);
    }

    void add_host_findings(Severity severity) {
        const auto& transcript = workspace_.program().transcript();
        if (!transcript || workspace_.program().is_stale()) return;
        // Each card is a widget. The list of steps marks the rest.
        constexpr std::size_t most_cards = 24;
        for (const record::HostFinding& finding : transcript->findings) {
            if (finding.severity() != severity || all_.size() >= most_cards) continue;
            add_finding(severity, wording::headline(finding), finding.where, wording::describe(finding));
            all_.back().show = [&workspace = workspace_, finding] {
                if (finding.step) workspace.program().choose(*finding.step);
                if (finding.where.file == workspace.draft().name) Q_EMIT workspace.line_requested(finding.where.line);
            };
        }
    }

    void add_unkept(const record::LaunchReport& report) {
        QStringList lines{tr("Its data did not fit the %1 that are kept, so the canvas shows another launch.")
                              .arg(wording::bytes(record::usual_data_budget))};
        for (const Finding& finding : report.outcome.findings)
            lines << wording::describe(finding, report.outcome.scenario.launch);
        if (report.outcome.findings.empty()) lines << tr("It had no findings.");
        all_.push_back({"heading", tr("This launch cannot be opened"), lines.join('\n')});
    }

    void add_finding(Severity severity, const QString& headline, const SourceLine& where, const QString& body) {
        const bool is_error = severity == Severity::Error;
        const QString title = (is_error ? error_sign : warning_sign) + headline;
        all_.push_back({is_error ? "error" : "warning",
                        where.line != 0 ? tr("%1, line %2").arg(title, QString::number(where.line)) : title, body});
    }

    void add_host_code(const Outcome& outcome) {
        const Source& source = outcome.scenario.source;
        if (const std::optional<Error> error = wording::host_error(outcome))
            all_.push_back({"warning",
                            warning_sign + tr("Host code"),
                            wording::describe_host_error(*error, source),
                            {},
                            remedies_for(*error)});
        const auto& transcript = workspace_.program().transcript();
        QStringList lines;
        if (!transcript || workspace_.program().is_stale())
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
        const auto edit = [&workspace = workspace_](const QString& text, const auto& change) {
            return std::vector<Notice::Action>{{text, [&workspace, change] {
                                                    Source source = workspace.draft();
                                                    change(source);
                                                    workspace.edit_source(std::move(source));
                                                }}};
        };
        switch (error.problem()) {
        case Problem::NoCompiler:
            return {{tr("Fetch the compiler"), [&workspace = workspace_] { fetch_toolkit(workspace); }}};
        case Problem::MissingAxis:
            return edit(tr("Add .x"), [](Source& source) {
                source.text = source::with_missing_axes(source.text).value_or(source.text);
            });
        case Problem::Slips:
            return edit(tr("Repair"), [](Source& source) { source.text = source::without_slips(source.text); });
        case Problem::MissingHeader:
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
        const std::map<int, QString> lines = wording::errors_by_line(error, workspace_.draft().name);
        Notice notice{
            "error", error_sign + (lines.empty() ? tr("This cannot run") : tr("The kernel does not compile")), {}};
        QStringList body;
        notice.actions = remedies_for(error);
        if (error.problem() == Problem::MissingAxis || error.problem() == Problem::MissingHeader)
            body << wording::describe(error).section('\n', 0, 0);
        for (const auto& [line, message] : lines)
            if (static_cast<std::size_t>(body.size()) < most_listed)
                body << tr("Line %1: %2").arg(QString::number(line), message);
        notice.body = lines.empty() ? wording::describe(error).left(1500) : body.join('\n');
        if (!lines.empty())
            notice.show = [&workspace = workspace_, line = lines.begin()->first] {
                Q_EMIT workspace.line_requested(line);
            };
        all_.push_back(std::move(notice));
    }

    void add_awkward() {
        const std::optional<AwkwardSizes>& awkward = review_.awkward();
        if (!awkward) return;
        const bool passed = awkward->tried != 0 && !awkward->smallest_failure;
        all_.push_back({passed ? "good" : "warning", (passed ? good_sign : warning_sign) + tr("Awkward sizes"),
                        wording::describe(*awkward)});
        if (awkward->smallest_failure)
            all_.back().actions.push_back(
                {tr("Back to the earlier size"), [&review = review_] { review.leave_awkward_size(); }});
    }

    void add_causes(const Outcome& outcome) {
        for (const Cause& cause : review_.causes()) {
            all_.push_back({"cause", tr("Why"), wording::describe(cause, outcome.scenario)});
            if (cause.line != 0)
                all_.back().show = [&workspace = workspace_, finding = outcome.findings[cause.findings.front()]] {
                    workspace.inspection().reveal(finding);
                };
            if (cause.remedy)
                all_.back().actions.push_back({wording::describe_remedy(cause, outcome.scenario),
                                               [&workspace = workspace_, remedy = *cause.remedy] {
                                                   // A newer edit has made this one out of date.
                                                   if (!workspace.busy())
                                                       workspace.change_scenario(
                                                           [&](Scenario& scenario) { scenario = remedy; });
                                               }});
        }
    }

    void add_findings(const Outcome& outcome) {
        for (const Finding& finding : outcome.findings) {
            QString body = wording::describe(finding, outcome.scenario.launch);
            if (outcome.rests_on_guess(finding)) body += ' ' + tr("This rests on a guessed size.");
            add_finding(finding.severity(), wording::headline(finding), finding.where(), body);
            all_.back().show = [&workspace = workspace_, finding] { workspace.inspection().reveal(finding); };
        }
    }

    void add_comparison(const Outcome& outcome) {
        if (const std::optional<Error>& error = review_.why_not_compared())
            all_.push_back({"warning",
                            warning_sign + (outcome.scenario.reference ? tr("Not compared") : tr("Not all checks ran")),
                            wording::describe(*error).left(600)});
        for (const Difference& difference : review_.differences()) {
            const ElementSpan differing = difference.differing.touched;
            QString body;
            workspace_.read_trace([&] { body = wording::describe(difference, outcome); });
            if (differing.count == 0) {
                all_.push_back({"good", good_sign + tr("As the reference"), body});
                continue;
            }
            all_.push_back({"error", error_sign + tr("Not as the reference"), body,
                            [&workspace = workspace_, first = ElementRef{difference.buffer, differing.first}] {
                                workspace.change_view([](View& view) { view.lights_differences = true; });
                                workspace.select({});
                                workspace.reveal({first});
                            }});
        }
    }

    Workspace& workspace_;
    Review& review_;
    std::vector<Notice> all_;
};

}  // namespace

std::vector<Notice> collect_notices(Workspace& workspace) { return Notices(workspace).collect(); }

}  // namespace gridlens::ui
