#pragma once

namespace gridlens::ui {

class RunModel;

/// Fetches the compiler behind a dialog that can cancel it, and then runs the open kernel.
void fetch_toolkit(RunModel& run);

}  // namespace gridlens::ui
