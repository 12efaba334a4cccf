// The part of `Stepping` that stores and restores a place, for lessons.
#include <algorithm>

#include "ui/session/run_model.h"
#include "ui/session/stepping.h"

namespace gridlens::ui {
namespace {

/// In the order of `steps::Grain`.
const std::array<std::string, 3> grain_names{"barrier", "turn", "line"};

}  // namespace

course::StepsPlace Stepping::place() const {
    if (!recording_) return {};
    const steps::BlockRun& run = recording_->run;
    course::StepsPlace place{run.block, static_cast<std::uint32_t>(step_), thread_,
                             grain_names[static_cast<std::size_t>(grain_)], chosen_rows_};
    place.window = window_;
    if (!chosen_focus_) return place;
    place.array = run.arrays[chosen_focus_->cell.array].name;
    place.element = chosen_focus_->cell.element;
    place.time = chosen_focus_->write ? run.accesses[*chosen_focus_->write].line + 1 : 0;
    return place;
}

void Stepping::show_place(const course::StepsPlace& place) {
    if (models_.run.trace() == nullptr) return;
    chosen_block_ = place.block;
    if (recording_ && !is_stale_ && !is_busy_ && !race_ && recording_->run.block == wanted_block()) {
        go_to_place(place);
        Q_EMIT moved();
    } else {
        wanted_place_ = place;
        is_stale_ = true;
        follow_view();
    }
}

void Stepping::go_to_place(const course::StepsPlace& place) {
    const steps::BlockRun& run = recording_->run;
    const auto grain = std::ranges::find(grain_names, place.grain) - grain_names.begin();
    chosen_grain_ = grain < std::ssize(grain_names) ? std::optional(static_cast<steps::Grain>(grain)) : std::nullopt;
    chosen_rows_ = place.rows;
    grain_ = chosen_grain_.value_or(steps::usual_grain(run));
    steps_ = steps::cut_into_steps(run, grain_);
    step_ = std::min<std::size_t>(place.step.value_or(UINT32_MAX), steps_.size() - 1);
    player_.stop();
    chosen_focus_.reset();
    thread_ = recording_->main_result ? recording_->main_result->thread : 0;
    // Variables of several scopes can share a name, so the one that is drawn is meant.
    const auto array = std::ranges::find_if(
        run.arrays, [&](const steps::Array& each) { return each.name == place.array && each.is_drawn(); });
    if (array != run.arrays.end()) {
        chosen_focus_ = steps::focus_on(run, {static_cast<std::uint32_t>(array - run.arrays.begin()), place.element},
                                        std::min(place.time.value_or(run.end()), run.end()));
        thread_ = chosen_focus_->thread;
    } else if (!place.thread) {
        adopt_selection();
    }
    if (place.thread && *place.thread < run.threads()) {
        if (!chosen_focus_ && *place.thread != thread_) chosen_focus_ = steps::main_result(run, place.thread);
        thread_ = *place.thread;
    }
    window_ = place.window;
    Q_EMIT window_requested();
}

}  // namespace gridlens::ui
