#pragma once

#include <QWidget>
#include <array>

class QLabel;
class QPushButton;
class QSlider;

namespace gridlens::ui {

class SegmentedControl;
class Stepping;

/// Plays, steps and scrubs through a recording, and sets how fine the steps are.
class TimeBar : public QWidget {
    Q_OBJECT

public:
    explicit TimeBar(Stepping& stepping, QWidget* parent = nullptr);

protected:
    void changeEvent(QEvent* event) override;

private:
    enum Button { First, Back, Play, Forward, Last };

    void refresh();
    void draw_icons();

    Stepping& stepping_;
    std::array<QPushButton*, Last + 1> buttons_{};
    QSlider* slider_;
    QLabel* position_;
    SegmentedControl* grain_;
    bool shows_pause_ = false;
};

}  // namespace gridlens::ui
