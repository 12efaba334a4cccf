#pragma once

#include <QWidget>

class QComboBox;
class QLabel;
class QSlider;
class QSpinBox;

namespace gridlens::ui {

class SegmentedControl;
class Workspace;

/// Above the canvas: which buffer, direction, moment and slice it shows.
class ViewBar : public QWidget {
    Q_OBJECT

public:
    explicit ViewBar(Workspace& workspace, QWidget* parent = nullptr);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void add_replay_controls();
    void refresh();
    void refresh_replay_controls();

    Workspace& workspace_;
    SegmentedControl *subject_, *direction_, *moment_;
    QLabel *slice_name_, *caption_;
    QSlider* slice_;
    QSpinBox *block_ = nullptr, *barriers_ = nullptr;
    QComboBox* variable_ = nullptr;
};

}  // namespace gridlens::ui
