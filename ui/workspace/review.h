#pragma once

#include <QTimer>

#include "gpu/diagnosis/awkward.h"
#include "gpu/diagnosis/cause.h"
#include "gpu/diagnosis/comparison.h"

namespace gridlens::ui {

class Workspace;

/// The slower checks of a run: the `-G` build, causes and the reference in the first pause, and awkward sizes on
/// request. Whatever arrives is announced by `Workspace::review_changed`.
class Review {
public:
    Review(Workspace& workspace, bool checks_as_written);

    [[nodiscard]] const std::vector<Cause>& causes() const { return causes_; }
    [[nodiscard]] const std::vector<Difference>& differences() const { return differences_; }
    [[nodiscard]] const std::optional<Error>& why_not_compared() const { return why_not_compared_; }
    [[nodiscard]] bool is_done() const { return is_done_; }

    /// Opens the smallest that fails, if any does.
    void try_awkward_sizes();
    /// Goes back to the sizes from before.
    void leave_awkward_size();
    [[nodiscard]] bool is_trying_awkward_sizes() const { return is_trying_; }
    [[nodiscard]] const std::optional<AwkwardSizes>& awkward() const { return awkward_; }

private:
    void postpone();
    void start();

    Workspace& workspace_;
    bool checks_as_written_, is_done_ = true, is_trying_ = false;
    QTimer pause_;
    std::vector<Cause> causes_;
    std::vector<Difference> differences_;
    std::optional<Error> why_not_compared_;
    std::optional<AwkwardSizes> awkward_;
    Scenario before_awkward_;
};

}  // namespace gridlens::ui
