#pragma once

#include <QSplitter>

namespace gridlens::ui {

class Canvas;
class Workspace;

/// Arranges the canvas and the panels. The canvas takes whatever room the type's size leaves.
class Workbench : public QSplitter {
    Q_OBJECT

public:
    explicit Workbench(Workspace& workspace, QWidget* parent = nullptr);

    [[nodiscard]] Canvas& canvas() const { return *canvas_; }

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void share_room();

    Canvas* canvas_;
    QSplitter *columns_, *rows_, *top_, *bottom_;
    bool arranged_by_user_ = false;
};

}  // namespace gridlens::ui
