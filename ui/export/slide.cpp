#include "ui/export/slide.h"

#include <QCoreApplication>

#include "ui/session/session.h"
#include "ui/views/common/notices.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {
namespace {

struct SlideWords {
    Q_DECLARE_TR_FUNCTIONS(SlideWords)
};

QString first_lines_of(const std::string& output) {
    constexpr qsizetype most_lines = 12, most_characters = 1000;
    const QString whole = wording::text(output).trimmed();
    const QString start = whole.section('\n', 0, most_lines - 1).left(most_characters);
    return start == whole ? whole : start + QStringLiteral("\n…");
}

}  // namespace

Slide slide_of(Session& session) {
    constexpr std::size_t most_notes = 5;
    Slide slide{.code = wording::text(session.scenario.draft().text)};
    const auto [first, last] = session.selection.marked_lines();
    for (int line = first; line != 0 && line <= std::min<qsizetype>(last, slide.code.size()); ++line)
        slide.marked_lines.insert(line);
    if (const Outcome* outcome = session.run.outcome(); outcome != nullptr && !session.scenario.draft_error())
        for (const Finding& finding : outcome->findings)
            if (finding.where().line != 0 && finding.where().file == session.scenario.draft().name)
                slide.marked_lines.insert(finding.where().line);
    if (const std::optional<StageScene> scene = session.stepping.scene();
        scene && session.presentation.view() == MainView::Steps)
        slide.focus_line = steps::label_of(scene->recording.run, scene->step).first_line;
    else if (!slide.marked_lines.empty())
        slide.focus_line = *slide.marked_lines.begin();

    const Trace* trace = session.run.trace();
    if (const auto& transcript = session.program.transcript())
        slide.notes.push_back({SlideWords::tr("The program prints"), transcript->output.empty()
                                                                         ? SlideWords::tr("(nothing)")
                                                                         : first_lines_of(transcript->output)});
    else if (trace != nullptr && !trace->printed.empty())
        slide.notes.push_back({SlideWords::tr("The kernel prints"), first_lines_of(trace->printed_text())});
    for (const Notice& notice :
         collect_findings({session.scenario, session.run, session.selection, session.view, session.inspection,
                           session.review, session.document, session.program, session.presentation, session.stepping}))
        if (!notice.is_folded && slide.notes.size() < most_notes)
            slide.notes.push_back(
                {notice.title, notice.body,
                 notice.role == std::string_view("error") || notice.role == std::string_view("warning")});
    return slide;
}

}  // namespace gridlens::ui
