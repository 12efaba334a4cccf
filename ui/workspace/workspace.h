#pragma once

#include <QObject>
#include <QTimer>

#include "gpu/run/engine_status.h"
#include "gpu/run/outcome.h"
#include "ui/workspace/job_queue.h"
#include "ui/workspace/view.h"

namespace gridlens {
class Runner;
}

namespace gridlens::ui {

class Course;
class Document;
class Inspection;
class Measuring;
class Playback;
class Profiling;
class Program;
class Review;
class ShapeTable;

/// The open scenario, what came of it, and what the user is looking at. Panels watch its signals and never call each
/// other. Kernels run on a worker thread; all else here belongs to the UI thread.
class Workspace : public QObject {
    Q_OBJECT

public:
    using Delivery = std::function<void()>;
    using Work = std::function<Delivery(Runner&, const std::stop_token&)>;

    explicit Workspace(std::unique_ptr<Runner> runner, const RunOptions& options = {});
    ~Workspace() override;

    /// Starts afresh: the view and the selection are dropped. What the scenario lacks is guessed.
    void open(Scenario scenario, const QString& title, ViewMode mode = ViewMode::Data);
    /// Another launch of the open text, which keeps its edits.
    void adopt(Scenario scenario);
    /// While the text does not compile, the last kernel's scenario and picture stay.
    void edit_source(Source source);
    void choose_kernel(const std::string& name);
    void change_scenario(const std::function<void(Scenario&)>& edit);
    void set_block(Dim3 block);
    /// Fixes the grid.
    void set_grid(Dim3 grid);
    void set_grid_fits(bool fits);
    /// Null stands for the built-in one.
    void use_picture(const std::shared_ptr<const Picture>& picture);

    /// Ends whatever runs, as before closing.
    void cancel_work();
    /// The user has given up waiting.
    void stop_run();

    void show_page(Page page);
    void set_presenting(bool presents);
    void show_panel(Panel panel);
    /// Dims all but the selection's surroundings.
    void set_spotlight(bool is_on);
    /// For a window that has just been made, with the title in its language.
    void announce_all(const QString& title);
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

    // For the workspace's own parts.
    /// Runs `work` on the worker, and what it returns back here, unless a newer request has come since.
    void in_background(JobKind kind, Work work);
    void rerun();
    void cancel(JobKind kind) { jobs_.cancel(kind); }
    [[nodiscard]] const RunOptions& options() const { return options_; }
    [[nodiscard]] const std::shared_ptr<const Outcome>& shared_outcome() const { return outcome_; }
    /// The same run, with more findings.
    void amend_outcome(std::shared_ptr<const Outcome> outcome);
    void show_shared_arrays(const std::vector<BufferTrace>& arrays);

    [[nodiscard]] Course& course() const { return *course_; }
    [[nodiscard]] Document& document() const { return *document_; }
    [[nodiscard]] Inspection& inspection() const { return *inspection_; }
    [[nodiscard]] Review& review() const { return *review_; }
    [[nodiscard]] Measuring& measuring() const { return *measuring_; }
    [[nodiscard]] Profiling& profiling() const { return *profiling_; }
    [[nodiscard]] Playback& playback() const { return *playback_; }
    [[nodiscard]] Program& program() const { return *program_; }
    [[nodiscard]] ShapeTable& shapes() const { return *shapes_; }

