#pragma once

#include <QObject>
#include <QRectF>
#include <functional>

#include "ui/session/view.h"

namespace gridlens::ui {

class RunModel;
class ScenarioModel;
class SelectionModel;

/// Where the canvas looks. With neither member set, it shows everything.
struct Camera {
    std::optional<QRectF> cells{};
    bool is_on_selection = false;
};

/// Holds the `View`, and keeps its buffer, slice and variable valid for the current trace. Nothing here starts a run.
class ViewModel : public QObject {
    Q_OBJECT

public:
    ViewModel(const ScenarioModel& scenario, RunModel& run, SelectionModel& selection);

    void set(View view);
    void change(const std::function<void(View&)>& edit);
    /// Shows that buffer's writes, or its reads if it was only read.
    void show_buffer(std::size_t buffer);
    /// Selects the pick, and brings it into view.
    void reveal(const Pick& pick);

    /// Asks the canvas to show those cells, or else everything.
    void point_camera(std::optional<QRectF> cells);
    /// The canvas reports where the user has moved it, so that a lesson or an export can show the same.
    void note_camera(std::optional<QRectF> cells) { camera_ = {cells}; }

    [[nodiscard]] const View& current() const { return view_; }
    [[nodiscard]] const Camera& camera() const { return camera_; }
    [[nodiscard]] std::uint32_t slices() const;

    /// Brings a window that has just been made up to date.
    void announce() { Q_EMIT changed(); }

Q_SIGNALS:
    /// Not emitted when a new run or kernel adjusts the view, because panels refresh for those anyway.
    void changed();
    void camera_requested();

private:
    void follow_run();
    [[nodiscard]] View valid(View view) const;
    [[nodiscard]] const Trace* trace() const;

    RunModel& run_;
    SelectionModel& selection_;
    View view_;
    Camera camera_;
    bool needs_first_view_ = false;
};

}  // namespace gridlens::ui
