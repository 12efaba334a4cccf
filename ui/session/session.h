#pragma once

#include "ui/session/course.h"
#include "ui/session/debugger.h"
#include "ui/session/display_model.h"
#include "ui/session/document.h"
#include "ui/session/inspection.h"
#include "ui/session/lesson_draft.h"
#include "ui/session/measuring.h"
#include "ui/session/playback.h"
#include "ui/session/presentation_model.h"
#include "ui/session/profiling.h"
#include "ui/session/program_model.h"
#include "ui/session/project_model.h"
#include "ui/session/review.h"
#include "ui/session/run_model.h"
#include "ui/session/scenario_model.h"
#include "ui/session/selection_model.h"
#include "ui/session/shape_table.h"
#include "ui/session/shrinking.h"
#include "ui/session/step_display.h"
#include "ui/session/stepping.h"
#include "ui/session/view_model.h"
#include "ui/session/worker.h"

namespace gridlens::ui {

/// The models behind one window. Each owns its state and emits its own signals. The shell takes the whole session, but
/// a panel takes only the models that it needs.
///
/// The order of the members matters. A model uses only those declared above it, and connects to their signals in its
/// constructor. Qt calls receivers in the order in which they were connected, so when a model handles a signal, the
/// models above it have already done so.
struct Session {
    explicit Session(std::unique_ptr<Runner> runner, const RunOptions& options = {});
    ~Session();

    /// Brings a window that has just been made up to date, with the title in its language.
    void announce_all(const QString& title);

    Worker worker;
    ScenarioModel scenario;
    RunModel run{worker, scenario};
    SelectionModel selection{scenario, run};
    ViewModel view{scenario, run, selection};
    PresentationModel presentation;
    DisplayModel display;
    Inspection inspection{{worker, run, selection, view}};
    Review review{{worker, scenario, run, selection, view}};
    Stepping stepping{{worker, scenario, run, selection, presentation}};
    Debugger debugger{scenario, stepping};
    Shrinking shrinking{{worker, scenario, run}};
    Measuring measuring{{worker, run, presentation}};
    Profiling profiling{{worker, scenario, run, selection, presentation, review, measuring}};
    Playback playback{{run, presentation, measuring}};
    ShapeTable shapes{{worker, scenario, run, measuring, profiling}};
    Document document{scenario};
    ProjectModel project{{worker, scenario, profiling, document}};
    ProgramModel program{{worker, scenario, selection, document, project}};
    // These two take the whole session, since a lesson sets and quotes nearly everything.
    StepDisplay step_display{*this};
    Course course{*this};
    LessonDraft lesson_draft{step_display};
};

}  // namespace gridlens::ui
