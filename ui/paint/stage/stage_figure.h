#pragma once

#include "ui/paint/figure.h"
#include "ui/paint/stage/stage_arrows.h"

namespace gridlens::ui {

/// One step as a picture: every array with its values, what the step reads and writes, and the arrows.
struct StageFigure {
    /// Lays the scene out in `area`, and makes the shapes that lie within `visible`.
    StageFigure(const StageScene& scene, const QRectF& area, const QRectF& visible, const QFont& font);

    StageLayout layout;
    std::vector<StageArrow> arrows;
    Figure figure;
    bool shows_all_values = true;  ///< False if some cells are too small for their numbers.
};

}  // namespace gridlens::ui
