#include "ui/workspace/sights.h"

#include <algorithm>

#include "ui/workspace/measuring.h"
#include "ui/workspace/playback.h"
#include "ui/workspace/profiling.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {
namespace {

// Each in the order of its enum.
using Names = std::vector<std::string>;
const Names modes{"data", "threads"};
const Names colourings{"block", "thread", "warp", "count", "result", "waste"};
const Names pages{"thread", "warp", "spaces", "occupancy", "blocks", "shapes", "timeline", "experiments"};
const Names scopes{"nothing", "thread", "warp", "block"};
const Names panels{"source", "shape", "page", "results"};

template <class Enum>
Enum named(const Names& names, const std::string& name) {
    return static_cast<Enum>((std::ranges::find(names, name) - names.begin()) % std::ssize(names));
}

template <class Enum>
std::string name_in(const Names& names, Enum value) {
    return names[static_cast<std::size_t>(value)];
}

}  // namespace

ViewMode mode_of(const files::Sight& sight) { return named<ViewMode>(modes, sight.mode); }
Panel panel_of(const files::Sight& sight) { return named<Panel>(panels, sight.panel); }

void prepare_sight(Workspace& workspace, const files::Sight& sight) {
    workspace.profiling().set_target({workspace.profiling().target().architecture, sight.register_cap});
    workspace.show_page(named<Page>(pages, sight.page));
    workspace.show_panel(panel_of(sight));
    if (sight.sms != 0)
        workspace.playback().set_model({sight.sms});
    else
        workspace.playback().show_model(false);
    for (const Experiment experiment : all_experiments)
        if (name_of(experiment) == sight.experiment) workspace.measuring().run(experiment);
}

void show_sight(Workspace& workspace, const files::Sight& sight) {
    const Trace& trace = *workspace.trace();
    workspace.change_view([&](View& view) {
        view.mode = mode_of(sight);
        view.colour_by(named<Colouring>(colourings, sight.colouring));
        view.direction = sight.reads ? Direction::Reads : Direction::Writes;
        for (std::size_t index = 0; index < trace.buffers.size(); ++index)
            if (trace.buffers[index].buffer.name == sight.buffer) view.buffer = index;
    });
    Spot spot{{}, workspace.view().direction};
    if (sight.element && !trace.buffers.empty()) spot.element = ElementRef{workspace.view().buffer, *sight.element};
    if (sight.thread && *sight.thread < trace.launch.threads()) spot.thread = trace.launch.id_of(*sight.thread);
    workspace.select({spot, named<Scope>(scopes, sight.lit)});
    if (sight.zooms) workspace.reveal(spot);
}

files::Sight current_sight(Workspace& workspace) {
    const View& view = workspace.view();
    const Selection& selection = workspace.selection();
    files::Sight sight{
        name_in(modes, view.mode), name_in(colourings, view.colouring), name_in(pages, workspace.page()),
        name_in(scopes, selection.lit),
        name_in(panels, workspace.page() != Page::Thread || !selection.spot.empty() ? Panel::Page : Panel::Source)};
    sight.reads = view.direction == Direction::Reads;
    sight.register_cap = workspace.profiling().target().register_cap;
    sight.sms = workspace.playback().is_model() ? workspace.playback().model().sms : 0;
    if (workspace.page() == Page::Experiments) sight.experiment = name_of(workspace.measuring().shown_experiment());
    if (const Trace* trace = workspace.trace()) {
        if (!trace->buffers.empty()) sight.buffer = trace->buffers[view.buffer].buffer.name;
        if (selection.spot.element && selection.spot.element->buffer == view.buffer)
            sight.element = selection.spot.element->index;
        if (selection.spot.thread) sight.thread = trace->launch.number_of(*selection.spot.thread);
    }
    return sight;
}

}  // namespace gridlens::ui
