#include "ui/views/owners/canvas/canvas_models.h"

#include "ui/session/session.h"

namespace gridlens::ui {

CanvasModels CanvasModels::of(Session& session) {
    return {session.worker,     session.scenario, session.run,       session.selection, session.view,  session.display,
            session.inspection, session.review,   session.profiling, session.playback,  session.shapes};
}

}  // namespace gridlens::ui
