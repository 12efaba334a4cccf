#pragma once

#include <QString>
#include <functional>
#include <vector>

namespace gridlens::ui {

class Document;
class Inspection;
class PresentationModel;
class ProgramModel;
class Review;
class RunModel;
class ScenarioModel;
class SelectionModel;
class Stepping;
class ViewModel;

/// Something to tell the user, and what they can do about it.
struct Notice {
    struct Action {
        QString text;
        std::function<void()> run;  ///< May throw an `Error`.
        bool stands_out = true;     ///< If it is the first.
    };

    static constexpr std::size_t most_actions = 4;

    const char* role;
    QString title, body;
    std::function<void()> show{};  ///< What a click on it does.
    std::vector<Action> actions{};
    bool is_folded =
        false;  ///< It follows from the notice above, so it is indented, and its body shows only on a click.
};

/// The models that notices are collected from.
struct NoticeModels {
    ScenarioModel& scenario;
    RunModel& run;
    SelectionModel& selection;
    ViewModel& view;
    Inspection& inspection;
    Review& review;
    Document& document;
    ProgramModel& program;
    PresentationModel& presentation;
    Stepping& stepping;
};

/// Everything there is to tell the user about the open file and its last run, the most urgent first.
std::vector<Notice> collect_notices(const NoticeModels& models);
/// Only those that are about what the code does, and so mean something outside this window.
std::vector<Notice> collect_findings(const NoticeModels& models);

}  // namespace gridlens::ui
