#pragma once

#include <QWidget>

class QLabel;

namespace gridlens::ui {

class Course;
class PresentationModel;
class ViewModel;

/// Takes the canvas's place after a check has found a wrong result. It shows that result beside the expected one.
class ComparisonPanel : public QWidget {
    Q_OBJECT

public:
    struct Models {
        Course& course;
        ViewModel& view;
        PresentationModel& presentation;
    };

    explicit ComparisonPanel(const Models& models, QWidget* parent = nullptr);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    void select_first_wrong();

    Models models_;
    QWidget *figure_, *actions_ = nullptr;
    QLabel *words_, *stale_;
};

}  // namespace gridlens::ui
