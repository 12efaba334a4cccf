#pragma once

#include <QObject>

#include "ui/course/syllabus.h"

namespace gridlens::ui {

struct Session;

/// Opening and saving, with their dialogs. A bad file gets a message and changes nothing.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(Session& session, QWidget* window);

    void ask_and_open();
    /// Opens a kernel, a scenario, a lesson or a picture, depending on the file's name. A folder opens as a course.
    void open(const QString& path);
    /// Opens several source files as one program. One path is opened as by `open`.
    void open_all(const QStringList& paths);
    void show_syllabus(const course::Syllabus& syllabus);
    void open_example(const QString& id);
    /// Runs the open kernel on the picture, or the invert example if the open kernel takes no picture.
    void open_picture(const QString& path);
    void choose_encoding(const std::string& encoding);
    /// These return whether the work is on disk.
    bool save();
    bool save_as();
    /// Asks what to do with unsaved edits. False if the user wants to stay.
    bool may_leave();

private:
    void open_project(const QStringList& paths);

    Session& session_;
    QWidget* window_;
};

}  // namespace gridlens::ui