    /// Its source is the last that compiled.
    [[nodiscard]] const Scenario& scenario() const { return scenario_; }
    /// The source as it stands in the editor.
    [[nodiscard]] const Source& draft() const { return draft_; }
    /// Why the draft cannot run. The picture is then stale.
    [[nodiscard]] const std::optional<Error>& draft_error() const { return draft_error_; }
    [[nodiscard]] const QString& title() const { return title_; }
    /// The last run that ended, which is behind the scenario while `busy()`. Null before it, and after a failure.
    [[nodiscard]] const Outcome* outcome() const { return outcome_.get(); }
    /// The outcome's, with the shared arrays as further buffers.
    [[nodiscard]] const Trace* trace() const { return shown_ ? &*shown_ : nullptr; }
    [[nodiscard]] bool is_shared(std::size_t buffer) const {
        return outcome_ && buffer >= outcome_->arguments.buffers.size();
    }
    [[nodiscard]] const std::optional<Error>& failure() const { return failure_; }
    /// Of the open kernel, also while its last run has failed. Null until it has compiled.
    [[nodiscard]] const Signature* signature() const { return signature_ ? &*signature_ : nullptr; }
    [[nodiscard]] bool busy() const { return busy_; }
    /// How much of the running launch is done, where the engine can tell.
    [[nodiscard]] std::optional<double> progress() const;
    [[nodiscard]] const View& view() const { return view_; }
    [[nodiscard]] std::uint32_t slices() const;
    [[nodiscard]] const Selection& selection() const { return selection_; }
    [[nodiscard]] const Spot& hovered() const { return hovered_; }
    [[nodiscard]] Page page() const { return page_; }
    [[nodiscard]] bool is_presenting() const { return is_presenting_; }
    [[nodiscard]] Panel panel() const { return panel_; }
    [[nodiscard]] bool has_spotlight() const { return has_spotlight_; }
    [[nodiscard]] bool has_card() const { return engine_ && engine_->card; }
    /// Nothing until the first run has ended.
    [[nodiscard]] const std::optional<EngineStatus>& engine() const { return engine_; }
    [[nodiscard]] DisplayPath display_path() const { return display_path_; }
    [[nodiscard]] const std::optional<Error>& why_no_interop() const { return why_no_interop_; }

Q_SIGNALS:
    void opened();
    /// The scenario has been replaced by another, also when one is opened.
    void replaced();
    /// Also when one is opened.
    void kernel_changed();
    void draft_changed();
    void scenario_changed();
    /// A new run has ended; `outcome_changed` follows.
    void ran();
    void outcome_changed();
    void view_changed();
    void selection_changed();
    void hover_changed();
    void detail_changed();
    void review_changed();
    void document_changed();
    void page_changed();
    void times_changed();
    /// A timeline, a schedule or an experiment's result has come, or is awaited.
    void recordings_changed();
    void sheet_changed();
    void profile_changed();
    void requests_changed();
    void playback_changed();
    void shapes_changed();
    void rival_changed();
    void program_changed();
    void course_changed();
    void presenting_changed();
    void engine_changed();
    void opengl_lost();
    void reveal_requested();
    void line_requested(int line);

private:
    struct Result;

    void fail(const Error& error);
    void note_engine(const EngineStatus& status);
    void mark_busy();
    void take(const Result& result);
    void take_outcome(std::shared_ptr<const Outcome> outcome);
    void forget_run(ViewMode mode);
    void announce_and_run();
    void start_afresh(ViewMode mode);
    [[nodiscard]] View valid(View view) const;

    std::unique_ptr<Runner> runner_;
    RunOptions options_;
    Scenario scenario_;
    Source draft_;
    std::string wanted_kernel_;
    bool is_draft_new_ = false;
    QString title_;
    std::shared_ptr<const Outcome> outcome_;
    std::optional<Trace> shown_;
    std::optional<Error> failure_, draft_error_, why_no_interop_;
    std::optional<Signature> signature_;
    bool busy_ = false, needs_first_view_ = false;
    View view_;
    Selection selection_;
    Spot hovered_;
    Page page_ = Page::Thread;
    Panel panel_ = Panel::Source;
    bool is_presenting_ = false, has_spotlight_ = false;
    QTimer typing_delay_;
    std::optional<EngineStatus> engine_;
    DisplayPath display_path_ = DisplayPath::Host;
    std::unique_ptr<Inspection> inspection_;
    std::unique_ptr<Review> review_;
    std::unique_ptr<Measuring> measuring_;
    std::unique_ptr<Profiling> profiling_;
    std::unique_ptr<Playback> playback_;
    std::unique_ptr<ShapeTable> shapes_;
    std::unique_ptr<Document> document_;
    std::unique_ptr<Program> program_;
    std::unique_ptr<Course> course_;
    JobQueue jobs_;  ///< Last, so that the worker ends before anything that it uses.
};

}  // namespace gridlens::ui
