#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace gridlens::ui {

class Workspace;

/// Says what was guessed, or during a slow run how far it is, and offers to stop it.
class Activity : public QWidget {
    Q_OBJECT

public:
    explicit Activity(Workspace& workspace);

    [[nodiscard]] bool shows_progress() const { return shows_progress_; }

Q_SIGNALS:
    void shows_progress_changed();

private:
    void refresh();

    Workspace& workspace_;
    QLabel* text_;
    QProgressBar* bar_;
    QPushButton* stop_;
    QTimer tick_;
    QElapsedTimer running_;
    bool shows_progress_ = false;
};

}  // namespace gridlens::ui
