#pragma once

#include <QObject>
#include <functional>

#include "gpu/record/project.h"

namespace gridlens::ui {

class Document;
class Profiling;
class ScenarioModel;
class Worker;

/// The open program, if it has several files or was built by `gridlens build`. One of its files is the `Document`, and
/// the others are as they are on disk. Opening anything else closes the project.
class ProjectModel : public QObject {
    Q_OBJECT

public:
    struct Models {
        Worker& worker;
        ScenarioModel& scenario;
        Profiling& profiling;
        Document& document;
    };

    explicit ProjectModel(const Models& models);

    /// As `files::read_project`, whose errors it throws. It shows the file that has `main`.
    void open(const QStringList& paths, const Source& settings = {});
    /// Shows another file, unless the user wants to stay with unsaved edits. `compiled` is that file as the latest run
    /// compiled it, or null. Returns whether the file is shown now.
    bool show_file(const QString& path, const Source* compiled);

    /// Asks the user what to do with unsaved edits. False if they want to stay.
    std::function<bool()> may_leave = [] { return true; };

    [[nodiscard]] bool is_open() const { return !file_paths_.isEmpty(); }
    [[nodiscard]] const QStringList& file_paths() const { return file_paths_; }
    /// Whether the scenario is being replaced only to show another of the files.
    [[nodiscard]] bool is_switching() const { return is_switching_; }
    /// The files as they are on disk, and the shown one as it is in the editor. Throws like `open`.
    [[nodiscard]] record::Project read() const;

    /// Brings a window that has just been made up to date.
    void announce() { Q_EMIT changed(); }

Q_SIGNALS:
    /// Comes when a project has been opened, before `changed`.
    void opened();
    void changed();

private:
    void close();
    void show_source(const Source& source);

    Models models_;
    QStringList given_paths_, file_paths_;
    Source settings_;
    bool is_switching_ = false;
    bool has_set_architecture_ = false;
};

}  // namespace gridlens::ui
