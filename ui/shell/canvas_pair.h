#pragma once

#include <QWidget>

class QBoxLayout;
class QLabel;

namespace gridlens::ui {

class Canvas;
class Workspace;

/// The canvas, and while two shapes are compared a second one with the same zoom, each under its figures.
class CanvasPair : public QWidget {
    Q_OBJECT

public:
    CanvasPair(Workspace& workspace, Canvas* open);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();

    Workspace& workspace_;
    QBoxLayout* both_;
    QLabel *open_caption_, *rival_caption_;
    QWidget* rival_side_;
};

}  // namespace gridlens::ui
