#pragma once

#include <QWidget>
#include <array>

class QLabel;
class QPushButton;
class QRadioButton;
class QSpinBox;

namespace gridlens {
struct Finding;
}

namespace gridlens::ui {

class RunModel;
class Shrinking;
class Stepping;

/// Above the stage: which block it shows, the offer to make the launch small, and what to know about the recording,
/// such as the two orders of a race.
class StageBar : public QWidget {
    Q_OBJECT

public:
    struct Models {
        RunModel& run;
        Stepping& stepping;
        Shrinking& shrinking;
    };

    explicit StageBar(const Models& models, QWidget* parent = nullptr);

private:
    void show_block();
    void show_offers();
    void show_notes();
    [[nodiscard]] const Finding* first_race() const;

    Models models_;
    std::array<QSpinBox*, 3> block_{};
    QPushButton *rows_, *shrink_, *shrink_constants_, *restore_, *try_orders_;
    QLabel *grid_, *hint_, *note_;
    std::array<QRadioButton*, 2> orders_{};
    std::array<QLabel*, 2> order_texts_{};
};

}  // namespace gridlens::ui
