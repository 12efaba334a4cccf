#pragma once

#include <QVariant>

#include "ui/course/syllabus.h"

// What is remembered between starts: how far the user has got in each lesson and exercise, and their own courses.
namespace gridlens::ui::progress {

/// `what` is `done`, `answer` or `hints`.
QVariant recall(const QString& path, const char* what);
void remember(const QString& path, const char* what, const QVariant& value);

/// Whether that exercise has been solved, or that lesson has been followed to its last step.
bool is_done(const QString& path);
std::ptrdiff_t count_done(const std::vector<course::CourseItem>& items);
/// The first item that is not done.
std::optional<course::CourseItem> next_to_do(const course::Syllabus& syllabus);

/// The user's own lessons, exercises and course folders that still exist, the latest first.
QStringList own_paths();
/// The lessons and exercises among `own_paths`, and those in its folders. Any that cannot be read are left out.
std::vector<course::CourseItem> own_items();
void note_own_path(const QString& path);
/// The remembered course folder that holds that file, or an empty string.
QString folder_of(const QString& path);

}  // namespace gridlens::ui::progress
