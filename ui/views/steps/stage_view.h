#pragma once

#include <QWidget>

#include "ui/paint/stage/stage_figure.h"

class QLineEdit;

namespace gridlens::ui {

class Debugger;
class RunModel;
class ScenarioModel;
class Stepping;

/// Shows the stage, and lets the user choose a cell, type a value into it, zoom and pan.
class StageView : public QWidget {
    Q_OBJECT

public:
    struct Models {
        ScenarioModel& scenario;
        RunModel& run;
        Stepping& stepping;
        Debugger& debugger;
    };

    explicit StageView(const Models& models, QWidget* parent = nullptr);

    void fit();
    /// `anchor` stays where it is. Without one, the focus does.
    void zoom(double factor, std::optional<QPointF> anchor = {});
    /// What is on the screen. Null while there is no recording.
    [[nodiscard]] const StageFigure* stage() const;

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    static constexpr double largest_zoom = 24;

    void refresh();
    void pan_to(QPointF corner);
    void follow_window();
    [[nodiscard]] QString message() const;
    [[nodiscard]] std::optional<StageLayout::Hit> hit_at(QPointF point) const;
    [[nodiscard]] std::optional<steps::AccessIndex> write_of(const StageLayout::Hit& hit) const;
    [[nodiscard]] QString describe(const StageLayout::Hit& hit) const;
    [[nodiscard]] bool can_edit(steps::Cell cell) const;
    void start_editing(const StageLayout::Hit& hit);
    void finish_editing();

    Models models_;
    mutable std::optional<StageFigure> stage_;  ///< Made when it is first needed after a change.
    double zoom_ = 1;
    QPointF corner_;  ///< Of the zoomed stage, in the widget.
    std::optional<QPointF> pressed_at_;
    bool is_dragging_ = false;
    QLineEdit* editor_;
    steps::Cell edited_{};
};

}  // namespace gridlens::ui
