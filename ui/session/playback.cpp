#include "ui/session/playback.h"

#include <algorithm>

#include "gpu/model/host_storage.h"
#include "ui/session/measuring.h"
#include "ui/session/presentation_model.h"
#include "ui/session/run_model.h"

namespace gridlens::ui {

Playback::Playback(const Models& models) : models_(models) {
    frames_.setInterval(std::chrono::milliseconds(33));
    connect(&frames_, &QTimer::timeout, this, &Playback::advance);
    // There is no need to follow `RunModel`, because `recordings_changed` is emitted after every run.
    connect(&models.presentation, &PresentationModel::page_changed, this, &Playback::rebuild);
    connect(&models.measuring, &Measuring::recordings_changed, this, &Playback::rebuild);
}

void Playback::show_model(bool shows) {
    is_model_ = shows;
    rebuild();
}

void Playback::set_model(SmModel model) {
    model_ = model;
    show_model(true);
}

void Playback::rebuild() {
    const Trace* trace = models_.run.trace();
    const bool is_shown = models_.presentation.page() == Page::Blocks && trace != nullptr &&
                          trace->launch.grid.count() <= most_scheduled_blocks;
    if (!is_shown && !schedule_ && models_.presentation.page() != Page::Blocks) return;
    const bool was_model = schedule_ && schedule_->tick_ns == 0;
    schedule_ = !is_shown   ? nullptr
                : is_model_ ? std::make_shared<Schedule>(model_schedule(
                                  static_cast<std::uint32_t>(trace->launch.grid.count()), model_.sms, model_.order))
                            : models_.measuring.schedule();
    words_.reset();
    length_ = schedule_ ? schedule_->length() : 0;
    if (schedule_) {
        const auto bytes = std::as_bytes(std::span(schedule_->blocks));
        words_ = storage_of({bytes.begin(), bytes.end()});
    }
    // When one model replaces another, the tick stays, which shows how much further more SMs have got by then.
    // Otherwise it starts part of the way in, where waiting, running and finished blocks can all be seen.
    scrub(was_model && is_model_ && tick_ < length_ ? tick_ : length_ * 2 / 5);
}

void Playback::scrub(std::uint32_t tick) {
    frames_.stop();
    tick_ = std::min(tick, length_);
    Q_EMIT changed();
}

void Playback::play_or_pause() {
    if (is_playing() || !schedule_) return scrub(tick_);
    played_from_ = tick_ = tick_ == length_ ? 0 : tick_;
    played_.start();
    frames_.start();
    Q_EMIT changed();
}

void Playback::advance() {
    // A recording always plays in the same few seconds, however long it really took. A model plays at a pace that does
    // not depend on its number of SMs, so that more SMs visibly finish sooner.
    constexpr double recording_seconds = 6;
    constexpr double one_sm_seconds = 16;
    constexpr double slowest_turns_per_second = 2;
    const double per_second =
        is_model_ ? std::max(static_cast<double>(schedule_->blocks.size()) / one_sm_seconds, slowest_turns_per_second)
                  : length_ / recording_seconds;
    const double reached = played_from_ + per_second * static_cast<double>(played_.elapsed()) / 1e3;
    if (reached >= length_) return scrub(length_);
    if (std::exchange(tick_, static_cast<std::uint32_t>(reached)) != static_cast<std::uint32_t>(reached))
        Q_EMIT changed();
}

}  // namespace gridlens::ui
