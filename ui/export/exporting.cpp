#include "ui/export/exporting.h"

#include <QCoreApplication>
#include <algorithm>

#include "ui/export/gif_writer.h"
#include "ui/export/pdf_handout.h"
#include "ui/export/svg.h"
#include "ui/export/view_drawings.h"
#include "ui/export/waiting.h"
#include "ui/export/web_page.h"
#include "ui/files/picture_file.h"
#include "ui/files/whole_file.h"
#include "ui/paint/code_listing.h"
#include "ui/session/facts.h"
#include "ui/session/session.h"
#include "ui/wording/steps.h"

namespace gridlens::ui {
namespace {

struct ExportNotes {
    Q_DECLARE_TR_FUNCTIONS(ExportNotes)
};

constexpr int most_gif_megapixels = 8;
constexpr std::size_t most_frames = 64, most_lesson_steps = 100;
/// For all the figures of a page. With its words and code, it then stays under 5 MB.
constexpr qsizetype most_figure_bytes = 4'000'000;

QString cropping_note(std::size_t kept, std::size_t all) {
    return ExportNotes::tr(
               "Only %1 of the %2 steps fit: the first ones and the last. To get them all, use smaller data, or step "
               "by barrier.")
        .arg(kept)
        .arg(all);
}

/// The steps from `first` on. If they are too many, those before the last one are left out.
std::vector<WebPage::Frame> frames_of(const Session& session, WebPage& page, std::size_t first, qsizetype bytes,
                                      QStringList& notes) {
    const Stepping& stepping = session.stepping;
    const auto frame_at = [&](std::size_t step) {
        return page.make_frame(
            draw_step(session, step),
            steps::lines_of(stepping.recording()->run, stepping.steps()[step], session.scenario.draft().name));
    };
    const std::size_t last = stepping.steps().size() - 1;
    std::vector<WebPage::Frame> frames{frame_at(last)};
    bytes -= frames.back().svg.size();
    for (std::size_t step = first; step < last && frames.size() < most_frames; ++step) {
        WebPage::Frame frame = frame_at(step);
        bytes -= frame.svg.size();
        if (bytes < 0) break;
        frames.insert(frames.end() - 1, std::move(frame));
    }
    if (frames.size() <= last - first) notes << cropping_note(frames.size(), last - first + 1);
    return frames;
}

QByteArray steps_as_gif(const Session& session, const Slide& slide, const ExportOptions& options, QStringList& notes) {
    using namespace std::chrono_literals;
    constexpr int listed_lines = 28;
    const std::size_t all = session.stepping.steps().size();
    const std::size_t kept = std::min(all, most_frames);
    const double scale = options.scale.value_or(1);
    const CodeListing code(slide.code, slide.focus_line, listed_lines);
    require_exportable(draw_step(session, 0, &code).size, scale, most_gif_megapixels);
    GifWriter gif;
    for (std::size_t frame = 0; frame < kept; ++frame) {
        report_progress(options, static_cast<double>(frame) / static_cast<double>(kept));
        const bool is_last = frame + 1 == kept;
        gif.add(to_image(draw_step(session, is_last ? all - 1 : frame, &code), scale), is_last     ? 3000ms
                                                                                       : kept > 20 ? 500ms
                                                                                                   : 1400ms);
    }
    if (kept < all) notes << cropping_note(kept, all);
    return gif.finish();
}

void require_a_picture(const Session& session) {
    for (const std::optional<Error>* error : {&session.scenario.draft_error(), &session.run.failure()})
        if (*error) throw Error(**error);
    if (session.presentation.view() != MainView::Steps || session.stepping.recording() != nullptr) return;
    throw session.stepping.failure().value_or(Error(ErrorKind::NothingRecorded));
}

bool is_a_built_in_program(const Source& source) {
    return std::ranges::any_of(course::built_in_lessons(), [&](const QString& path) {
        return std::ranges::any_of(std::get<course::Lesson>(course::read_any(path)).steps,
                                   [&](const course::LessonStep& step) { return step.scenario.source == source; });
    });
}

/// Shows the step in the session, and fills in its words.
Slide show_slide(Session& session, const course::Lesson& lesson, std::size_t index, const ExportOptions& options,
                 QStringList& notes) {
    const course::LessonStep& step = lesson.steps[index];
    const bool may_run = step.runs_program && (options.runs_programs || is_a_built_in_program(step.scenario.source));
    if (step.runs_program && !may_run)
        notes << ExportNotes::tr(
            "The lesson's programs were not run, so their output is missing. If you trust them, allow them to run, "
            "which on the command line is --run-programs.");
    session.step_display.show(step, wording::in_language(lesson.title), may_run);
    const QString text = wording::in_language(step.text);
    const QString question = wording::in_language(step.question);
    const QString summary = index + 1 == lesson.steps.size() ? wording::in_language(lesson.summary) : QString();
    wait_for(session, {.review = step.lesson_view.panel == "results", .facts = facts_in(text + question + summary)},
             options, static_cast<double>(index) / static_cast<double>(lesson.steps.size()));
    Slide slide = slide_of(session);
    if (step.lesson_view.hides_results) slide.notes.clear();
    slide.text = with_facts(session, text);
    slide.question = with_facts(session, question);
    slide.summary = with_facts(session, summary);
    return slide;
}

bool quotes_times(const course::LessonStep& step) {
    return !step.lesson_view.hides_results &&
           std::ranges::any_of(facts_in(wording::in_language(step.text)),
                               [](const QString& name) { return name.endsWith(u"_time") || name == u"transfer"; });
}

}  // namespace

ExportForm export_form_of(const QString& path) {
    if (files::has_suffix(path, {"svg"})) return ExportForm::Svg;
    if (files::has_suffix(path, {"png"})) return ExportForm::Png;
    if (files::has_suffix(path, {"pdf"})) return ExportForm::Pdf;
    if (files::has_suffix(path, {"gif"})) return ExportForm::Gif;
    if (files::has_suffix(path, {"html", "htm"})) return ExportForm::Html;
    throw Error(ErrorKind::UnknownExportForm, {path.toStdString()});
}

QStringList export_view(Session& session, const QString& path, const ExportOptions& options) {
    const ExportForm form = export_form_of(path);
    if (form == ExportForm::Gif || form == ExportForm::Html) session.presentation.show_view(MainView::Steps);
    const bool is_stepping = session.presentation.view() == MainView::Steps;
    session.stepping.set_playing(false);
    session.selection.hover({});
    wait_for(session, {.review = !is_stepping || form == ExportForm::Html, .times = !is_stepping}, options, 0);
    require_a_picture(session);
    QStringList notes;
    if (is_stepping) notes << wording::describe_ending(session.stepping.recording()->run);
    notes.removeAll(QString());
    const QString title = session.scenario.title();
    if (form == ExportForm::Gif) {
        files::write_file(path, steps_as_gif(session, slide_of(session), options, notes));
    } else if (form == ExportForm::Html) {
        WebPage page(title);
        const std::vector<WebPage::Frame> frames = frames_of(session, page, 0, most_figure_bytes, notes);
        Slide slide = slide_of(session);
        for (const QString& note : notes) slide.notes.push_back({{}, note});
        page.add(slide, frames);
        files::write_file(path, page.finish());
    } else {
        const double scale = options.scale.value_or(2);
        const Drawing drawing = draw_view(session, true);
        require_exportable(drawing.size, scale);
        if (form == ExportForm::Png) files::write_png(to_image(drawing, scale), path);
        if (form == ExportForm::Pdf) files::write_file(path, to_pdf(drawing, scale, title));
        if (form == ExportForm::Svg)
            files::write_file(path, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + to_svg(drawing, {scale}) + '\n');
    }
    return notes;
}

bool has_foreign_programs(const course::Lesson& lesson) {
    return std::ranges::any_of(lesson.steps, [](const course::LessonStep& step) {
        return step.runs_program && !is_a_built_in_program(step.scenario.source);
    });
}

QStringList export_lesson(Session& session, const course::Lesson& lesson, const QString& path,
                          const ExportOptions& options) {
    const ExportForm form = export_form_of(path);
    if (form != ExportForm::Html && form != ExportForm::Pdf)
        throw Error(ErrorKind::NotForLessons, {path.toStdString()});
    const std::size_t count = lesson.steps.size();
    if (count > most_lesson_steps)
        throw Error(ErrorKind::LessonTooLong, {std::to_string(count), std::to_string(most_lesson_steps)});
    const QString title = wording::in_language(lesson.title);
    WebPage deck(title);
    std::optional<PdfHandout> handout;
    if (form == ExportForm::Pdf) handout.emplace(title);
    QStringList notes;
    QString asked;
    qsizetype bytes_left = most_figure_bytes;
    for (std::size_t index = 0; index < count; ++index) {
        Slide slide = show_slide(session, lesson, index, options, notes);
        slide.asked = std::exchange(asked, slide.question);
        const bool has_steps =
            session.presentation.view() == MainView::Steps && session.stepping.recording() != nullptr;
        if (handout) {
            // On paper, the kernel's last step tells the most.
            handout->add(slide,
                         has_steps ? draw_step(session, session.stepping.steps().size() - 1)
                                   : draw_view(session, quotes_times(lesson.steps[index])),
                         index + 1 == count);
            continue;
        }
        QStringList cropping;
        const std::vector<WebPage::Frame> frames =
            has_steps ? frames_of(session, deck, session.stepping.step(),
                                  bytes_left / static_cast<qsizetype>(count - index), cropping)
                      : std::vector{
                            deck.make_frame(draw_view(session, quotes_times(lesson.steps[index])), slide.marked_lines)};
        for (const WebPage::Frame& frame : frames) bytes_left -= frame.svg.size();
        for (const QString& note : cropping) slide.notes.push_back({{}, note});
        notes << cropping;
        deck.add(slide, frames);
    }
    files::write_file(path, handout ? handout->finish() : deck.finish());
    notes.removeDuplicates();
    return notes;
}

}  // namespace gridlens::ui
