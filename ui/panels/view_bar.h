#pragma once

#include <QWidget>

class QLabel;
class QSlider;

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
    void refresh();

    Workspace& workspace_;
    SegmentedControl *subject_, *direction_, *moment_;
    QLabel *slice_name_, *caption_;
    QSlider* slice_;
};

}  // namespace gridlens::ui
