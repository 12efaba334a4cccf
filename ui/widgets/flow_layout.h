#pragma once

#include <QLayout>
#include <QWidget>

namespace gridlens::ui {

/// Puts widgets side by side at their own sizes, and starts a new row where the next would be cut off.
class FlowLayout : public QLayout {
public:
    using QLayout::QLayout;
    ~FlowLayout() override { qDeleteAll(items_); }
    FlowLayout(const FlowLayout&) = delete;
    FlowLayout& operator=(const FlowLayout&) = delete;

    void addItem(QLayoutItem* item) override { items_ << item; }
    [[nodiscard]] int count() const override { return static_cast<int>(items_.size()); }
    [[nodiscard]] QLayoutItem* itemAt(int index) const override { return items_.value(index); }
    QLayoutItem* takeAt(int index) override { return index < count() ? items_.takeAt(index) : nullptr; }
    [[nodiscard]] Qt::Orientations expandingDirections() const override { return {}; }
    [[nodiscard]] bool hasHeightForWidth() const override { return true; }
    [[nodiscard]] int heightForWidth(int width) const override { return arrange({0, 0, width, 0}, false); }
    [[nodiscard]] QSize sizeHint() const override { return {0, heightForWidth(QWIDGETSIZE_MAX)}; }
    void setGeometry(const QRect& rect) override;

private:
    /// Returns the height that the rows take.
    int arrange(const QRect& rect, bool moves) const;

    QList<QLayoutItem*> items_;
};

}  // namespace gridlens::ui
