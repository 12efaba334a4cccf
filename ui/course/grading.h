#pragma once

#include "gpu/run/argument_binder.h"
#include "ui/course/course_file.h"

// Judging many answers at once, and the reports of `gridlens grade`.
namespace gridlens::course {

struct Grade {
    QString file;
    Verdict verdict{};
    QString message{};
    std::optional<Source> answer{};  ///< Nothing if the file was skipped or could not be read.

    [[nodiscard]] bool has_failed() const {
        return verdict.kind != Verdict::Passed && verdict.kind != Verdict::Skipped &&
               verdict.kind != Verdict::NotGraded;
    }
};

struct GradingOptions {
    std::string encoding{};
    /// Gets how many files are done, and how many there are. It is called on several threads.
    std::function<void(std::size_t, std::size_t)> on_progress{};
};

/// A row for every file that `find_submissions` gives. It uses the CPU engine and the default architecture, so that
/// every machine gives the same grades. An answer that cannot be read or run costs only its own row.
std::vector<Grade> grade(const Exercise& exercise, const std::vector<std::string>& paths,
                         const PictureMaker& make_picture, const GradingOptions& options = {},
                         const std::stop_token& stop = {});

/// Groups the failed answers that fail alike, the largest group first. The numbers index `grades`.
std::vector<std::vector<std::size_t>> common_mistakes(const std::vector<Grade>& grades);

/// The files' names without the folders that all of them have in common.
QStringList short_names(const std::vector<Grade>& grades);

/// `✓`, `✕`, or another sign for an answer that was not judged.
QString sign_of(Verdict::Kind kind);
/// `17 of 24 pass.`, and how many were not judged.
QString summarise(const std::vector<Grade>& grades);

std::string grades_as_json(const Exercise& exercise, const std::vector<Grade>& grades);
QString grades_as_csv(const Exercise& exercise, const std::vector<Grade>& grades);
QString grades_as_text(const std::vector<Grade>& grades);

}  // namespace gridlens::course
