#pragma once

#include "ui/files/course_file.h"

// Judging many answers at once, and the reports of `gridlens grade`.
namespace gridlens::files {

struct Grade {
    QString file;
    Verdict::Kind kind{};
    std::size_t passed_cases = 0;
    QString message{};
    std::map<std::string, std::string> failing_case{};
};

/// On the CPU engine, so that every machine gives the same grades. A folder stands for all `.cu` files in and below it.
/// An answer that cannot be read or run costs only its own row.
std::vector<Grade> grade(const Exercise& exercise, const QStringList& paths);

std::string grades_as_json(const Exercise& exercise, const std::vector<Grade>& grades);
QString grades_as_csv(const Exercise& exercise, const std::vector<Grade>& grades);
QString grades_as_text(const std::vector<Grade>& grades);

}  // namespace gridlens::files
