#pragma once

#include <QAbstractButton>
#include <QButtonGroup>
#include <QFrame>

namespace gridlens::ui {

/// A row of buttons of which one is on.
class SegmentedControl : public QFrame {
    Q_OBJECT

public:
    SegmentedControl(const QString& name, const QStringList& choices, QWidget* parent = nullptr);

    void set_choices(const QStringList& choices);
    /// Does not emit `chosen`. An index that is out of range turns all buttons off.
    void set_current(int index);
    [[nodiscard]] QAbstractButton* button(int index) const { return buttons_.button(index); }

Q_SIGNALS:
    void chosen(int index);

private:
    QButtonGroup buttons_;
    QStringList choices_;
};

}  // namespace gridlens::ui
