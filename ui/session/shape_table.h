#pragma once

#include <QObject>
#include <QTimer>
#include <deque>

#include "gpu/run/shape_result.h"

namespace gridlens::ui {

class Measuring;
class Profiling;
class RunModel;
class ScenarioModel;
class Worker;

/// The results of the launch shapes that have been tried on the open kernel and data. When either changes, the pinned
/// shapes are run again and the rest are dropped.
class ShapeTable : public QObject {
    Q_OBJECT

public:
    struct Models {
        Worker& worker;
        ScenarioModel& scenario;
        RunModel& run;
        Measuring& measuring;
        Profiling& profiling;
    };

    /// The run of another shape, which is shown on a second canvas for comparison.
    struct SecondShape {
        Outcome outcome;
        std::shared_ptr<const Traffic> traffic;
    };

    explicit ShapeTable(const Models& models);

    /// In the order of `comes_before`.
    [[nodiscard]] const std::vector<ShapeResult>& rows() const { return rows_; }
    [[nodiscard]] const ShapeResult* row(const Launch& launch) const;
    /// Makes that launch the open one.
    void load(const Launch& launch);
    [[nodiscard]] bool is_pinned(Dim3 block) const;
    void set_pinned(Dim3 block, bool pinned);
    /// Drops all but the pinned shapes and the open one.
    void clear();

    /// Tries all sensible block shapes in the background.
    void sweep();
    void cancel_sweep();
    [[nodiscard]] bool is_sweeping() const { return !waiting_.empty(); }
    /// How many shapes are done, and of how many.
    [[nodiscard]] std::pair<std::size_t, std::size_t> progress() const {
        return {planned_ - waiting_.size(), planned_};
    }
    /// The error of the most recent shape that could not be run.
    [[nodiscard]] const std::optional<Error>& last_error() const { return last_error_; }

    [[nodiscard]] bool has_second_shape() const { return second_shape_launch_.has_value(); }
    [[nodiscard]] const std::optional<Launch>& second_shape_launch() const { return second_shape_launch_; }
    [[nodiscard]] bool awaits_second_shape() const { return second_shape_launch_ && !second_shape_; }
    /// Null until the second shape has run, and also if its launch is illegal.
    [[nodiscard]] const SecondShape* second_shape() const {
        return second_shape_ && second_shape_->outcome.trace ? second_shape_.get() : nullptr;
    }
    void set_second_shape(std::optional<Launch> launch);

Q_SIGNALS:
    void changed();
    void second_shape_changed();

private:
    void follow_run();
    void note_open_shape();
    void rerun_rows();
    void store_row(const ShapeResult& result);
    void plan(const std::vector<Dim3>& blocks);
    void try_next();
    void run_second_shape();

    Models models_;
    Scenario tried_scenario_;
    BuildTarget target_;
    std::vector<ShapeResult> rows_;
    std::vector<Dim3> pinned_;
    std::deque<Dim3> waiting_;
    QTimer batch_delay_;
    std::size_t planned_ = 0;
    std::optional<Error> last_error_;
    std::optional<Launch> second_shape_launch_;
    std::shared_ptr<const SecondShape> second_shape_;
};

}  // namespace gridlens::ui
