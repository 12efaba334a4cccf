#include "ui/session/selection_model.h"

#include <utility>

#include "ui/session/run_model.h"
#include "ui/session/scenario_model.h"

namespace gridlens::ui {

SelectionModel::SelectionModel(const ScenarioModel& scenario, const RunModel& run) {
    connect(&scenario, &ScenarioModel::kernel_about_to_change, this, [this](KernelChange change) {
        if (change >= KernelChange::Picture) selection_ = {};
        if (change >= KernelChange::Parameters) hovered_ = {};
    });
    connect(&scenario, &ScenarioModel::opened, this, [this] { mark_lines({}); });
    connect(&run, &RunModel::finished, this, [this, &run] { drop_what_is_gone(run.trace()); });
}

void SelectionModel::drop_what_is_gone(const Trace* trace) {
    selection_.access.reset();
    const auto is_gone = [&](const Pick& pick) {
        return trace != nullptr && pick.element && pick.element->buffer >= trace->buffers.size();
    };
    if (is_gone(selection_.pick)) selection_ = {};
    if (is_gone(hovered_)) hovered_ = {};
}

void SelectionModel::select(const Selection& selection) {
    if (std::exchange(selection_, selection) == selection) return;
    Q_EMIT changed();
}

void SelectionModel::hover(const Pick& pick) {
    if (std::exchange(hovered_, pick) != pick) Q_EMIT hover_changed();
}

void SelectionModel::mark_lines(std::pair<int, int> first_and_last) {
    if (std::exchange(marked_lines_, first_and_last) != first_and_last) Q_EMIT marked_lines_changed();
}

void SelectionModel::set_spotlight(bool is_on) {
    if (std::exchange(has_spotlight_, is_on) != is_on) Q_EMIT hover_changed();
}

}  // namespace gridlens::ui
