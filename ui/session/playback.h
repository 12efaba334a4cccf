#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

#include "gpu/device/schedule.h"
#include "gpu/model/storage.h"

namespace gridlens::ui {

class Measuring;
class PresentationModel;
class RunModel;

/// An imaginary card, for showing how blocks would be scheduled on that many SMs.
struct SmModel {
    std::uint32_t sms = 4;
    BlockOrder order = BlockOrder::Rising;

    bool operator==(const SmModel&) const = default;
};

/// Animates on the canvas when and where each block runs, while the Blocks page is open. The schedule is either one
/// recorded on a card, or one computed for an `SmModel`.
class Playback : public QObject {
    Q_OBJECT

public:
    struct Models {
        RunModel& run;
        PresentationModel& presentation;
        Measuring& measuring;
    };

    explicit Playback(const Models& models);

    /// Null while the page is closed, or there is nothing to show.
    [[nodiscard]] const std::shared_ptr<const Schedule>& schedule() const { return schedule_; }
    /// The schedule's `BlockRun`s as raw words, for the shader.
    [[nodiscard]] const StoragePtr& words() const { return words_; }
    [[nodiscard]] std::uint32_t tick() const { return tick_; }
    [[nodiscard]] std::uint32_t length() const { return length_; }
    [[nodiscard]] bool is_playing() const { return frames_.isActive(); }
    [[nodiscard]] bool is_model() const { return is_model_; }
    [[nodiscard]] const SmModel& model() const { return model_; }

    void show_model(bool shows);
    void set_model(SmModel model);
    /// Jumps to that tick, and pauses.
    void scrub(std::uint32_t tick);
    void play_or_pause();

Q_SIGNALS:
    void changed();

private:
    void rebuild();
    void advance();

    Models models_;
    bool is_model_ = false;
    SmModel model_;
    std::shared_ptr<const Schedule> schedule_;
    StoragePtr words_;
    std::uint32_t tick_ = 0, length_ = 0, played_from_ = 0;
    QTimer frames_;
    QElapsedTimer played_;
};

}  // namespace gridlens::ui
