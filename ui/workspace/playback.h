#pragma once

#include <QElapsedTimer>
#include <QTimer>

#include "gpu/analysis/schedule.h"
#include "gpu/trace/storage.h"

namespace gridlens::ui {

class Workspace;

struct SmModel {
    std::uint32_t sms = 4;
    BlockOrder order = BlockOrder::Rising;

    bool operator==(const SmModel&) const = default;
};

/// The blocks' schedule that the canvas replays while its page is open. `Workspace::playback_changed` announces each
/// tick.
class Playback {
public:
    explicit Playback(Workspace& workspace);

    /// Null while the page is closed, or there is nothing to show.
    [[nodiscard]] const std::shared_ptr<const Schedule>& schedule() const { return schedule_; }
    /// Its blocks, for the shader.
    [[nodiscard]] const StoragePtr& words() const { return words_; }
    [[nodiscard]] std::uint32_t tick() const { return tick_; }
    [[nodiscard]] std::uint32_t length() const { return length_; }
    [[nodiscard]] bool is_playing() const { return frames_.isActive(); }
    [[nodiscard]] bool is_model() const { return is_model_; }
    [[nodiscard]] const SmModel& model() const { return model_; }

    void show_model(bool shows);
    void set_model(SmModel model);
    /// Pauses there.
    void scrub(std::uint32_t tick);
    void play_or_pause();

private:
    void rebuild();
    void advance();

    Workspace& workspace_;
    bool is_model_ = false;
    SmModel model_;
    std::shared_ptr<const Schedule> schedule_;
    StoragePtr words_;
    std::uint32_t tick_ = 0, length_ = 0, played_from_ = 0;
    QTimer frames_;
    QElapsedTimer played_;
};

}  // namespace gridlens::ui
