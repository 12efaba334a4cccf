#pragma once

#include <QObject>
#include <QTimer>

#include "gpu/model/error.h"
#include "gpu/steps/breakpoints.h"
#include "gpu/steps/race_orders.h"
#include "ui/course/lesson_view.h"
#include "ui/paint/stage/stage_scene.h"

namespace gridlens::ui {

class PresentationModel;
class RunModel;
class ScenarioModel;
class SelectionModel;
class Worker;

/// The state of the Steps view: the block that is recorded, the step that is shown, and what the user follows.
///
/// A block is recorded in the background, and only while the view is open. After that, moving in time runs nothing.
class Stepping : public QObject {
    Q_OBJECT

public:
    struct Models {
        Worker& worker;
        ScenarioModel& scenario;
        RunModel& run;
        SelectionModel& selection;
        PresentationModel& presentation;
    };

    /// A race, and what it gives in each of its two orders.
    struct ShownRace {
        Finding finding;
        std::array<steps::RaceOrder, 2> orders;
        std::size_t shown = 0;
    };

    explicit Stepping(const Models& models);

    /// Null until a block has been recorded. While `is_busy()`, it is the previous one.
    [[nodiscard]] const Recording* recording() const { return recording_.get(); }
    [[nodiscard]] std::optional<StageScene> scene() const;
    [[nodiscard]] const std::optional<Error>& failure() const { return failure_; }
    [[nodiscard]] bool is_busy() const { return is_busy_; }
    [[nodiscard]] const std::vector<steps::Step>& steps() const { return steps_; }
    [[nodiscard]] std::size_t step() const { return step_; }
    [[nodiscard]] steps::Grain grain() const { return grain_; }
    /// Within the block.
    [[nodiscard]] std::uint32_t thread() const { return thread_; }
    [[nodiscard]] bool is_playing() const { return player_.isActive(); }
    [[nodiscard]] const std::optional<ShownRace>& race() const { return race_; }

    void show_block(std::uint32_t block);
    /// Stays at the same moment.
    void set_grain(steps::Grain grain);
    void set_rows(bool shows_rows);
    void go_to_step(std::size_t step);
    /// Returns false if there is no step that way.
    bool move(bool forwards);
    /// Goes to that line, by line, and follows that thread.
    void go_to(steps::Moment moment);
    /// Playing from the last step starts again at the first.
    void set_playing(bool plays);

    /// `time` is that of the cell's row, if it is in one.
    void choose_cell(steps::Cell cell, std::optional<steps::Time> time = {});
    void choose_thread(std::uint32_t thread);
    void clear_choice();

    /// Where the user is, for a lesson to store.
    [[nodiscard]] course::StepsPlace place() const;
    /// Goes there as soon as the view is open and the block has been recorded.
    void show_place(const course::StepsPlace& place);
    /// The part of the stage that is zoomed in on, in shares of the whole. The stage reports it as the user zooms.
    [[nodiscard]] const QRectF& window() const { return window_; }
    void note_window(const QRectF& window) { window_ = window; }

    /// Opens the Steps view at the moment of the finding's example.
    void reveal(const Finding& finding);
    void show_order(std::size_t order);

Q_SIGNALS:
    /// Another recording or failure is there, or one is on its way. `moved` follows.
    void recording_changed();
    /// The step, the grain, the focus or the playing has changed.
    void moved();
    /// `window()` has been set by something else than the stage.
    void window_requested();

private:
    [[nodiscard]] bool is_open() const;
    [[nodiscard]] std::uint32_t wanted_block() const;
    void record(steps::BlockChoice choice, const std::optional<Finding>& finding = {}, bool tries_orders = false);
    void take(std::shared_ptr<const Recording> recording, const std::optional<Finding>& finding);
    void follow_view();
    void follow_selection();
    void adopt_selection();
    void share_choice();
    bool go_to_owner(steps::Cell cell);
    void seek(steps::Time time);
    void go_to_place(const course::StepsPlace& place);

    Models models_;
    std::shared_ptr<const Recording> recording_;
    std::optional<Error> failure_;
    std::optional<ShownRace> race_;
    bool is_busy_ = false, is_stale_ = true, is_sharing_ = false;
    std::optional<std::uint32_t> chosen_block_;
    std::optional<steps::Grain> chosen_grain_;
    std::optional<bool> chosen_rows_;
    std::optional<steps::Focus> chosen_focus_;
    std::optional<course::StepsPlace> wanted_place_;
    QRectF window_{0, 0, 1, 1};
    steps::Grain grain_{};
    std::vector<steps::Step> steps_;
    std::size_t step_ = 0;
    std::uint32_t thread_ = 0;
    QTimer player_;
};

}  // namespace gridlens::ui
