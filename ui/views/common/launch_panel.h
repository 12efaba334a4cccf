#pragma once

#include <QWidget>

class QLabel;

namespace gridlens::ui {

class CodeView;
class Document;
class RunModel;
class ScenarioModel;

/// The launch as CUDA source that can be copied, with its totals of threads and blocks.
class LaunchPanel : public QWidget {
    Q_OBJECT

public:
    struct Models {
        ScenarioModel& scenario;
        RunModel& run;
        Document& document;
    };

    explicit LaunchPanel(const Models& models, QWidget* parent = nullptr);

protected:
    bool event(QEvent* event) override;

private:
    void refresh();

    Models models_;
    CodeView* code_;
    QLabel* counts_;
};

}  // namespace gridlens::ui
