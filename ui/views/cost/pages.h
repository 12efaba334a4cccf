#pragma once

class QWidget;

// The pages of the cost view, each with the models that it needs.
namespace gridlens::ui {

class Measuring;
class Playback;
class Profiling;
class RunModel;
class ScenarioModel;
class SelectionModel;
class ShapeTable;
class ViewModel;
class Worker;

struct WarpPageModels {
    Worker& worker;
    RunModel& run;
    SelectionModel& selection;
    ViewModel& view;
    Profiling& profiling;
};
QWidget* make_warp_page(const WarpPageModels& models);

struct SpacesPageModels {
    RunModel& run;
    Measuring& measuring;
    Profiling& profiling;
};
QWidget* make_spaces_page(const SpacesPageModels& models);

struct OccupancyPageModels {
    Worker& worker;
    RunModel& run;
    Profiling& profiling;
};
QWidget* make_occupancy_page(const OccupancyPageModels& models);

struct BlocksPageModels {
    RunModel& run;
    SelectionModel& selection;
    Measuring& measuring;
    Playback& playback;
};
QWidget* make_blocks_page(const BlocksPageModels& models);

struct ShapesPageModels {
    Worker& worker;
    ScenarioModel& scenario;
    RunModel& run;
    Measuring& measuring;
    Profiling& profiling;
    ShapeTable& shapes;
};
QWidget* make_shapes_page(const ShapesPageModels& models);

struct TimelinePageModels {
    Measuring& measuring;
};
QWidget* make_timeline_page(const TimelinePageModels& models);

struct ExperimentsPageModels {
    Worker& worker;
    Measuring& measuring;
};
QWidget* make_experiments_page(const ExperimentsPageModels& models);

struct Session;
enum class Page;

/// Null for `Page::Thread`, which belongs to the Owners view.
QWidget* make_cost_page(Page page, Session& session);

}  // namespace gridlens::ui
