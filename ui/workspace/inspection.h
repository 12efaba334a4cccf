#pragma once

#include "gpu/replay/story.h"
#include "gpu/replay/variable_map.h"
#include "ui/workspace/view.h"

namespace gridlens::ui {

class Workspace;

/// The runs that are made again to look closer: for the selection, a shared array or a variable.
/// Whatever arrives is announced by `Workspace::detail_changed`.
class Inspection {
public:
    explicit Inspection(Workspace& workspace);

    /// The lit threads' maps, and all who touched the selected element.
    [[nodiscard]] const Trace* detail() const { return detail_ ? &*detail_ : nullptr; }
    [[nodiscard]] const std::optional<ThreadRange>& lit_threads() const { return lit_threads_; }
    /// Of the selected thread.
    [[nodiscard]] const replay::Story* story() const { return story_ ? &*story_ : nullptr; }
    /// The step of the story that is being looked at. None if the replay did not reach the selected element.
    [[nodiscard]] std::optional<std::size_t> step() const { return step_; }
    [[nodiscard]] std::vector<std::string> variables() const;
    /// Null until it has come for the view's variable.
    [[nodiscard]] const replay::VariableMap* variable_map() const;
    /// In the block whose shared memory is shown.
    [[nodiscard]] std::uint32_t barriers() const { return barriers_; }
    [[nodiscard]] bool is_busy() const { return wants_detail_ || wants_shared_ || wants_variable_; }

    void go_to_step(std::size_t step);
    /// Zooms to a finding's example, and marks its line.
    void reveal(const Finding& finding);

private:
    void follow_view();
    void update_detail();
    void update_shared();
    void update_variable();
    void choose_step();
    void reveal_shared(const Finding& finding, std::size_t array, Direction direction);

    Workspace& workspace_;
    std::optional<Trace> detail_;
    std::optional<ThreadRange> lit_threads_;
    std::optional<replay::Story> story_;
    std::optional<std::size_t> step_;
    std::shared_ptr<const replay::VariableMap> variable_map_;
    std::optional<replay::SharedMoment> asked_moment_;
    std::string asked_variable_;
    std::uint32_t barriers_ = 0;
    bool wants_detail_ = false, wants_shared_ = false, wants_variable_ = false;
};

}  // namespace gridlens::ui
