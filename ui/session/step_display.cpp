#include "ui/session/step_display.h"

#include <QScopedValueRollback>
#include <algorithm>

#include "gpu/run/block_shapes.h"
#include "ui/session/session.h"

namespace gridlens::ui {
namespace {

// The names that lesson files use. Each list is in the order of its enum, and an unknown name means the first.
using Names = std::vector<std::string>;
const Names modes{"data", "threads"};
const Names colourings{"block", "thread", "warp", "count", "result", "waste"};
const Names pages{"thread", "warp", "spaces", "occupancy", "blocks", "shapes", "timeline", "experiments"};
/// It stands in the place of a page.
const std::string steps_view = "steps";
const Names highlights{"nothing", "thread", "warp", "block"};
const Names panels{"source", "shape", "page", "results"};
const Names block_orders{"rising", "falling", "shuffled"};

template <class Enum>
Enum named(const Names& names, const std::string& name) {
    return static_cast<Enum>((std::ranges::find(names, name) - names.begin()) % std::ssize(names));
}

template <class Enum>
std::string name_in(const Names& names, Enum value) {
    return names[static_cast<std::size_t>(value)];
}

void capture_canvas(Session& session, course::LessonView& stored) {
    const View& view = session.view.current();
    const Selection& selection = session.selection.current();
    stored.mode = name_in(modes, view.mode);
    stored.colouring = name_in(colourings, view.colouring);
    stored.highlight = name_in(highlights, selection.highlight);
    stored.variable = view.variable;
    stored.reads = view.direction == Direction::Reads;
    stored.before = view.before;
    stored.shows_picture = view.shows_picture;
    stored.shows_differences = view.highlights_differences;
    stored.has_spotlight = session.selection.has_spotlight();
    stored.slice = view.slice;
    stored.shared_block = view.shared.block;
    stored.barriers = view.shared.barriers;
    stored.cells = session.view.camera().cells;
    stored.zooms = session.view.camera().is_on_selection;
    const Trace* trace = session.run.trace();
    if (trace == nullptr) return;
    if (!trace->buffers.empty()) stored.buffer = trace->buffers[view.buffer].buffer.name;
    if (selection.pick.element && selection.pick.element->buffer == view.buffer)
        stored.element = selection.pick.element->index;
    else
        session.run.read_trace([&] { stored.thread = selection.pick.thread_in(*trace); });
}

void capture_costs(const Session& session, course::LessonView& stored) {
    const Page page = session.presentation.page();
    stored.register_cap = session.profiling.target().register_cap;
    stored.architecture = session.profiling.target().architecture;
    stored.is_pinned = session.measuring.host_memory() == HostMemory::Pinned;
    if (const std::optional<Launch>& second = session.shapes.second_shape_launch()) stored.second_block = second->block;
    if (page == Page::Warp) stored.request = session.profiling.chosen();
    if (page == Page::Experiments) stored.experiment = name_of(session.measuring.shown_experiment());
    if (page != Page::Blocks) return;
    stored.tick = session.playback.tick();
    stored.sms = session.playback.is_model() ? session.playback.model().sms : 0;
    stored.block_order = name_in(block_orders, session.playback.model().order);
}

}  // namespace

StepDisplay::StepDisplay(Session& session) : session_(session) {
    connect(&session.scenario, &ScenarioModel::opened, this, [this] {
        if (is_opening_) return;
        view_ = {};
        opened_.reset();
        awaits_trace_ = false;
    });
    // These are queued, because the other models and the canvas reset themselves on the same signals.
    connect(&session.run, &RunModel::outcome_changed, this, &StepDisplay::follow_run, Qt::QueuedConnection);
    connect(&session.profiling, &Profiling::requests_changed, this, &StepDisplay::follow_costs, Qt::QueuedConnection);
    connect(&session.measuring, &Measuring::recordings_changed, this, &StepDisplay::follow_costs, Qt::QueuedConnection);
}

std::vector<std::string> StepDisplay::page_names() {
    Names names = pages;
    names.insert(names.begin() + 1, steps_view);
    return names;
}

void StepDisplay::show(const course::LessonStep& step, const QString& title, bool may_run_program) {
    ScenarioModel& scenario = session_.scenario;
    // Where only the view differs from the step before, the picture stays and nothing runs again.
    const bool is_open =
        opened_ == step.scenario && scenario.title() == title && scenario.draft() == step.scenario.source &&
        (scenario.current() == step.scenario || (step.runs_program && session_.program.is_launch_open())) &&
        !session_.run.busy() && session_.run.trace() != nullptr;
    opened_ = step.scenario;
    const QScopedValueRollback opening(is_opening_, true);
    view_ = step.lesson_view;
    awaits_trace_ = true;
    if (!is_open) scenario.open(step.scenario, title);
    prepare();
    follow_run();
    if (step.runs_program && may_run_program && !session_.program.transcript()) session_.program.run();
}

void StepDisplay::prepare() {
    Session& session = session_;
    // An architecture that is not stored stays as the user has it.
    session.profiling.set_target(
        {view_.architecture != 0 ? view_.architecture : session.profiling.target().architecture, view_.register_cap});
    session.view.change([&](View& view) { view.mode = named<ViewMode>(modes, view_.mode); });
    if (view_.page == steps_view)
        session.presentation.show_view(MainView::Steps);
    else
        session.presentation.show_page(named<Page>(pages, view_.page));
    session.presentation.show_panel(named<PresenterPanel>(panels, view_.panel));
    session.selection.mark_lines({view_.first_line, std::max(view_.first_line, view_.last_line)});
    session.selection.set_spotlight(view_.has_spotlight);
    session.debugger.set_breakpoints(view_.breakpoints);
    session.program.arguments = QString::fromStdString(view_.program_arguments);
    session.program.input = QString::fromStdString(view_.program_input);
    if (const HostMemory memory = view_.is_pinned ? HostMemory::Pinned : HostMemory::Pageable;
        memory != session.measuring.host_memory())
        session.measuring.set_host_memory(memory);
    if (view_.sms != 0)
        session.playback.set_model({view_.sms, named<BlockOrder>(block_orders, view_.block_order)});
    else
        session.playback.show_model(false);
    for (const Experiment experiment : all_experiments)
        if (name_of(experiment) == view_.experiment) session.measuring.run(experiment);
}

void StepDisplay::follow_run() {
    if (!awaits_trace_ || session_.run.busy() || session_.run.trace() == nullptr) return;
    awaits_trace_ = false;
    const Trace& trace = *session_.run.trace();
    session_.view.change([&](View& view) {
        view = {.mode = named<ViewMode>(modes, view_.mode),
                .colouring = named<Colouring>(colourings, view_.colouring),
                .buffer = session_.run.outcome()->trace->main_buffer(),
                .direction = view_.reads ? Direction::Reads : Direction::Writes,
                .before = view_.before,
                .slice = view_.slice.value_or(view.slice),
                .shared = {view_.shared_block, view_.barriers},
                .variable = view_.variable,
                .highlights_differences = view_.shows_differences,
                .shows_picture = view_.shows_picture};
        for (std::size_t index = 0; index < trace.buffers.size(); ++index)
            if (trace.buffers[index].buffer.name == view_.buffer) view.buffer = index;
    });
    select();
    if (view_.page == steps_view) session_.stepping.show_place(view_.steps);
    if (view_.second_block || session_.shapes.has_second_shape())
        session_.shapes.set_second_shape(
            view_.second_block ? std::optional(with_block(session_.scenario.current(), *view_.second_block).launch)
                               : std::nullopt);
    follow_costs();
}

void StepDisplay::select() {
    const Trace& trace = *session_.run.trace();
    Pick pick{{}, session_.view.current().direction};
    if (view_.element && !trace.buffers.empty())
        pick.element = ElementRef{session_.view.current().buffer, *view_.element};
    if (view_.thread && *view_.thread < trace.launch.threads()) pick.thread = trace.launch.id_of(*view_.thread);
    session_.selection.select({pick, named<Highlight>(highlights, view_.highlight)});
    session_.view.point_camera(view_.cells);
    if (view_.zooms) session_.view.reveal(pick);
}

void StepDisplay::follow_costs() {
    if (awaits_trace_) return;
    if (view_.request && session_.profiling.is_warp_current())
        session_.profiling.choose_request(*std::exchange(view_.request, std::nullopt));
    if (view_.tick && session_.playback.schedule()) session_.playback.scrub(*std::exchange(view_.tick, std::nullopt));
}

bool StepDisplay::is_shown() const {
    const Session& session = session_;
    return !session.run.busy() && (!awaits_trace_ || session.run.trace() == nullptr) && !session.inspection.is_busy() &&
           !session.stepping.is_busy() && !session.shapes.awaits_second_shape() &&
           session.program.state() == ProgramModel::State::Idle;
}

course::LessonStep StepDisplay::capture() const {
    Session& session = session_;
    course::LessonStep step{session.scenario.current(), {}, {}, {}, session.program.transcript() != nullptr};
    step.scenario.source = session.scenario.draft();
    step.scenario.guesses = {};
    course::LessonView& stored = step.lesson_view;
    const PresentationModel& presentation = session.presentation;
    const bool needs_page = presentation.page() != Page::Thread || !session.selection.current().pick.empty();
    stored.panel =
        name_in(panels, presentation.is_presenting() || !needs_page ? presentation.panel() : PresenterPanel::Page);
    stored.page = presentation.view() == MainView::Steps ? steps_view : name_in(pages, presentation.page());
    if (presentation.view() == MainView::Steps) stored.steps = session.stepping.place();
    std::tie(stored.first_line, stored.last_line) = session.selection.marked_lines();
    stored.breakpoints = session.debugger.breakpoints();
    stored.program_arguments = session.program.arguments.toStdString();
    stored.program_input = session.program.input.toStdString();
    capture_canvas(session, stored);
    capture_costs(session, stored);
    return step;
}

}  // namespace gridlens::ui
