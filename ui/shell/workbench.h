#pragma once

#include <QSplitter>
#include <array>

namespace gridlens::ui {

class Canvas;
class ShapePanel;
class SourcePanel;
class StepsBench;
struct Session;

/// Arranges the canvas and the panels. The panels are sized by the font, and the canvas takes the remaining room.
class Workbench : public QSplitter {
    Q_OBJECT

public:
    explicit Workbench(Session& session, QWidget* parent = nullptr);

    [[nodiscard]] Canvas& canvas() const { return *canvas_; }
    [[nodiscard]] SourcePanel& source() const { return *source_; }
    // These go to the canvas, or in the Steps view to the stage.
    void focus_picture();
    void zoom_picture(double factor);
    void fit_picture();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void follow_session();
    void share_room();
    void share_room_with_one_panel();
    void show_panels();
    void show_view();
    void show_comparison();
    [[nodiscard]] bool is_stepping() const;
    [[nodiscard]] bool has_results() const;
    [[nodiscard]] int height_below() const;

    Session& session_;
    Canvas* canvas_;
    SourcePanel* source_;
    QSplitter *columns_, *rows_, *top_, *bottom_;
    QWidget *stage_ = nullptr, *comparison_ = nullptr;
    StepsBench* steps_ = nullptr;  ///< Made when it is first opened.
    ShapePanel* shapes_ = nullptr;
    // The panels that the Steps view borrows, and their places in the other views.
    QWidget *findings_ = nullptr, *launch_ = nullptr;
    QWidget *source_slot_ = nullptr, *findings_slot_ = nullptr, *launch_slot_ = nullptr;
    std::array<QWidget*, 4> results_{};  ///< Beside the source. With none of them, the source gets their room.
    std::array<QWidget*, 4> panels_{};   ///< By `PresenterPanel`.
    bool arranged_by_user_ = false, has_program_ = false;
    bool is_editing_ = false;  ///< The user's own code gets more room than an example's.
};

}  // namespace gridlens::ui
