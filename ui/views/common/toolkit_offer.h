#pragma once

#include <functional>

namespace gridlens::ui {

/// Fetches the compiler behind a dialog that can cancel it, and calls `then` if that has worked.
void fetch_toolkit(const std::function<void()>& then);

}  // namespace gridlens::ui
