#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace gridlens::ui {

class RunModel;
class ScenarioModel;
class Worker;

/// Shows what was guessed. During a slow run it shows the progress instead, with a Stop button.
class ActivityBar : public QWidget {
    Q_OBJECT

public:
    struct Models {
        Worker& worker;
        ScenarioModel& scenario;
        RunModel& run;
    };

    explicit ActivityBar(const Models& models);

    [[nodiscard]] bool shows_progress() const { return shows_progress_; }

Q_SIGNALS:
    void shows_progress_changed();

private:
    void refresh();

    Models models_;
    QLabel* text_;
    QProgressBar* bar_;
    QPushButton* stop_;
    QTimer tick_;
    QElapsedTimer running_;
    bool shows_progress_ = false;
};

}  // namespace gridlens::ui
