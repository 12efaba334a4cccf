// The pages of feedback that `export_feedback` writes.
#include <QCoreApplication>
#include <QDir>
#include <QPainter>
#include <QRegularExpression>
#include <QSet>

#include "gpu/run/runner.h"
#include "ui/course/grading.h"
#include "ui/export/view_drawings.h"
#include "ui/export/waiting.h"
#include "ui/export/web_page.h"
#include "ui/files/whole_file.h"
#include "ui/paint/colours.h"
#include "ui/paint/comparison_figure.h"
#include "ui/paint/default_picture.h"
#include "ui/session/session.h"
#include "ui/wording/verdicts.h"

namespace gridlens::ui {
namespace {

struct FeedbackWords {
    Q_DECLARE_TR_FUNCTIONS(FeedbackWords)
};

/// Grading again may replace an earlier page, but never a file that someone else wrote.
bool is_foreign(const QString& path) {
    QFile file(path);
    return file.exists() && !(file.open(QIODevice::ReadOnly) && file.read(200).contains(R"(content="gridlens")"));
}

/// A name from a zip file can hold anything, so only letters and digits are kept, and the page always lands in the
/// folder.
QString page_path(const QDir& folder, const QString& student, QSet<QString>& taken) {
    static const QRegularExpression other(R"([^\p{L}\p{N}]+)");
    constexpr qsizetype longest = 60;
    const QString stem = student.split(other, Qt::SkipEmptyParts).join('-').right(longest);
    const auto path_of = [&](const QString& name) { return folder.filePath(name + QStringLiteral(".html")); };
    QString name = stem;
    for (int copy = 2; name.isEmpty() || taken.contains(name.toLower()) || is_foreign(path_of(name)); ++copy)
        name = stem + '_' + QString::number(copy);
    taken << name.toLower();
    return path_of(name);
}

Drawing draw_comparison(const ResultComparison& result) {
    constexpr QSize size(900, 330);
    return {size, [&result, size](QPainter& painter, double /*scale*/) {
                QFont font;
                font.setPixelSize(14);
                painter.fillRect(QRect({}, size), Colours::current().panel);
                comparison_figure(result, QRectF({}, size).adjusted(4, 8, -4, -8), font).paint(painter, font);
            }};
}

QByteArray feedback_page(Session& session, const course::Exercise& exercise, const course::Grade& grade,
                         const QString& student, const ExportOptions& options, double share_done) {
    const Verdict& verdict = grade.verdict;
    WebPage page(FeedbackWords::tr("%1: feedback for %2").arg(wording::in_language(exercise.title), student));
    Slide slide;
    std::vector<WebPage::Frame> frames;
    // An answer that could not be run might hang the compiler again, so it gets no picture.
    if (verdict.failing || verdict.kind == Verdict::Passed) {
        course::LessonStep step{verdict.failing.value_or(exercise.start), {.shows_picture = true}, {}, {}};
        step.scenario.source = *grade.answer;
        step.scenario.reference.reset();
        if (verdict.kind == Verdict::TooManySectors || verdict.kind == Verdict::TooManyWavefronts)
            step.lesson_view.page = "warp";
        if (verdict.finding) {
            step.lesson_view.buffer = verdict.finding->buffer();
            step.lesson_view.reads = verdict.finding->direction() == Direction::Reads;
        }
        session.step_display.show(step, student, false);
        wait_for(session, {.review = grade.has_failed()}, options, share_done);
        slide = slide_of(session);
        if (verdict.result) frames.push_back(page.make_frame(draw_comparison(*verdict.result), slide.marked_lines));
        if (verdict.kind != Verdict::WrongResult)
            frames.insert(frames.begin(), page.make_frame(draw_view(session, false), slide.marked_lines));
    } else {
        slide.code = QString::fromStdString(grade.answer.value_or(Source()).text);
        frames.emplace_back();
    }
    slide.text = wording::in_language(exercise.task);
    slide.verdict = course::sign_of(verdict.kind) + ' ' + grade.message;
    if (verdict.result) slide.verdict += '\n' + wording::describe(*verdict.result).join('\n');
    page.add(slide, frames);
    return page.finish();
}

}  // namespace

QStringList export_feedback(const course::Exercise& exercise, const std::vector<course::Grade>& grades,
                            const QString& folder, const ExportOptions& options) {
    if (!QDir().mkpath(folder))
        throw Error(ErrorKind::FileUnwritable, {folder.toStdString(), qt_error_string().toStdString()});
    // Answers are not trusted, so they run as in grading: on the CPU engine, and with a small budget.
    Session session(std::make_unique<Runner>(EngineChoice::Cpu, draw_default_picture), judging_options());
    const QStringList students = course::short_names(grades);
    QSet<QString> taken;
    QStringList pages;
    for (std::size_t index = 0; index < grades.size(); ++index) {
        if (!grades[index].has_failed() && grades[index].verdict.kind != Verdict::Passed) continue;
        const QString& student = students[static_cast<qsizetype>(index)];
        pages << page_path(folder, student, taken);
        files::write_file(pages.back(), feedback_page(session, exercise, grades[index], student, options,
                                                      static_cast<double>(index) / static_cast<double>(grades.size())));
    }
    return pages;
}

}  // namespace gridlens::ui
