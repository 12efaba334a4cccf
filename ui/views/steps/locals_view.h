#pragma once

#include <QWidget>
#include <functional>

#include "ui/paint/figure.h"

namespace gridlens::ui {

class Debugger;
class Stepping;

/// The chosen thread's variables and local arrays, and one of the variables in all lanes of its warp.
///
/// It is painted as one figure, because a table of widgets takes longer to fill than a step may.
class LocalsView : public QWidget {
    Q_OBJECT

public:
    /// Something that can be clicked.
    struct Item {
        QRectF rect;
        QString text;
        std::function<void()> action;
    };

    LocalsView(Stepping& stepping, Debugger& debugger, QWidget* parent = nullptr);

    [[nodiscard]] const std::vector<Item>& items() const { return items_; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void refresh();
    void add_chip(const QString& text, bool is_changed, bool is_chosen, std::function<void()> action);
    void add_local_array(std::uint32_t array);
    void add_lanes(std::uint32_t array);

    Stepping& stepping_;
    Debugger& debugger_;
    std::string chosen_;  ///< The name of the variable that is shown in all lanes.
    Figure figure_;
    std::vector<Item> items_;
    QPointF next_;  ///< Where the next chip goes.
};

}  // namespace gridlens::ui
