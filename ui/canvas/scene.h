#pragma once

#include <variant>

#include "gpu/replay/variable_map.h"
#include "ui/canvas/data_layout.h"
#include "ui/canvas/thread_layout.h"

namespace gridlens::ui {

class Playback;
class Workspace;

/// Whose launch a canvas shows.
enum class Side { Open, Rival };

/// What the canvas shows at one moment. It points into the workspace, so it lasts for one event only.
struct Scene {
    static std::optional<Scene> of(const Workspace& workspace, Side side = Side::Open);

    [[nodiscard]] const DataLayout* data() const { return std::get_if<DataLayout>(&layout); }
    [[nodiscard]] const ThreadLayout* threads() const { return std::get_if<ThreadLayout>(&layout); }
    /// These two are for the data view only.
    [[nodiscard]] const BufferTrace& buffer() const { return trace.buffers[view.buffer]; }
    [[nodiscard]] const OwnerMap& map() const { return buffer().map(view.direction); }
    /// What the lit threads touched in this buffer and direction, or where it differs from the reference. Else null.
    [[nodiscard]] const OwnerMap* lit_map() const;

    [[nodiscard]] Extent extent() const;
    [[nodiscard]] Spot spot_at(QPoint cell) const;
    /// In the thread view, an element stands for its owner.
    [[nodiscard]] std::optional<QPoint> cell_of(const Spot& spot) const;

    const Trace& trace;
    const Trace* detail;
    const OwnerMap* differences;
    const replay::VariableMap* variable;
    View view;
    std::optional<ThreadRange> lit;
    std::variant<DataLayout, ThreadLayout> layout;
    const Traffic* traffic = nullptr;
    const Playback* playback = nullptr;  ///< Null unless blocks are being replayed.
};

}  // namespace gridlens::ui
