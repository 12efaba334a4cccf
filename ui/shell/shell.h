#pragma once

#include <QDeadlineTimer>
#include <QObject>
#include <memory>

namespace gridlens::ui {

class MainWindow;
struct Session;

/// Owns the window, and recreates it when the language changes or OpenGL is lost. The user's work is kept in the
/// session, so it survives.
class Shell : public QObject {
    Q_OBJECT

public:
    explicit Shell(Session& session);
    ~Shell() override;

    /// Uses the language that the user has chosen, if any, instead of the system's.
    static void use_chosen_language();

    void show();
    [[nodiscard]] MainWindow& window() const { return *window_; }

private:
    void make_window();
    void replace_window(const QString& title);
    void recover_opengl();
    void switch_to(const QString& language);

    Session& session_;
    std::unique_ptr<MainWindow> window_;
    QDeadlineTimer next_recovery_;
};

}  // namespace gridlens::ui
