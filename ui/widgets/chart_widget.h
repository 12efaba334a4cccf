#pragma once

#include <QWidget>
#include <memory>

#include "ui/paint/charts/chart.h"

namespace gridlens::ui {

/// Shows a chart, as wide as the layout makes it, and reports where it is clicked.
class ChartView : public QWidget {
    Q_OBJECT

public:
    /// `name` is for screen readers.
    ChartView(const QString& name, std::unique_ptr<Chart> chart);

    [[nodiscard]] QSize sizeHint() const override { return {em(font(), 12), chart_->height()}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

Q_SIGNALS:
    void pressed(QPointF point);
    void dragged(QPointF point);

protected:
    [[nodiscard]] Chart& any_chart() const { return *chart_; }

    bool event(QEvent* event) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void follow_chart();

    std::unique_ptr<Chart> chart_;
};

/// A `ChartView` that makes its own chart of that kind.
template <class SomeChart>
class ChartWidget : public ChartView {
public:
    explicit ChartWidget(const QString& name) : ChartView(name, std::make_unique<SomeChart>()) {}

    [[nodiscard]] SomeChart& chart() const { return static_cast<SomeChart&>(any_chart()); }
};

}  // namespace gridlens::ui
