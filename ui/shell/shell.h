#pragma once

#include <QDeadlineTimer>
#include <QObject>
#include <memory>

namespace gridlens::ui {

class MainWindow;
class Workspace;

/// Owns the window, and makes it anew for another language or after OpenGL was lost. All that the user has done
/// lives in the workspace.
class Shell : public QObject {
    Q_OBJECT

public:
    explicit Shell(Workspace& workspace);
    ~Shell() override;

    /// The one that the user has chosen, if any, in place of the system's.
    static void use_chosen_language();

    void show();
    [[nodiscard]] MainWindow& window() const { return *window_; }

private:
    void make_window();
    void replace_window(const QString& title);
    void recover_opengl();
    void switch_to(const QString& language);

    Workspace& workspace_;
    std::unique_ptr<MainWindow> window_;
    QDeadlineTimer next_recovery_;
};

}  // namespace gridlens::ui
