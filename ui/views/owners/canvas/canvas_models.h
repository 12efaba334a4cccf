#pragma once

namespace gridlens::ui {

class DisplayModel;
class Inspection;
class Playback;
class Profiling;
class Review;
class RunModel;
class ScenarioModel;
class SelectionModel;
class ShapeTable;
class ViewModel;
class Worker;
struct Session;

/// The models that the canvas draws from or reports to.
struct CanvasModels {
    Worker& worker;
    ScenarioModel& scenario;
    RunModel& run;
    SelectionModel& selection;
    ViewModel& view;
    DisplayModel& display;
    Inspection& inspection;
    Review& review;
    Profiling& profiling;
    Playback& playback;
    ShapeTable& shapes;

    static CanvasModels of(Session& session);
};

}  // namespace gridlens::ui
