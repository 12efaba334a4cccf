#pragma once

#include <QMenu>

#include "gpu/model/scenario.h"

namespace gridlens::ui {

class RunModel;
class ScenarioModel;

/// Where one buffer's data comes from and goes to, and how it is shown.
class BufferMenu : public QMenu {
    Q_OBJECT

public:
    struct Models {
        ScenarioModel& scenario;
        RunModel& run;
    };

    BufferMenu(const Models& models, Parameter pointer, QWidget* parent);

private:
    void offer();
    void add_choice(const QString& text, bool is_chosen, const std::function<void(Scenario&, BufferSpec&)>& edit);
    void ask_for_values();
    void load();
    void save();

    Models models_;
    Parameter pointer_;
};

}  // namespace gridlens::ui
