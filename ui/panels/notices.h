#pragma once

#include <QString>
#include <functional>
#include <vector>

namespace gridlens::ui {

class Workspace;

/// Something to tell the user, and what they can do about it.
struct Notice {
    struct Action {
        QString text;
        std::function<void()> run;  ///< May throw an `Error`.
    };

    static constexpr std::size_t most_actions = 4;

    const char* role;
    QString title, body;
    std::function<void()> show{};  ///< What a click on it does.
    std::vector<Action> actions{};
};

/// All that there is to tell of the open file and its last run, the most pressing first.
std::vector<Notice> collect_notices(Workspace& workspace);

}  // namespace gridlens::ui
