#pragma once

#include <QStringList>
#include <functional>

#include "ui/course/course_file.h"

// `gridlens export`, and the same in the window. Each function writes its file whole or not at all, and returns notes
// for the user on what it had to leave out. They handle events while they wait for the session.
namespace gridlens::course {
struct Grade;
}

namespace gridlens::ui {

struct Session;

enum class ExportForm { Svg, Png, Pdf, Gif, Html };

/// By the file's extension. Throws `ErrorKind::UnknownExportForm`.
ExportForm export_form_of(const QString& path);

struct ExportOptions {
    /// Pixels for each unit of a figure. Without one, 1 for a GIF and 2 otherwise.
    std::optional<double> scale{};
    /// Whether to run a lesson's programs even if they are not those of a built-in lesson.
    bool runs_programs = false;
    /// Is called often, with the share that is done. If it returns false, `Cancelled` is thrown.
    std::function<bool(double)> on_progress{};
};

/// What the session shows. A GIF or a page has the steps of a block, so those open the Steps view.
QStringList export_view(Session& session, const QString& path, const ExportOptions& options = {});

/// Whether the lesson has a program that is not one of the built-in lessons'.
bool has_foreign_programs(const course::Lesson& lesson);
/// A deck or a handout. It opens one step after another in `session`, so that should not be a window's.
QStringList export_lesson(Session& session, const course::Lesson& lesson, const QString& path,
                          const ExportOptions& options = {});

/// A page in `folder` for each answer, with its verdict, its code and a picture. Returns the pages' paths.
QStringList export_feedback(const course::Exercise& exercise, const std::vector<course::Grade>& grades,
                            const QString& folder, const ExportOptions& options = {});

}  // namespace gridlens::ui
