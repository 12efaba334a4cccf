#pragma once

namespace gridlens::ui {

/// The look of the whole application.
struct Theme {
    static constexpr int smallest_type = 80, usual_type = 100, large_type = 130, largest_type = 220;

    bool dark = false;
    int type_percent = usual_type;

    /// The theme that the user chose last, or else the one that matches the desktop.
    static Theme load();
    void save() const;
    void apply() const;
};

}  // namespace gridlens::ui
