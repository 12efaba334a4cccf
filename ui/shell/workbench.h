#pragma once

#include <QSplitter>

namespace gridlens::ui {

class Canvas;
class SourcePanel;
class Workspace;

/// Arranges the canvas and the panels. The canvas takes whatever room the type's size leaves.
class Workbench : public QSplitter {
    Q_OBJECT

public:
    explicit Workbench(Workspace& workspace, QWidget* parent = nullptr);

    [[nodiscard]] Canvas& canvas() const { return *canvas_; }
    [[nodiscard]] SourcePanel& source() const { return *source_; }

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void share_room();

    Workspace& workspace_;
    Canvas* canvas_;
    SourcePanel* source_;
    QSplitter *columns_, *rows_, *top_, *bottom_;
    bool arranged_by_user_ = false, has_program_ = false;
    bool is_editing_ = false;  ///< The user's own code gets more room than an example's.
};

}  // namespace gridlens::ui
