#include <QCoreApplication>
#include <algorithm>

#include "gpu/trace/traffic.h"
#include "ui/canvas/label_pen.h"
#include "ui/canvas/labels.h"
#include "ui/style/widgets.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {
namespace {

/// Beyond this, reading every cell in sight would slow panning down.
constexpr std::int64_t most_cells_read = 40'000;

class DataLabels {
    Q_DECLARE_TR_FUNCTIONS(DataLabels)

public:
    DataLabels(QPainter& painter, const Scene& scene, const Viewport& viewport)
        : pen_(painter, scene, viewport), scene_(scene), launch_(scene.trace.launch) {}

    void draw(const DataLayout& data) {
        if (pen_.cells.isEmpty() || std::int64_t{pen_.cells.width()} * pen_.cells.height() > most_cells_read) return;
        read_owners(data);
        if (!label_elements(data) && scene_.view.colouring != Colouring::Result) label_owning_blocks();
    }

private:
    void read_owners(const DataLayout& data) {
        const int width = std::min(pen_.cells.right() + 1, data.columns) - pen_.cells.left();
        for (int y = pen_.cells.top(); y <= pen_.cells.bottom(); ++y) {
            const std::int64_t first = data.slice_start + std::int64_t{y} * data.columns + pen_.cells.left();
            auto& row = owners_.emplace_back(scene_.map().owners(first, std::max(width, 0)));
            row.resize(pen_.cells.width());
            for (int x = 0; x < pen_.cells.width(); ++x)
                if (!data.element_at({pen_.cells.left() + x, y})) row[x].reset();
        }
    }

    [[nodiscard]] std::optional<Owners> owners_at(QPoint cell) const {
        return pen_.cells.contains(cell) ? owners_[cell.y() - pen_.cells.top()][cell.x() - pen_.cells.left()]
                                         : std::nullopt;
    }

    [[nodiscard]] QStringList thread_lines(ThreadId id) const {
        return {tr("b %1").arg(LabelPen::compact(id.block, launch_.grid)),
                tr("t %1").arg(LabelPen::compact(id.thread, launch_.block))};
    }

    [[nodiscard]] QStringList element_lines(std::int64_t index, const std::optional<Owners>& owners) const {
        QStringList lines{QStringLiteral("[%1]").arg(index)};
        const BufferTrace& traced = scene_.buffer();
        const DataType& type = traced.buffer.type;
        const bool inside = index >= 0 && static_cast<std::uint64_t>(index) < traced.buffer.shape.count();
        if (scene_.view.colouring == Colouring::Result && inside) {
            const Storage& data = *(scene_.view.before ? traced.before : traced.after);
            const Bytes value = data.read_values<std::byte>(index * type.bytes, type.bytes);
            if (!type.is_colour()) return lines << wording::value(type, value.data());
            return lines << '#' +
                                QString::fromLatin1(QByteArray(reinterpret_cast<const char*>(value.data()), 3).toHex());
        }
        if (!owners) return lines;
        if (scene_.view.colouring == Colouring::Count) return lines << tr("%1×").arg(owners->accesses);
        if (scene_.view.colouring == Colouring::Waste) {
            const auto wasted =
                scene_.traffic != nullptr && inside
                    ? scene_.traffic->wasted_bytes(scene_.view.buffer, scene_.view.direction, index * type.bytes)
                    : std::nullopt;
            return wasted ? lines << tr("%1 of 32").arg(wording::average(*wasted)) : lines;
        }
        lines << thread_lines(launch_.id_of(owners->lowest));
        if (scene_.view.colouring == Colouring::Warp) lines.back() = tr("w %1").arg(launch_.warp_of(owners->lowest));
        return lines;
    }

    bool label_elements(const DataLayout& data) {
        if (pen_.cell.width() < 2.0 * pen_.em()) return false;
        std::vector<std::pair<QPoint, QStringList>> labels;
        QStringList longest;
        pen_.for_each_cell([&](QPoint cell) {
            const std::optional<std::int64_t> index = data.element_at(cell);
            const std::optional<Owners> owners = owners_at(cell);
            if (index && (owners || (*index >= 0 && static_cast<std::uint64_t>(*index) < data.shape.count())))
                labels.emplace_back(cell, element_lines(*index, owners));
            else if (const auto spare = data.spare_thread_at(cell))
                labels.emplace_back(cell, QStringList{tr("idle")} << thread_lines(*spare));
        });
        for (const auto& [cell, lines] : labels) {
            longest.resize(std::max(longest.size(), lines.size()));
            for (qsizetype line = 0; line < lines.size(); ++line)
                if (lines[line].size() > longest[line].size()) longest[line] = lines[line];
        }
        // The block is the first to go, since its outline and colour already tell.
        const auto without_block = [](QStringList lines) {
            if (lines.size() == 3) lines.removeAt(1);
            return lines;
        };
        const bool in_full = pen_.choose_type(longest);
        if (!in_full && !pen_.choose_type(without_block(longest))) return false;
        for (const auto& [cell, lines] : labels) pen_.draw_cell(cell, in_full ? lines : without_block(lines), false);
        return true;
    }

    /// A label goes in the top left corner of each patch of one block's elements that can hold it.
    void label_owning_blocks() {
        pen_.painter.setFont(scaled(pen_.font, 0.85, true));
        const auto block_at = [&](QPoint cell) {
            const std::optional<Owners> owners = owners_at(cell);
            return owners ? std::optional(launch_.block_around(owners->lowest).first) : std::nullopt;
        };
        pen_.for_each_cell([&](QPoint cell) {
            const std::optional<ThreadNumber> block = block_at(cell);
            if (!block || block_at(cell - QPoint(1, 0)) == block || block_at(cell - QPoint(0, 1)) == block) return;
            const QPointF corner(std::max(pen_.box(cell).left(), pen_.viewport.area().left()),
                                 std::max(pen_.box(cell).top(), pen_.viewport.area().top()));
            const QString name = LabelPen::compact(launch_.id_of(*block).block, launch_.grid);
            for (const QString& text : {tr("block %1").arg(name), name}) {
                const QRectF plate = pen_.corner_plate(corner, text);
                if (block_at(pen_.viewport.cell_at(plate.bottomRight() + QPointF(6, 3))) != block) continue;
                pen_.draw_name(plate, text);
                break;
            }
        });
    }

    LabelPen pen_;
    const Scene& scene_;
    const Launch& launch_;
    std::vector<std::vector<std::optional<Owners>>> owners_;
};

}  // namespace

void draw_data_labels(QPainter& painter, const Scene& scene, const Viewport& viewport) {
    DataLabels(painter, scene, viewport).draw(*scene.data());
}

}  // namespace gridlens::ui
