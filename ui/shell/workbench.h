#pragma once

#include <QSplitter>
#include <array>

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
    /// The canvas with its legend, and the open page unless that is the first.
    [[nodiscard]] QImage slide() const;

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void follow_workspace();
    void share_room();
    void share_room_with_one_panel();
    void show_panels();

    Workspace& workspace_;
    Canvas* canvas_;
    SourcePanel* source_;
    QSplitter *columns_, *rows_, *top_, *bottom_;
    QWidget* stage_ = nullptr;
    std::array<QWidget*, 4> panels_{};  ///< By `Panel`.
    bool arranged_by_user_ = false, has_program_ = false;
    bool is_editing_ = false;  ///< The user's own code gets more room than an example's.
};

}  // namespace gridlens::ui
