#pragma once

#include <QWidget>

#include "gpu/replay/thread_history.h"

namespace gridlens::ui {

/// A few of a thread's steps around the current one, reads on the left and writes on the right, with a line from each
/// read to the write that its value went into.
class AccessStrip : public QWidget {
    Q_OBJECT

public:
    explicit AccessStrip(QWidget* parent = nullptr);

    /// `history` must last until the next call.
    void show_steps(const replay::ThreadHistory* history, std::size_t current);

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

    const replay::ThreadHistory* history_ = nullptr;
    std::size_t current_ = 0, first_ = 0, rows_ = 0;
};

}  // namespace gridlens::ui
