#pragma once

#include <QObject>

#include "gpu/analysis/findings.h"
#include "gpu/replay/element_inputs.h"
#include "gpu/replay/thread_history.h"
#include "gpu/replay/variable_map.h"
#include "ui/session/view.h"

namespace gridlens::ui {

class RunModel;
class SelectionModel;
class ViewModel;
class Worker;

/// Fetches the details that the main trace does not hold.
///
/// A trace keeps only the lowest and highest thread and a count for each element, since a log of every access would be
/// far too large. So when the user selects something, the launch is run again in the background, recording just the
/// highlighted threads and the selected element. Shared arrays, thread histories and the values of a variable come from
/// replays on the CPU engine, which are also made only on demand.
class Inspection : public QObject {
    Q_OBJECT

public:
    struct Models {
        Worker& worker;
        RunModel& run;
        SelectionModel& selection;
        ViewModel& view;
    };

    explicit Inspection(const Models& models);

    /// A second trace, whose owner maps hold only the highlighted threads, and which lists the accesses to the selected
    /// element. Null until that run has ended.
    [[nodiscard]] const Trace* detail() const { return detail_ ? &*detail_ : nullptr; }
    [[nodiscard]] const std::optional<ThreadRange>& highlighted_threads() const { return highlighted_threads_; }
    /// What the selected thread did, step by step. Null until its replay has ended.
    [[nodiscard]] const replay::ThreadHistory* history() const { return history_ ? &*history_ : nullptr; }
    /// The index of the step in `history()` that is shown. Empty if the replay did not reach the selected element.
    [[nodiscard]] std::optional<std::size_t> step() const { return step_; }
    /// What went into the selected element, and what it went into.
    struct Flow {
        std::optional<replay::ElementSet> inputs, uses;
    };
    /// Null until that replay has ended, and for a shared array.
    [[nodiscard]] const Flow* flow() const { return flow_ ? &*flow_ : nullptr; }
    /// Each thread's value of the view's variable. Null until that replay has ended.
    [[nodiscard]] const replay::VariableMap* variable_map() const;
    /// The number of barriers in the block whose shared memory is shown.
    [[nodiscard]] std::uint32_t barriers() const { return barriers_; }
    [[nodiscard]] bool is_busy() const { return awaits_detail_ || awaits_flow_ || awaits_shared_ || awaits_variable_; }

    void go_to_step(std::size_t step);
    /// Zooms to a finding's example, and marks its line.
    void reveal(const Finding& finding);

Q_SIGNALS:
    void changed();
    /// A replay has delivered the owner maps of the shared arrays, or the values of a variable.
    void maps_changed();

private:
    void follow_view();
    void update_detail();
    void update_flow();
    void update_shared();
    void update_variable();
    void choose_step();
    void reveal_shared(const Finding& finding, std::size_t array, Direction direction);

    Models models_;
    std::optional<Trace> detail_;
    std::optional<ThreadRange> highlighted_threads_;
    std::optional<replay::ThreadHistory> history_;
    std::optional<std::size_t> step_;
    std::optional<Flow> flow_;
    std::shared_ptr<const replay::VariableMap> variable_map_;
    std::optional<replay::BarrierPhase> requested_phase_;
    std::string requested_variable_;
    std::uint32_t barriers_ = 0;
    bool awaits_detail_ = false, awaits_flow_ = false, awaits_shared_ = false, awaits_variable_ = false;
};

}  // namespace gridlens::ui
