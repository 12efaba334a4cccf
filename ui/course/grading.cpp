#include "ui/course/grading.h"

#include <QCoreApplication>
#include <atomic>
#include <future>

#include "gpu/platform/system.h"
#include "gpu/run/runner.h"
#include "ui/course/submissions.h"
#include "ui/files/source_file.h"
#include "ui/files/text_encoding.h"
#include "ui/reports/csv.h"
#include "ui/reports/report_json.h"
#include "ui/wording/quantities.h"
#include "ui/wording/verdicts.h"

namespace gridlens::course {
namespace {

struct Grading {
    Q_DECLARE_TR_FUNCTIONS(Grading)
};

/// An answer gets no folder, so it can include neither the solution nor a classmate's file.
Grade judge_submission(Judge& judge, const Exercise& exercise, const Submission& submission,
                       const std::string& encoding, const std::stop_token& stop) {
    Grade grade{submission.name, {Verdict::Skipped}, submission.why_skipped};
    if (!submission.why_skipped.isEmpty()) return grade;
    grade.verdict = {
        submission.is_machines_fault ? Verdict::NotGraded : Verdict::CannotRun, 0, {}, submission.why_unread};
    try {
        Source answer = exercise.start.source;
        answer.name = QFileInfo(submission.name).fileName().toStdString();
        if (!submission.why_unread) {
            answer.text = files::to_source_text(submission.contents, submission.name, encoding);
            grade.answer = std::move(answer);
        }
    } catch (const Error& error) {
        grade.verdict.error = error;
    }
    if (grade.answer) grade.verdict = judge.judge(*grade.answer, stop);
    grade.message = wording::describe(grade.verdict);
    return grade;
}

/// What two answers with the same mistake have in common. It leaves out lines, which depend on the student's layout,
/// and values, which depend on the answer's own random data.
auto symptom_of(const Verdict& verdict) {
    const std::optional<Finding>& finding = verdict.finding;
    const ElementSpan wrong = verdict.result && !finding ? verdict.result->wrong() : ElementSpan{};
    const auto inputs = verdict.result && !finding ? verdict.result->difference.first_inputs : std::nullopt;
    const auto* fault = finding ? std::get_if<Fault>(&finding->detail) : nullptr;
    return std::tuple(verdict.kind, verdict.passed_cases,
                      verdict.error ? std::optional(verdict.error->kind()) : std::nullopt,
                      finding ? std::optional(finding->kind()) : std::nullopt, fault != nullptr ? fault->threads : 0,
                      wrong.count, wrong.first, inputs);
}

}  // namespace

std::vector<Grade> grade(const Exercise& exercise, const std::vector<std::string>& paths,
                         const PictureMaker& make_picture, const GradingOptions& options, const std::stop_token& stop) {
    files::decode_text(
        {}, options.encoding);  // An unknown encoding is the teacher's mistake, so it throws before any grading.
    const std::vector<Submission> submissions = find_submissions(paths, options.encoding);
    std::vector<Grade> grades(submissions.size());
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> done = 0;
    const auto work = [&] {
        Runner runner(EngineChoice::Cpu, make_picture);
        runner.target().set({default_architecture});
        Judge judge(runner, exercise.start, exercise.goal);
        for (std::size_t index = next++; index < grades.size(); index = next++) {
            grades[index] = judge_submission(judge, exercise, submissions[index], options.encoding, stop);
            if (options.on_progress) options.on_progress(++done, grades.size());
        }
    };
    // Most of the time goes into compiling, and each compiler uses one core.
    constexpr std::size_t most_workers = 8;
    std::vector<std::future<void>> workers(
        std::min({grades.size(), std::size_t{platform::available_cores()}, most_workers}));
    for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
    for (std::future<void>& worker : workers) worker.get();
    return grades;
}

std::vector<std::vector<std::size_t>> common_mistakes(const std::vector<Grade>& grades) {
    std::vector<std::vector<std::size_t>> groups;
    for (std::size_t index = 0; index < grades.size(); ++index) {
        if (!grades[index].has_failed()) continue;
        const auto alike = std::ranges::find(groups, symptom_of(grades[index].verdict), [&](const auto& group) {
            return symptom_of(grades[group.front()].verdict);
        });
        (alike != groups.end() ? *alike : groups.emplace_back()).push_back(index);
    }
    std::ranges::stable_sort(groups, std::greater(), &std::vector<std::size_t>::size);
    return groups;
}

QStringList short_names(const std::vector<Grade>& grades) {
    QString common = grades.empty() ? QString() : grades.front().file;
    for (const Grade& each : grades)
        common.truncate(std::ranges::mismatch(std::as_const(common), each.file).in1 - common.cbegin());
    QStringList names;
    for (const Grade& each : grades) names << each.file.mid(common.lastIndexOf('/') + 1);
    return names;
}

QString sign_of(Verdict::Kind kind) {
    return QString::fromUtf8(kind == Verdict::Passed      ? "✓"
                             : kind == Verdict::Skipped   ? "–"
                             : kind == Verdict::NotGraded ? "?"
                                                          : "✕");
}

QString summarise(const std::vector<Grade>& grades) {
    const auto count = [&](Verdict::Kind kind) {
        return std::ranges::count(grades, kind, [](const Grade& each) { return each.verdict.kind; });
    };
    QStringList totals{Grading::tr("%1 of %2 pass.")
                           .arg(count(Verdict::Passed))
                           .arg(std::ssize(grades) - count(Verdict::Skipped) - count(Verdict::NotGraded))};
    if (count(Verdict::Skipped) != 0) totals << Grading::tr("Skipped: %1.").arg(count(Verdict::Skipped));
    if (count(Verdict::NotGraded) != 0) totals << Grading::tr("Not graded: %1.").arg(count(Verdict::NotGraded));
    return totals.join(' ');
}

std::string grades_as_json(const Exercise& exercise, const std::vector<Grade>& grades) {
    reports::ReportJson json{{"format", reports::report_format},
                             {"exercise", wording::in_language(exercise.title).toStdString()},
                             {"cases", exercise.goal.cases.size()},
                             {"submissions", reports::ReportJson::array()}};
    for (const Grade& each : grades)
        json["submissions"].push_back(
            {{"file", each.file.toStdString()},
             {"passed", each.verdict.kind == Verdict::Passed},
             {"verdict", wording::name_of(each.verdict.kind)},
             {"cases_passed", each.verdict.passed_cases},
             {"failing_case", !each.verdict.failing || exercise.goal.cases[each.verdict.passed_cases].empty()
                                  ? reports::ReportJson()
                                  : reports::ReportJson(exercise.goal.cases[each.verdict.passed_cases])},
             {"message", each.message.toStdString()}});
    return reports::dump(json) + '\n';
}

QString grades_as_csv(const Exercise& exercise, const std::vector<Grade>& grades) {
    QString rows = QStringLiteral("file,passed,verdict,cases_passed,cases,message\n");
    for (const Grade& each : grades)
        rows += QStringList{reports::csv_text(each.file),
                            each.verdict.kind == Verdict::Passed ? "1" : "0",
                            wording::text(std::string(wording::name_of(each.verdict.kind))),
                            QString::number(each.verdict.passed_cases),
                            QString::number(exercise.goal.cases.size()),
                            reports::csv_text(each.message)}
                    .join(',') +
                '\n';
    return rows;
}

QString grades_as_text(const std::vector<Grade>& grades) {
    QString rows;
    for (const Grade& each : grades)
        rows += QStringLiteral("%1 %2: %3\n").arg(sign_of(each.verdict.kind), each.file, each.message);
    return rows + summarise(grades) + '\n';
}

}  // namespace gridlens::course
