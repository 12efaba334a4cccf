#pragma once

#include <QWidget>
#include <map>

namespace gridlens::ui {

class Stepping;

/// The steps side by side, each with its label. Where they do not all fit, it shows those around the current one.
class StepStrip : public QWidget {
    Q_OBJECT

public:
    explicit StepStrip(Stepping& stepping, QWidget* parent = nullptr);

    /// The step's counters, and its lines.
    [[nodiscard]] const QStringList& label(std::size_t step) const;
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void follow_step();
    [[nodiscard]] std::size_t shown_count() const;

    Stepping& stepping_;
    std::size_t first_ = 0;
    mutable std::map<std::pair<std::uint32_t, std::uint32_t>, QStringList> labels_;  ///< By a step's two times.
};

}  // namespace gridlens::ui
