#include "ui/files/grading.h"

#include <QCoreApplication>
#include <QDirIterator>
#include <atomic>
#include <future>

#include "gpu/run/runner.h"
#include "ui/files/csv.h"
#include "ui/files/default_picture.h"
#include "ui/files/report_json.h"
#include "ui/files/source_file.h"
#include "ui/wording/quantities.h"
#include "ui/wording/verdicts.h"

namespace gridlens::files {
namespace {

struct Grading {
    Q_DECLARE_TR_FUNCTIONS(Grading)
};

std::vector<Grade> find_answers(const QStringList& paths) {
    std::vector<Grade> grades;
    for (const QString& path : paths) {
        QStringList found;
        for (QDirIterator below(path, {QStringLiteral("*.cu")}, QDir::Files, QDirIterator::Subdirectories);
             below.hasNext();)
            found << below.next();
        found.sort();
        for (const QString& file : QFileInfo(path).isDir() ? found : QStringList{path}) grades.push_back({file});
    }
    return grades;
}

Verdict judge_file(Judge& judge, const Exercise& exercise, const QString& file) {
    Source answer;
    try {
        answer = read_source(file);
    } catch (const Error& error) {
        return {Verdict::CannotRun, 0, {}, error};
    }
    answer.macros = exercise.start.source.macros;
    answer.headers.insert(exercise.start.source.headers.begin(), exercise.start.source.headers.end());
    return judge.judge(answer);
}

}  // namespace

std::vector<Grade> grade(const Exercise& exercise, const QStringList& paths) {
    std::vector<Grade> grades = find_answers(paths);
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        Runner runner(EngineChoice::Cpu, draw_default_picture);
        Judge judge(runner, exercise.start, exercise.goal);
        for (std::size_t index = next++; index < grades.size(); index = next++) {
            const Verdict verdict = judge_file(judge, exercise, grades[index].file);
            grades[index] = {grades[index].file, verdict.kind, verdict.passed_cases, wording::describe(verdict)};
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
    for (const Grade& each : grades)
        rows +=
            QStringLiteral("%1 %2: %3\n")
                .arg(each.kind == Verdict::Passed ? QStringLiteral("✓") : QStringLiteral("✕"), each.file, each.message);
    return rows +
           Grading::tr("%1 of %2 pass.")
               .arg(std::ranges::count(grades, Verdict::Passed, &Grade::kind))
               .arg(grades.size()) +
           '\n';
}

}  // namespace gridlens::files
