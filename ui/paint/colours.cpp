#include "ui/paint/colours.h"

#include <QGuiApplication>
#include <QPalette>
#include <algorithm>
#include <cmath>

namespace gridlens::ui {

const Colours& Colours::light() {
    static const Colours colours{.window = 0xf3f5f8,
                                 .panel = 0xffffff,
                                 .canvas = 0xe6eaf0,
                                 .raised = 0xedf0f5,
                                 .border = 0xd0d7e2,
                                 .text = 0x18202b,
                                 .muted = 0x566273,
                                 .accent = 0x1465c8,
                                 .on_accent = 0xffffff,
                                 .good = 0x0b7a4b,
                                 .warning = 0x9a5b00,
                                 .error = 0xc4251c,
                                 .transfer = 0x3a8fd0,
                                 .compute = 0xe08a00,
                                 .keyword = 0x7a2fb8,
                                 .built_in = 0x0a62b8,
                                 .literal = 0xa14a00};
    return colours;
}

const Colours& Colours::dark() {
    static const Colours colours{.window = 0x171b22,
                                 .panel = 0x1e232c,
                                 .canvas = 0x101318,
                                 .raised = 0x2a313d,
                                 .border = 0x39424f,
                                 .text = 0xe8ecf2,
                                 .muted = 0xa0abba,
                                 .accent = 0x5aa9f5,
                                 .on_accent = 0x0b1420,
                                 .good = 0x4fd39a,
                                 .warning = 0xf2b544,
                                 .error = 0xff7b70,
                                 .transfer = 0x56b4e9,
                                 .compute = 0xf0a820,
                                 .keyword = 0xd0a0f5,
                                 .built_in = 0x6cc0ff,
                                 .literal = 0xf0b878};
    return colours;
}

const Colours& Colours::current() {
    return QGuiApplication::palette().color(QPalette::WindowText).lightness() > 128 ? dark() : light();
}

QColor with_alpha(QColor colour, double alpha) {
    colour.setAlphaF(static_cast<float>(alpha));
    return colour;
}

QColor mix(const QColor& from, const QColor& to, double share) {
    const auto channel = [&](int a, int b) { return qRound(a + (b - a) * share); };
    return {channel(from.red(), to.red()), channel(from.green(), to.green()), channel(from.blue(), to.blue())};
}

QColor ramp_colour(double number, double lowest, double highest) {
    if (!std::isfinite(number)) return {128, 128, 128};
    const double scaled = 4 * (highest > lowest ? std::clamp((number - lowest) / (highest - lowest), 0.0, 1.0) : 0.5);
    const int stop = std::min(static_cast<int>(scaled), 3);
    return mix(marks::ramp[stop], marks::ramp[stop + 1], scaled - stop);
}

}  // namespace gridlens::ui
