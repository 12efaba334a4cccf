#pragma once

#include <QWidget>
#include <vector>

namespace gridlens::ui {

class Inspection;
class Playback;
class Profiling;
class RunModel;
class ViewModel;

/// Below the canvas: what its colours and patterns mean. It lists only those that the trace holds.
class Legend : public QWidget {
    Q_OBJECT

public:
    struct Models {
        RunModel& run;
        ViewModel& view;
        Inspection& inspection;
        Profiling& profiling;
        Playback& playback;
    };

    explicit Legend(const Models& models, QWidget* parent = nullptr);

    enum class Swatch {
        None,
        FourColours,
        Palette,
        Waste,
        Ramp,
        Untouched,
        Contested,
        Stray,
        SeveralBlocks,
        Idle,
        Waiting,
        Ended
    };
    struct Entry {
        Swatch swatch;
        QString text;
    };

    [[nodiscard]] std::vector<Entry> entries() const;
    [[nodiscard]] bool hasHeightForWidth() const override { return true; }
    [[nodiscard]] int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] Entry colour_entry() const;
    [[nodiscard]] Entry waste_entry() const;
    /// Where each entry goes, in as many lines as `width` needs.
    [[nodiscard]] std::vector<QRect> arrange(const std::vector<Entry>& entries, int width) const;
    [[nodiscard]] int swatch_width(Swatch swatch) const;

    Models models_;
};

}  // namespace gridlens::ui
