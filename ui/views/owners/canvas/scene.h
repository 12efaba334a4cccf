#pragma once

#include <QFont>
#include <variant>

#include "gpu/replay/variable_map.h"
#include "ui/views/owners/canvas/canvas_models.h"
#include "ui/views/owners/canvas/data_layout.h"
#include "ui/views/owners/canvas/thread_layout.h"

namespace gridlens::ui {

/// Whether a canvas shows the open launch, or the second shape that it is compared with.
enum class CanvasSide { Open, SecondShape };

/// Everything that the canvas shows at one moment, gathered from the models, so that the shader, the labels and the
/// mouse all work from the same data. It points into the models, so it must not be kept beyond the current event.
struct Scene {
    static std::optional<Scene> of(const CanvasModels& models, CanvasSide side = CanvasSide::Open);

    [[nodiscard]] const DataLayout* data() const { return std::get_if<DataLayout>(&layout); }
    [[nodiscard]] const ThreadLayout* threads() const { return std::get_if<ThreadLayout>(&layout); }
    /// `buffer` and `map` may be called only in the data view.
    [[nodiscard]] const BufferTrace& buffer() const { return trace.buffers[view.buffer]; }
    [[nodiscard]] const OwnerMap& map() const { return buffer().map(view.direction); }
    /// The elements to highlight: those that the highlighted threads touched in this buffer and direction, or else
    /// those that differ from the reference. Null if there is no highlight.
    [[nodiscard]] const OwnerMap* lit_map() const;

    [[nodiscard]] ViewExtent extent() const;
    [[nodiscard]] Pick pick_at(QPoint cell) const;
    /// In the thread view, an element stands for its owner.
    [[nodiscard]] std::optional<QPoint> cell_of(const Pick& pick) const;
    /// Zooms in on the pick until its labels can be read in that font.
    void zoom_to(const Pick& pick, const QFont& font, Viewport& viewport) const;
    /// How much a picture takes on the colours of its blocks: not at all while it is zoomed out.
    [[nodiscard]] double owner_colour_share(QSizeF cell_pixels) const;
    /// Whether some cell of the data view has a fault's pattern.
    [[nodiscard]] bool has_faults() const;
    /// Whether an element with several owners is drawn as a fault. Otherwise it gets its blocks' colours.
    [[nodiscard]] bool marks_contested() const {
        return view.direction == Direction::Writes && !trace.is_updated_atomically(buffer());
    }

    const Trace& trace;
    const Trace* detail;
    const OwnerMap* differences;
    const replay::VariableMap* variable;
    View view;
    std::optional<ThreadRange> highlight;
    std::variant<DataLayout, ThreadLayout> layout;
    const Traffic* traffic = nullptr;
    const Playback* playback = nullptr;  ///< Null unless blocks are being replayed.
};

}  // namespace gridlens::ui
