#pragma once

#include <QToolBar>

class QPushButton;

namespace gridlens::ui {

class SegmentedControl;
class Workspace;

/// The example, the view and the colouring.
class TopBar : public QToolBar {
    Q_OBJECT

public:
    TopBar(Workspace& workspace, QMenu* examples, QMenu* lessons, QWidget* parent = nullptr);

    /// A button at the far end. An optional one goes when the bar is short of room.
    void add_tool(const QString& text, QAction* action, bool optional = false);
    void add_menu(QMenu* menu);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();

    Workspace& workspace_;
    QList<QAction*> optional_;
    QPushButton* example_;
    SegmentedControl *mode_, *colouring_;
};

}  // namespace gridlens::ui
