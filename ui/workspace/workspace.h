#pragma once

#include <QObject>
#include <QTimer>

#include "gpu/run/engine_status.h"
#include "gpu/run/outcome.h"
#include "ui/workspace/job_queue.h"
#include "ui/workspace/times.h"
#include "ui/workspace/view.h"

namespace gridlens {
class Runner;
}

namespace gridlens::ui {

/// The open scenario, what came of it, and what the user is looking at. Panels watch its signals and never call each
/// other. Kernels run on a worker thread; all else here belongs to the UI thread.
class Workspace : public QObject {
    Q_OBJECT

public:
    explicit Workspace(std::unique_ptr<Runner> runner, RunOptions options = {});
    ~Workspace() override;

    /// Starts afresh: the view, the selection and the times are dropped.
    void open(Scenario scenario, const QString& title, ViewMode mode = ViewMode::Data, const QString& note = {});
    void set_block(Dim3 block);
    /// Fixes the grid.
    void set_grid(Dim3 grid);
    void set_grid_fits(bool fits);
    /// Null stands for the built-in one.
    void use_picture(const std::shared_ptr<const Picture>& picture);
    void set_host_memory(HostMemory memory);

    /// Ends whatever runs, as before closing.
    void cancel_work();

    void set_view(View view);
    void change_view(const std::function<void(View&)>& edit);
    /// Also turns to the direction in which that buffer was touched.
    void show_buffer(std::size_t buffer);
    void select(const Selection& selection);
    void hover(const Spot& spot);
    /// Selects it, and brings it into view.
    void reveal(const Spot& spot);
    void set_display_path(DisplayPath path, std::optional<Error> why_no_interop);

    /// Runs `reading`, which may read a trace on the card. If the card is gone, starts again without it.
    void read_trace(const std::function<void()>& reading);

    [[nodiscard]] const Scenario& scenario() const { return scenario_; }
    [[nodiscard]] const QString& title() const { return title_; }
    /// What the user should know about where the scenario came from, such as what was guessed.
    [[nodiscard]] const QString& note() const { return note_; }
    /// The last run that ended, which is behind the scenario while `busy()`. Null before it, and after a failure.
    [[nodiscard]] const Outcome* outcome() const { return outcome_.get(); }
    [[nodiscard]] const Trace* trace() const { return outcome_ && outcome_->trace ? &*outcome_->trace : nullptr; }
    [[nodiscard]] const std::optional<Error>& failure() const { return failure_; }
    /// Of the open kernel, also while its last run has failed. Null until it has compiled.
    [[nodiscard]] const Signature* signature() const { return signature_ ? &*signature_ : nullptr; }
    /// The run that was repeated for the selection: the lit threads' maps, and all who touched the element.
    [[nodiscard]] const Trace* detail() const { return detail_ && detail_->trace ? &*detail_->trace : nullptr; }
    [[nodiscard]] bool busy() const { return busy_; }
    [[nodiscard]] const View& view() const { return view_; }
    [[nodiscard]] std::uint32_t slices() const;
    [[nodiscard]] const Selection& selection() const { return selection_; }
    [[nodiscard]] const std::optional<ThreadRange>& lit_threads() const { return lit_threads_; }
    [[nodiscard]] const Spot& hovered() const { return hovered_; }
    [[nodiscard]] const Times& times() const { return times_; }
    [[nodiscard]] HostMemory host_memory() const { return host_memory_; }
    /// Nothing until the first run has ended.
    [[nodiscard]] const std::optional<EngineStatus>& engine() const { return engine_; }
    [[nodiscard]] DisplayPath display_path() const { return display_path_; }
    [[nodiscard]] const std::optional<Error>& why_no_interop() const { return why_no_interop_; }

Q_SIGNALS:
    void opened();
    void scenario_changed();
    void outcome_changed();
    void view_changed();
    void selection_changed();
    void hover_changed();
    void detail_changed();
    void times_changed();
    void engine_changed();
    void reveal_requested();

private:
    using Delivery = std::function<void()>;
    using Work = std::function<Delivery(Runner&, const std::stop_token&)>;

    /// Runs `work` on the worker, and what it returns back here, unless a newer request has come since.
    void in_background(JobKind kind, Work work);
    void fail(const Error& error);
    void note_engine(const EngineStatus& status);
    void rerun();
    void take_outcome(std::shared_ptr<const Outcome> outcome);
    void update_detail();
    void measure();
    [[nodiscard]] View valid(View view) const;

    std::unique_ptr<Runner> runner_;
    RunOptions options_;
    Scenario scenario_;
    QString title_, note_;
    std::shared_ptr<const Outcome> outcome_, detail_;
    std::optional<Error> failure_, why_no_interop_;
    std::optional<Signature> signature_;
    bool busy_ = false, needs_first_view_ = false;
    View view_;
    Selection selection_;
    std::optional<ThreadRange> lit_threads_;
    Spot hovered_;
    Times times_;
    HostMemory host_memory_ = HostMemory::Pageable;
    QTimer timing_delay_;
    std::optional<EngineStatus> engine_;
    DisplayPath display_path_ = DisplayPath::Host;
    JobQueue jobs_;  ///< Last, so that the worker ends before anything that it uses.
};

}  // namespace gridlens::ui
