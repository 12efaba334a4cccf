#pragma once

namespace gridlens::ui {

class Workspace;

/// Fetches the compiler behind a dialog that can cancel it, and then runs the open kernel.
void fetch_toolkit(Workspace& workspace);

}  // namespace gridlens::ui
