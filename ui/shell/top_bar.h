#pragma once

#include <QToolBar>

class QPushButton;

namespace gridlens::ui {

class SegmentedControl;
struct Session;

/// The toolbar that chooses the lesson, the example and the view.
class TopBar : public QToolBar {
    Q_OBJECT

public:
    TopBar(Session& session, QMenu* examples, QMenu* lessons, QWidget* parent = nullptr);

    /// Adds a button at the far end.
    void add_tool(const QString& text, QAction* action);
    void add_menu(QMenu* menu);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();

    Session& session_;
    QPushButton* example_;
    SegmentedControl* view_;
};

}  // namespace gridlens::ui
