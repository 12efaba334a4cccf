#pragma once

#include <QWidget>

#include "gpu/replay/story.h"

namespace gridlens::ui {

/// A few of a thread's steps around the current one, reads on the left and writes on the right, with a line from each
/// read to the write that its value went into.
class StepView : public QWidget {
    Q_OBJECT

public:
    explicit StepView(QWidget* parent = nullptr);

    /// `story` must last until the next call.
    void show_steps(const replay::Story* story, std::size_t current);

Q_SIGNALS:
    void chosen(std::size_t step);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] int row_height() const { return fontMetrics().height() + 5; }
    [[nodiscard]] QString name_of(std::size_t step) const;
    [[nodiscard]] QRectF box_of(std::size_t step) const;

    const replay::Story* story_ = nullptr;
    std::size_t current_ = 0, first_ = 0, rows_ = 0;
};

}  // namespace gridlens::ui
