#pragma once

#include <QTimer>
#include <QWidget>

class QLabel;
class QMenu;
class QPushButton;

namespace gridlens::ui {

class Document;
class PresentationModel;
class Profiling;
class Review;
class RunModel;
class ScenarioModel;
class ViewModel;

/// Says in one line whether the run was correct, and offers further tests.
class VerdictPanel : public QWidget {
    Q_OBJECT

public:
    struct Models {
        ScenarioModel& scenario;
        RunModel& run;
        ViewModel& view;
        PresentationModel& presentation;
        Review& review;
        Profiling& profiling;
        Document& document;
    };

    explicit VerdictPanel(const Models& models, QWidget* parent = nullptr);

private:
    void refresh();
    void show_hints();
    void offer_references(QMenu& menu);
    void compare_with_file();
    void ask_for_tolerance();

    Models models_;
    QTimer stale_delay_;
    bool is_stale_ = false;  ///< A new run has gone on for long enough that the old verdict must go.
    QLabel *title_, *facts_;
    QPushButton *awkward_, *compare_, *hints_;
};

}  // namespace gridlens::ui
