#pragma once

#include <QObject>

#include "gpu/examine/small_launch.h"

namespace gridlens::ui {

class RunModel;
class ScenarioModel;
class Worker;

/// Makes the launch small enough to read, and can bring the large one back.
class Shrinking : public QObject {
    Q_OBJECT

public:
    struct Models {
        Worker& worker;
        ScenarioModel& scenario;
        RunModel& run;
    };

    explicit Shrinking(const Models& models);

    [[nodiscard]] bool is_offered() const;
    /// The edits that would make the launch smaller than it gets without them. Empty if there are none.
    [[nodiscard]] std::vector<ConstantEdit> offered_edits() const;
    [[nodiscard]] bool can_restore() const;
    [[nodiscard]] bool is_busy() const { return is_busy_; }
    [[nodiscard]] const std::optional<Error>& failure() const { return failure_; }

    void shrink(bool edits_constants);
    void restore();

Q_SIGNALS:
    void changed();

private:
    void follow_undo();

    Models models_;
    std::optional<Scenario> large_;
    /// The scenarios before and after an edit of constants. Undoing or redoing it in the editor brings back the launch
    /// that goes with the text.
    std::optional<std::array<Scenario, 2>> edit_;
    std::optional<Error> failure_;
    bool is_busy_ = false;
};

}  // namespace gridlens::ui
