#pragma once

#include <QMenu>

#include "gpu/model/scenario.h"

namespace gridlens::ui {

class Workspace;

/// Where one buffer's data comes from and goes to, and how it is shown.
class BufferMenu : public QMenu {
    Q_OBJECT

public:
    BufferMenu(Workspace& workspace, Parameter pointer, QWidget* parent);

private:
    void offer();
    void add_choice(const QString& text, bool is_chosen, const std::function<void(Scenario&, BufferSpec&)>& edit);
    void load();
    void save();

    Workspace& workspace_;
    Parameter pointer_;
};

}  // namespace gridlens::ui
