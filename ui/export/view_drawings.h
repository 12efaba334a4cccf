#pragma once

#include "ui/export/drawing.h"

namespace gridlens::ui {

class CodeListing;
struct Session;

/// The open view as a figure, with a heading that names the launch. With `shows_times`, the Owners view has transfer
/// and compute beside it, if they are known.
Drawing draw_view(Session& session, bool shows_times);

/// One step of the Steps view's recording, with `code` beside it if that is given. It needs a recording.
Drawing draw_step(const Session& session, std::size_t step, const CodeListing* code = nullptr);

}  // namespace gridlens::ui
