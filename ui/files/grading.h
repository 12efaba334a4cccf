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

/// A row for every file that `find_submissions` gives. It uses the CPU engine and the default architecture, so that
/// every machine gives the same grades. An answer that cannot be read or run costs only its own row.
std::vector<Grade> grade(const Exercise& exercise, const std::vector<std::string>& paths,
                         const std::string& encoding = {});

std::string grades_as_json(const Exercise& exercise, const std::vector<Grade>& grades);
QString grades_as_csv(const Exercise& exercise, const std::vector<Grade>& grades);
QString grades_as_text(const std::vector<Grade>& grades);

}  // namespace gridlens::files
