#pragma once

#include <QWidget>

class QComboBox;
class QLabel;
class QSlider;
class QSpinBox;

namespace gridlens::ui {

class SegmentedControl;
class Inspection;

class RunModel;
class ViewModel;

/// Above the canvas: which buffer, direction, moment and slice it shows, and in which colours.
class ViewBar : public QWidget {
    Q_OBJECT

public:
    struct Models {
        RunModel& run;
        ViewModel& view;
        Inspection& inspection;
    };

    explicit ViewBar(const Models& models, QWidget* parent = nullptr);

    void allow_colouring(bool is_allowed);

private:
    void add_replay_controls();
    void refresh();
    void refresh_replay_controls();
    void refresh_colourings();

    Models models_;
    SegmentedControl *mode_, *direction_, *moment_;
    QComboBox *subject_, *colouring_;
    QLabel *slice_name_, *caption_;
    QSlider* slice_;
    QSpinBox *block_ = nullptr, *barriers_ = nullptr;
};

}  // namespace gridlens::ui
