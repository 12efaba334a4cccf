#pragma once

#include <QWidget>

#include "ui/paint/stage/caption.h"

namespace gridlens::ui {

class Stepping;

/// Shows the stage's caption. A click on its map chooses a thread.
class CaptionView : public QWidget {
    Q_OBJECT

public:
    explicit CaptionView(Stepping& stepping, QWidget* parent = nullptr);

    /// Nothing while there is no recording.
    [[nodiscard]] std::optional<Caption> caption() const;
    [[nodiscard]] QSize sizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] std::optional<std::uint32_t> thread_at(QPointF point) const;

    Stepping& stepping_;
};

}  // namespace gridlens::ui
