#pragma once

#include <QWidget>

class QBoxLayout;
class QLabel;

namespace gridlens::ui {

class Canvas;
struct Session;

/// The canvas, plus a second one with the same zoom while two block shapes are compared. Each has its figures above it.
class CanvasPair : public QWidget {
    Q_OBJECT

public:
    CanvasPair(Session& session, Canvas* open);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();

    Session& session_;
    QBoxLayout* both_;
    QLabel *open_caption_, *second_shape_caption_;
    QWidget* second_shape_side_;
};

}  // namespace gridlens::ui
