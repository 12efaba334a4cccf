#include "ui/session/project_model.h"

#include <QFileInfo>
#include <QScopedValueRollback>

#include "ui/files/project_files.h"
#include "ui/files/source_file.h"
#include "ui/session/document.h"
#include "ui/session/profiling.h"
#include "ui/session/scenario_model.h"
#include "ui/session/worker.h"

namespace gridlens::ui {

ProjectModel::ProjectModel(const Models& models) : models_(models) {
    connect(&models.scenario, &ScenarioModel::opened, this, [this] {
        if (!is_switching_) close();
    });
    // Saving under another name makes a file of its own.
    connect(&models.document, &Document::changed, this, [this] {
        if (!is_switching_ && !file_paths_.contains(models_.document.path())) close();
    });
}

void ProjectModel::close() {
    if (!is_open()) return;
    file_paths_.clear();
    if (std::exchange(has_set_architecture_, false))
        models_.profiling.set_target({0, models_.worker.target().register_cap});
    Q_EMIT changed();
}

void ProjectModel::open(const QStringList& paths, const Source& settings) {
    const record::Project project = files::read_project(paths, settings);
    close();
    given_paths_.clear();
    for (const QString& path : paths) given_paths_ << QFileInfo(path).absoluteFilePath();
    settings_ = settings;
    for (const Source& file : project.all_files()) file_paths_ << files::path_of(file);
    show_source(project.main_file());
    has_set_architecture_ = project.built_architecture != 0 && models_.worker.target().architecture == 0;
    if (has_set_architecture_)
        models_.profiling.set_target({project.built_architecture, models_.worker.target().register_cap});
    Q_EMIT opened();
    Q_EMIT changed();
}

void ProjectModel::show_source(const Source& source) {
    const QScopedValueRollback switching(is_switching_, true);
    models_.scenario.open_without_launch(source);
    models_.document.attach(files::path_of(source));
}

bool ProjectModel::show_file(const QString& path, const Source* compiled) {
    if (path != models_.document.path() && file_paths_.contains(path) && may_leave() && is_open()) {
        try {
            const Source on_disk = files::read_any_source(path, settings_.encoding);
            Source source = compiled != nullptr ? *compiled : on_disk;
            source.text = on_disk.text;
            show_source(source);
        } catch (const Error&) {
            // The file has gone. The shown one stays, and the next run says what is missing.
        }
    }
    Q_EMIT changed();
    return path == models_.document.path();
}

record::Project ProjectModel::read() const {
    record::Project project = files::read_project(given_paths_, settings_);
    // A built program's host code is fixed, and its kernels have to match that.
    if (!project.built_program.empty()) return project;
    for (std::vector<Source>* sources : {&project.files, &project.host_files})
        for (Source& file : *sources)
            if (files::path_of(file) == models_.document.path()) file.text = models_.scenario.draft().text;
    return project;
}

}  // namespace gridlens::ui
