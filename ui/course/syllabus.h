#pragma once

#include <QStringList>
#include <optional>
#include <vector>

namespace gridlens::course {

struct CourseItem {
    QString path, title;
    bool is_exercise = false;
};

struct Chapter {
    QString title;
    std::vector<CourseItem> items;
};

/// The lessons and exercises of a course, in the order in which they are taken.
struct Syllabus {
    QString title;
    std::vector<Chapter> chapters;
    QStringList problems{};  ///< Why some files were left out.

    [[nodiscard]] std::vector<CourseItem> items() const;
    [[nodiscard]] std::optional<CourseItem> after(const QString& path) const;
};

Syllabus built_in_syllabus();

/// The folder's own lessons and exercises make the first chapter, and each folder in it makes another. Files and
/// folders are taken in the order of their names, with `2` before `10`. Throws `ErrorKind::NotACourse` if there are
/// none.
Syllabus read_syllabus(const QString& folder);

/// Nothing for a plain scenario. Throws for a file that cannot be read.
std::optional<CourseItem> read_course_item(const QString& path);

}  // namespace gridlens::course
