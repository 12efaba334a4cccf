#pragma once

#include <QRgb>

#include "ui/views/owners/canvas/scene.h"

namespace gridlens::ui {

/// What one cell of the canvas holds, as `Cell` in `cells.glsl` does.
struct CanvasCell {
    /// The last three are faults, in rising order of severity.
    enum Kind : std::uint8_t { Empty, Owned, Idle, Untouched, Contested, Stray };
    static constexpr std::uint32_t no_block = ~0U;

    Kind kind = Empty;
    bool is_lit = false;
    bool is_running = true;  ///< False for a block that waits or has ended in a schedule.
    std::uint32_t block = no_block;
    QRgb colour = 0;
    QRgb second_colour = 0;  ///< Of the stripes of an element that several blocks share. Zero if it has none.
};

/// Finds the cells of a scene on the CPU, with the colours that `canvas.frag` gives them.
class CellSampler {
public:
    CellSampler(const Scene& scene, QSizeF cell_pixels);

    /// `count` cells of one row.
    [[nodiscard]] std::vector<CanvasCell> row(QPoint first, int count) const;

private:
    struct Element;

    [[nodiscard]] CanvasCell of_thread(ThreadId id, CanvasCell::Kind kind) const;
    [[nodiscard]] CanvasCell of_element(const Element& element) const;
    [[nodiscard]] QColor owner_colour(ThreadNumber thread) const;
    [[nodiscard]] QColor value_colour(const Element& element) const;
    [[nodiscard]] QColor element_colour(const Element& element) const;
    [[nodiscard]] QColor waste_colour(std::int64_t element) const;
    [[nodiscard]] QColor tinted(const QColor& tint, const Element& element) const;

    const Scene& scene_;
    double owner_colour_share_;
    bool is_picture_, marks_contested_;
    std::vector<bool> active_threads_;
};

}  // namespace gridlens::ui
