#pragma once

#include <QWidget>

#include "ui/session/times.h"

namespace gridlens::ui {

/// Upload, kernel and download on one scale, and beside them the recent shapes' kernel times on a scale of their own.
class TimingChart : public QWidget {
    Q_OBJECT

public:
    using QWidget::QWidget;

    void show_times(const Times& times, const Launch& current);
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void draw_phases(QPainter& painter, const QRect& room, const Timing& timing) const;
    void draw_recent(QPainter& painter, const QRect& room) const;

    Times times_;
    Launch current_;
};

}  // namespace gridlens::ui
