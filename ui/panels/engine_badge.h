#pragma once

#include <QPushButton>

namespace gridlens::ui {

class Workspace;

/// Names the engine and the path to the screen. A click says why, and how to get a better one.
class EngineBadge : public QPushButton {
    Q_OBJECT

public:
    explicit EngineBadge(Workspace& workspace, QWidget* parent = nullptr);

private:
    void refresh();

    Workspace& workspace_;
    QString explanation_;
};

}  // namespace gridlens::ui
