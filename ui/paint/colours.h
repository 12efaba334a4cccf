#pragma once

#include <QColor>
#include <array>

namespace gridlens::ui {

struct Colours {
    QColor window, panel, canvas, raised, border;
    QColor text, muted, accent, on_accent;
    QColor good, warning, error;
    QColor transfer, compute;
    QColor keyword, built_in, literal;

    static const Colours& light();
    static const Colours& dark();
    /// The colours of the theme in use.
    static const Colours& current();
};

/// The canvas's own colours, which are the same in both themes so that a projected picture matches a laptop's.
namespace marks {

constexpr QRgb unwritten = 0xff3a3f47, unwritten_lines = 0xff9aa3b0;
constexpr QRgb contested = 0xffd12fb4, contested_lines = 0xffffffff;
constexpr QRgb stray = 0xffe0281e, stray_lines = 0xff2a0503;
constexpr QRgb outline = 0xff10151c;

/// Stops of the viridis scale. It runs from dark to light, so it can also be read without seeing hue.
constexpr std::array<QRgb, 5> ramp{0xff440154, 0xff3b528b, 0xff21918c, 0xff5ec962, 0xfffde725};

/// The scale for wasted bytes, from none (light) to all (dark).
constexpr std::array<QRgb, 3> waste{0xffb9dcf2, 0xfff2a33c, 0xffb5300f};
/// Blocks before and after their turn on an SM.
constexpr QRgb waiting = 0xff272d36, ended = 0xff8792a2;

}  // namespace marks

QColor with_alpha(QColor colour, double alpha);
QColor mix(const QColor& from, const QColor& to, double share);
/// The colour of a number on `marks::ramp`, or grey if it is not finite. `number_colour` in `values.glsl` must match
/// this.
QColor ramp_colour(double number, double lowest, double highest);

}  // namespace gridlens::ui
