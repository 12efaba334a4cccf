#pragma once

#include <QObject>
#include <QTimer>

#include "gpu/examine/examine.h"

namespace gridlens::ui {

class RunModel;
class ScenarioModel;
class SelectionModel;
class ViewModel;
class Worker;

/// Runs the later stages of `examine`, which are too slow for the picture to wait for. The check of the `-G` build, the
/// search for causes and the comparison with the reference start when the user first pauses after a run. Awkward sizes
/// are tried only on request.
class Review : public QObject {
    Q_OBJECT

public:
    struct Models {
        Worker& worker;
        ScenarioModel& scenario;
        RunModel& run;
        SelectionModel& selection;
        ViewModel& view;
    };

    explicit Review(const Models& models);

    [[nodiscard]] const std::vector<Cause>& causes() const { return causes_; }
    [[nodiscard]] const std::optional<SizeAssumption>& assumption() const { return assumption_; }
    [[nodiscard]] const std::vector<Difference>& differences() const { return differences_; }
    [[nodiscard]] const std::optional<Error>& why_not_compared() const { return why_not_compared_; }
    /// Nothing until the review has ended.
    [[nodiscard]] std::optional<std::uint32_t> logged_blocks() const { return logged_blocks_; }
    [[nodiscard]] bool is_done() const { return is_done_; }
    /// In an exercise, causes come without their remedies, since a click would solve it.
    void set_offers_remedies(bool offers) { offers_remedies_ = offers; }

    /// Runs the kernel on awkward sizes, and opens the smallest that fails, if any does.
    void try_awkward_sizes();
    /// Goes back to the sizes from before `try_awkward_sizes`.
    void leave_awkward_size();
    [[nodiscard]] bool is_trying_awkward_sizes() const { return is_trying_; }
    [[nodiscard]] const std::optional<AwkwardSizes>& awkward() const { return awkward_; }

Q_SIGNALS:
    void changed();

private:
    void postpone();
    void start();
    void take(Examination& found, const Outcome& first);

    Models models_;
    bool is_done_ = true, is_trying_ = false, offers_remedies_ = true;
    QTimer pause_;
    std::vector<Cause> causes_;
    std::optional<SizeAssumption> assumption_;
    std::optional<std::uint32_t> logged_blocks_;
    std::vector<Difference> differences_;
    std::optional<Error> why_not_compared_;
    std::optional<AwkwardSizes> awkward_;
    Scenario before_awkward_;
};

}  // namespace gridlens::ui
