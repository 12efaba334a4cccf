#pragma once

#include <QObject>
#include <functional>

#include "gpu/model/error.h"
#include "gpu/model/scenario.h"

namespace gridlens::ui {

/// How far a kernel has changed, from the least to the most. It decides how much of the view and the selection is
/// reset.
enum class KernelChange {
    Compiled,    ///< Its parameters are known for the first time.
    Picture,     ///< It works on another picture.
    Parameters,  ///< Its parameters, or the sizes that they stand for, are different.
    Kernel,      ///< It is another kernel.
};

/// What the user wants to run. It only asks for runs; `RunModel` makes them.
///
/// Text that is being typed often does not compile, and the picture should not vanish at every key. So the editor's
/// text, called the draft, is kept apart from the scenario, whose source is the last text that compiled. A run compiles
/// the draft, guesses the arguments and sizes that are missing, and hands the result back through `accept`.
class ScenarioModel : public QObject {
    Q_OBJECT

public:
    /// The scenario after a run has compiled the draft and filled in its guesses.
    struct Completed {
        Scenario scenario;
        std::optional<Signature> signature{};
        std::optional<Error> draft_error{};
    };

    /// Replaces both the scenario and the draft. Whatever the scenario leaves out is guessed.
    void open(Scenario scenario, const QString& title);
    /// Opens a file of a project, and runs nothing until `adopt` brings one of its launches.
    void open_without_launch(Source source);
    /// Switches to another launch of the open text. The draft stays, so the user's edits are kept.
    void adopt(Scenario scenario);
    /// Sets the draft. While it does not compile, the previous scenario and its picture stay.
    void edit_source(Source source);
    void choose_kernel(const std::string& name);
    void change(const std::function<void(Scenario&)>& edit);
    void set_block(Dim3 block);
    /// Sets the grid, which then no longer follows the size of the data.
    void set_grid(Dim3 grid);
    void set_grid_fits(bool fits);
    /// Null stands for the built-in picture.
    void use_picture(const std::shared_ptr<const Picture>& picture);
    /// Takes the scenario that a run has completed. `take_outcome` is called once the scenario is stored, and before
    /// the panels are told, so that no panel sees the new kernel together with the old kernel's trace.
    void accept(const Completed& completed, const std::function<void()>& take_outcome);

    /// The scenario, whose source is the last text that compiled.
    [[nodiscard]] const Scenario& current() const { return scenario_; }
    /// The source as it stands in the editor.
    [[nodiscard]] const Source& draft() const { return draft_; }
    /// Whether the draft is yet to become the scenario's source.
    [[nodiscard]] bool is_draft_new() const { return is_draft_new_; }
    [[nodiscard]] bool waits_for_launch() const { return waits_for_launch_; }
    /// The kernel to take from a new draft. Empty leaves the choice to the text.
    [[nodiscard]] const std::string& wanted_kernel() const { return wanted_kernel_; }
    /// Why the draft cannot run. The picture is then stale.
    [[nodiscard]] const std::optional<Error>& draft_error() const { return draft_error_; }
    /// The open kernel's parameters, which are known even if its last run failed. Null until it has compiled.
    [[nodiscard]] const Signature* signature() const { return signature_ ? &*signature_ : nullptr; }

    [[nodiscard]] const QString& title() const { return title_; }
    /// When the user switches to another kernel, the title becomes that kernel's name, unless the title is fixed.
    void set_title_is_fixed(bool is_fixed) { is_title_fixed_ = is_fixed; }
    /// Brings a window that has just been made up to date, with the title in its language.
    void announce(const QString& title);

Q_SIGNALS:
    /// Tells the other models to drop what the change makes meaningless. The old trace is still there and may not fit
    /// the view any more, so a receiver must not read it or emit anything. Panels wait for `kernel_changed`.
    void kernel_about_to_change(gridlens::ui::KernelChange change);
    /// `open` or `adopt` has put another scenario in place. It comes before `opened` and before the run starts.
    void replaced();
    void opened();
    /// Follows `kernel_about_to_change` once all models agree with each other again.
    void kernel_changed();
    void draft_changed();
    void changed();
    /// Asks for a run. If `is_typing`, the run may wait for a pause in the typing.
    void run_needed(bool is_typing);

private:
    void open(Scenario scenario, const QString& title, bool waits_for_launch);
    void replace(Scenario scenario);
    void settle_and_run();

    Scenario scenario_;
    Source draft_;
    std::string wanted_kernel_;
    bool is_draft_new_ = false, is_title_fixed_ = false, waits_for_launch_ = false;
    std::optional<Error> draft_error_;
    std::optional<Signature> signature_;
    QString title_;
};

}  // namespace gridlens::ui
