#pragma once

#include "ui/paint/figure.h"
#include "ui/paint/stage/stage_scene.h"

namespace gridlens::ui {

/// What stands below the stage: a map of the block's threads with the idle ones dimmed, the step's value worked out
/// with its real numbers, and a legend.
struct Caption {
    /// In units of the font's size.
    static constexpr double height = 6.4;

    Caption(const StageScene& scene, const QRectF& area, const QFont& font);

    Figure figure;
    std::vector<QRectF> threads;
    std::vector<bool> active;  ///< By thread.
    QStringList lines;         ///< The worked value, in full.
};

}  // namespace gridlens::ui
