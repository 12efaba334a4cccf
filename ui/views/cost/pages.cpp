#include "ui/views/cost/pages.h"

#include "ui/session/session.h"

namespace gridlens::ui {

QWidget* make_cost_page(Page page, Session& session) {
    switch (page) {
    case Page::Warp:
        return make_warp_page({session.worker, session.run, session.selection, session.view, session.profiling});
    case Page::Spaces: return make_spaces_page({session.run, session.measuring, session.profiling});
    case Page::Occupancy: return make_occupancy_page({session.worker, session.run, session.profiling});
    case Page::Blocks: return make_blocks_page({session.run, session.selection, session.measuring, session.playback});
    case Page::Shapes:
        return make_shapes_page(
            {session.worker, session.scenario, session.run, session.measuring, session.profiling, session.shapes});
    case Page::Timeline: return make_timeline_page({session.measuring});
    case Page::Experiments: return make_experiments_page({session.worker, session.measuring});
    case Page::Thread: break;
    }
    return nullptr;
}

}  // namespace gridlens::ui
