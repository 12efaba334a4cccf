#pragma once

#include <QImage>
#include <QObject>
#include <functional>

namespace gridlens::ui {

class Workspace;

/// Opening and saving, with their dialogs. A bad file gets a message and changes nothing.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(Workspace& workspace, QWidget* window);

    void ask_and_open();
    /// A kernel, a scenario, a lesson or a picture, by its name. `further` are the lessons that follow.
    void open(const QString& path, const QStringList& further = {});
    void save_picture(const QImage& picture);
    void open_example(const QString& id);
    /// Runs the open kernel on it, or the inversion if that takes no picture.
    void open_picture(const QString& path);
    void choose_encoding(const std::string& encoding);
    /// These return whether the work is on disk.
    bool save();
    bool save_as();
    /// Asks what to do with unsaved edits. False if the user wants to stay.
    bool may_leave();

private:
    bool attempt(const QString& title, const std::function<void()>& work);

    Workspace& workspace_;
    QWidget* window_;
};

}  // namespace gridlens::ui
