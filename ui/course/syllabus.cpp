#include "ui/course/syllabus.h"

#include <QCollator>
#include <QCoreApplication>
#include <QDir>

#include "ui/course/course_file.h"
#include "ui/wording/errors.h"

namespace gridlens::course {
namespace {

struct Chapters {
    Q_DECLARE_TR_FUNCTIONS(Chapters)
};

Chapter built_in_chapter(const QString& title, const QStringList& lessons, const QStringList& exercises) {
    Chapter chapter{title, {}};
    for (const QString& name : lessons)
        chapter.items.push_back(read_course_item(path_among(built_in_lessons(), name)).value());
    for (const QString& name : exercises)
        chapter.items.push_back(read_course_item(path_among(built_in_exercises(), name)).value());
    return chapter;
}

QStringList sorted_entries(const QDir& folder, const QStringList& patterns, QDir::Filters kinds) {
    QCollator by_number{QLocale(QLocale::English)};
    by_number.setNumericMode(true);
    QStringList names = folder.entryList(patterns, kinds);
    std::ranges::sort(names, by_number);
    return names;
}

void add_chapter(Syllabus& syllabus, const QDir& folder) {
    Chapter chapter{folder.dirName(), {}};
    for (const QString& name : sorted_entries(folder, {QStringLiteral("*.gridlens")}, QDir::Files)) {
        try {
            if (std::optional<CourseItem> item = read_course_item(folder.filePath(name)))
                chapter.items.push_back(*item);
        } catch (const Error& error) {
            syllabus.problems << wording::describe(error);
        }
    }
    if (!chapter.items.empty()) syllabus.chapters.push_back(std::move(chapter));
}

}  // namespace

std::vector<CourseItem> Syllabus::items() const {
    std::vector<CourseItem> all;
    for (const Chapter& chapter : chapters) all.insert(all.end(), chapter.items.begin(), chapter.items.end());
    return all;
}

std::optional<CourseItem> Syllabus::after(const QString& path) const {
    const std::vector<CourseItem> all = items();
    const auto place = std::ranges::find(all, path, &CourseItem::path);
    return all.end() - place > 1 ? std::optional(place[1]) : std::nullopt;
}

std::optional<CourseItem> read_course_item(const QString& path) {
    const auto found = read_any(path);
    if (std::holds_alternative<Scenario>(found)) return std::nullopt;
    const auto* exercise = std::get_if<Exercise>(&found);
    const QString title = wording::in_language(exercise != nullptr ? exercise->title : std::get<Lesson>(found).title);
    return CourseItem{path, title.isEmpty() ? QFileInfo(path).completeBaseName() : title, exercise != nullptr};
}

Syllabus built_in_syllabus() {
    static std::map<std::string, Syllabus> by_language;
    Syllabus& syllabus = by_language[wording::language()];
    if (!syllabus.chapters.empty()) return syllabus;
    return syllabus = {Chapters::tr("A first course in CUDA"),
                       {built_in_chapter(Chapters::tr("1. First kernels"), {"host", "kernel", "grid", "index", "guard"},
                                         {"guard", "index"}),
                        built_in_chapter(Chapters::tr("2. Images and volumes"),
                                         {"image", "flatten", "volume", "limits"}, {"mirror", "rows", "volume"}),
                        built_in_chapter(Chapters::tr("3. Warps and memory"),
                                         {"warps", "stride", "coalescing", "spaces", "cooperation"},
                                         {"stride", "coalesce", "barrier", "transpose"}),
                        built_in_chapter(Chapters::tr("4. Timing, testing and debugging"),
                                         {"transfer", "sms", "trust", "debugging"}, {"edges", "channels"}),
                        built_in_chapter(Chapters::tr("5. Reusing data"), {"product", "convolution", "stencil"},
                                         {"product", "tiles", "halo", "stencil"}),
                        built_in_chapter(Chapters::tr("6. Combining values"), {"histogram", "reduction", "scan"},
                                         {"histogram", "private-bins", "sums", "shuffle", "scan"}),
                        built_in_chapter(Chapters::tr("7. Sparse data and streams"), {"sparse", "streams"},
                                         {"sparse", "chunk"})}};
}

Syllabus read_syllabus(const QString& folder) {
    const QDir top(QDir(folder).absolutePath());
    Syllabus syllabus{top.dirName(), {}};
    add_chapter(syllabus, top);
    for (const QString& name : sorted_entries(top, {}, QDir::Dirs | QDir::NoDotAndDotDot))
        add_chapter(syllabus, top.filePath(name));
    if (syllabus.chapters.empty())
        throw Error(ErrorKind::NotACourse, {folder.toStdString(), syllabus.problems.value(0).toStdString()});
    return syllabus;
}

}  // namespace gridlens::course
