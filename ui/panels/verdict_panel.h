#pragma once

#include <QWidget>

class QLabel;
class QMenu;
class QPushButton;

namespace gridlens::ui {

class Workspace;

/// Whether the run was right, in a line, and the ways to test it further.
class VerdictPanel : public QWidget {
    Q_OBJECT

public:
    explicit VerdictPanel(Workspace& workspace, QWidget* parent = nullptr);

private:
    void refresh();
    void show_hints();
    void offer_references(QMenu& menu);
    void compare_with_file();
    void ask_for_tolerance();

    Workspace& workspace_;
    QLabel *title_, *facts_;
    QPushButton *awkward_, *compare_, *hints_;
};

}  // namespace gridlens::ui
