#include "ui/files/grading.h"

#include <QCoreApplication>
#include <atomic>
#include <future>

#include "gpu/run/runner.h"
#include "ui/files/csv.h"
#include "ui/files/default_picture.h"
#include "ui/files/report_json.h"
#include "ui/files/source_file.h"
#include "ui/files/submissions.h"
#include "ui/files/text_encoding.h"
#include "ui/wording/quantities.h"
#include "ui/wording/verdicts.h"

namespace gridlens::files {
namespace {

struct Grading {
    Q_DECLARE_TR_FUNCTIONS(Grading)
};

/// An answer gets no folder, so it can include neither the solution nor a classmate's file.
Verdict judge_submission(Judge& judge, const Exercise& exercise, const Submission& submission,
                         const std::string& encoding) {
    if (!submission.why_skipped.isEmpty()) return {Verdict::Skipped};
    if (submission.why_unread)
        return {submission.is_machines_fault ? Verdict::NotGraded : Verdict::CannotRun, 0, {}, submission.why_unread};
    Source answer = exercise.start.source;
    answer.name = QFileInfo(submission.name).fileName().toStdString();
    try {
        answer.text = to_source_text(submission.contents, submission.name, encoding);
    } catch (const Error& error) {
        return {Verdict::CannotRun, 0, {}, error};
    }
    return judge.judge(answer);
}

}  // namespace

std::vector<Grade> grade(const Exercise& exercise, const std::vector<std::string>& paths, const std::string& encoding) {
    decode_text({}, encoding);  // A name that is no encoding is the teacher's mistake, and must fail no answer.
    const std::vector<Submission> submissions = find_submissions(paths, encoding);
    std::vector<Grade> grades(submissions.size());
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        Runner runner(EngineChoice::Cpu, draw_default_picture);
        runner.set_target({default_architecture});
        Judge judge(runner, exercise.start, exercise.goal);
        for (std::size_t index = next++; index < grades.size(); index = next++) {
            const Submission& submission = submissions[index];
            const Verdict verdict = judge_submission(judge, exercise, submission, encoding);
            grades[index] = {submission.name, verdict.kind, verdict.passed_cases,
                             verdict.kind == Verdict::Skipped ? submission.why_skipped : wording::describe(verdict)};
            if (verdict.failing) grades[index].failing_case = exercise.goal.cases[verdict.passed_cases];
        }
    };
    // Most of the time is the compilers', and each of those uses one core.
    constexpr std::size_t most_workers = 8;
    std::vector<std::future<void>> workers(
        std::min({grades.size(), std::size_t{emulator::CpuEngine::available_cores()}, most_workers}));
    for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
    for (std::future<void>& worker : workers) worker.get();
    return grades;
}

std::string grades_as_json(const Exercise& exercise, const std::vector<Grade>& grades) {
    ReportJson json{{"format", report_format},
                    {"exercise", wording::in_language(exercise.title).toStdString()},
                    {"cases", exercise.goal.cases.size()},
                    {"submissions", ReportJson::array()}};
    for (const Grade& each : grades)
        json["submissions"].push_back(
            {{"file", each.file.toStdString()},
             {"passed", each.kind == Verdict::Passed},
             {"verdict", wording::name_of(each.kind)},
             {"cases_passed", each.passed_cases},
             {"failing_case", each.failing_case.empty() ? ReportJson() : ReportJson(each.failing_case)},
             {"message", each.message.toStdString()}});
    return dump(json) + '\n';
}

QString grades_as_csv(const Exercise& exercise, const std::vector<Grade>& grades) {
    QString rows = QStringLiteral("file,passed,verdict,cases_passed,cases,message\n");
    for (const Grade& each : grades)
        rows += QStringList{csv_text(each.file),
                            each.kind == Verdict::Passed ? "1" : "0",
                            wording::text(std::string(wording::name_of(each.kind))),
                            QString::number(each.passed_cases),
                            QString::number(exercise.goal.cases.size()),
                            csv_text(each.message)}
                    .join(',') +
                '\n';
    return rows;
}

QString grades_as_text(const std::vector<Grade>& grades) {
    QString rows;
    for (const Grade& each : grades) {
        const char* sign = each.kind == Verdict::Passed      ? "✓"
                           : each.kind == Verdict::Skipped   ? "–"
                           : each.kind == Verdict::NotGraded ? "?"
                                                             : "✕";
        rows += QStringLiteral("%1 %2: %3\n").arg(QString::fromUtf8(sign), each.file, each.message);
    }
    const auto count = [&](Verdict::Kind kind) { return std::ranges::count(grades, kind, &Grade::kind); };
    QStringList totals{Grading::tr("%1 of %2 pass.")
                           .arg(count(Verdict::Passed))
                           .arg(std::ssize(grades) - count(Verdict::Skipped) - count(Verdict::NotGraded))};
    if (count(Verdict::Skipped) != 0) totals << Grading::tr("Skipped: %1.").arg(count(Verdict::Skipped));
    if (count(Verdict::NotGraded) != 0) totals << Grading::tr("Not graded: %1.").arg(count(Verdict::NotGraded));
    return rows + totals.join(' ') + '\n';
}

}  // namespace gridlens::files
