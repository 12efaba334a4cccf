#include "ui/session/progress.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFileInfo>
#include <QSettings>
#include <algorithm>

#include "ui/course/course_file.h"

namespace gridlens::ui::progress {
namespace {

constexpr const char* own_paths_key = "course/own";

QString key_of(const QString& path, const char* what) {
    const QString name =
        course::is_built_in(path)
            ? path.section('/', 1, 1) + '-' + course::short_name(path)
            : QString(QCryptographicHash::hash(QFileInfo(path).absoluteFilePath().toUtf8(), QCryptographicHash::Sha1)
                          .toHex());
    return QStringLiteral("progress/%1/%2").arg(name, QLatin1String(what));
}

}  // namespace

QVariant recall(const QString& path, const char* what) { return QSettings().value(key_of(path, what)); }

void remember(const QString& path, const char* what, const QVariant& value) {
    QSettings().setValue(key_of(path, what), value);
}

bool is_done(const QString& path) { return recall(path, "done").toBool(); }

std::ptrdiff_t count_done(const std::vector<course::CourseItem>& items) {
    return std::ranges::count_if(items, is_done, &course::CourseItem::path);
}

std::optional<course::CourseItem> next_to_do(const course::Syllabus& syllabus) {
    const std::vector<course::CourseItem> items = syllabus.items();
    const auto open = std::ranges::find_if_not(items, is_done, &course::CourseItem::path);
    return open != items.end() ? std::optional(*open) : std::nullopt;
}

QStringList own_paths() {
    QStringList paths = QSettings().value(own_paths_key).toStringList();
    paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    return paths;
}

std::vector<course::CourseItem> own_items() {
    std::vector<course::CourseItem> items;
    for (const QString& path : own_paths()) {
        try {
            if (QFileInfo(path).isDir())
                std::ranges::copy(course::read_syllabus(path).items(), std::back_inserter(items));
            else if (const std::optional<course::CourseItem> item = course::read_course_item(path))
                items.push_back(*item);
        } catch (const Error&) {
            // Opening the file by hand gives the reason.
        }
    }
    return items;
}

void note_own_path(const QString& path) {
    constexpr qsizetype most_paths = 12;
    if (course::is_built_in(path)) return;
    const QString whole = QDir::cleanPath(QFileInfo(path).absoluteFilePath());
    // A course stands for its files, which would otherwise push it out of the list.
    const QString folder = QFileInfo(whole).isDir() ? QString() : folder_of(whole);
    QStringList paths = QStringList{folder.isEmpty() ? whole : folder} + own_paths();
    paths.removeDuplicates();
    QSettings().setValue(own_paths_key, paths.mid(0, most_paths));
}

QString folder_of(const QString& path) {
    const QString chapter = QFileInfo(path).absolutePath();
    for (const QString& own : own_paths())
        if (own == chapter || own == QFileInfo(chapter).path()) return own;
    return {};
}

}  // namespace gridlens::ui::progress
