#include "ui/session/display_model.h"

#include <utility>

namespace gridlens::ui {

void DisplayModel::set_path(DisplayPath path, std::optional<Error> why_no_interop) {
    why_no_interop_ = std::move(why_no_interop);
    if (std::exchange(path_, path) != path) Q_EMIT path_changed();
}

}  // namespace gridlens::ui
