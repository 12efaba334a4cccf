#include <QCoreApplication>
#include <algorithm>

#include "gpu/trace/traffic.h"
#include "ui/views/owners/canvas/label_pen.h"
#include "ui/views/owners/canvas/labels.h"
#include "ui/widgets/basics.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {
namespace {

/// With more visible cells than this, reading them all would slow panning down.
constexpr std::int64_t most_cells_read = 40'000;

class DataLabels {
    Q_DECLARE_TR_FUNCTIONS(DataLabels)

public:
    DataLabels(QPainter& painter, const Scene& scene, const Viewport& viewport)
        : pen_(painter, scene, viewport), scene_(scene), launch_(scene.trace.launch) {}

    void draw(const DataLayout& data) {
        if (std::int64_t{pen_.cells.width()} * pen_.cells.height() > most_cells_read) return;
        read_cells_ = pen_.cells & QRect(0, pen_.cells.top(), data.columns, pen_.cells.height());
        read_ = {data.slice_start + std::int64_t{read_cells_.top()} * data.columns + read_cells_.left(),
                 read_cells_.width(), read_cells_.height(), data.columns};
        const bool has_room = pen_.cell.width() >= 2.0 * pen_.em();
        const bool names_blocks = scene_.view.colouring != Colouring::Result;
        if (pen_.cells.isEmpty() || (!has_room && !names_blocks)) return;
        read_owners(data);
        if (!(has_room && label_elements(data)) && names_blocks) label_owning_blocks();
    }

private:
    [[nodiscard]] std::size_t place_of(QPoint cell) const {
        return (cell.y() - read_cells_.top()) * read_.width + cell.x() - read_cells_.left();
    }

    void read_owners(const DataLayout& data) {
        owners_ = scene_.map().owners(read_);
        pen_.for_each_cell([&](QPoint cell) {
            if (read_cells_.contains(cell) && !data.element_at(cell)) owners_[place_of(cell)].reset();
        });
    }

    void read_values() {
        const BufferTrace& traced = scene_.buffer();
        values_.resize(read_.count() * traced.buffer.type.bytes);
        (scene_.view.before ? traced.before : traced.after)->read_patch(read_, traced.buffer.type.bytes, values_);
    }

    /// Rows start anywhere in a sector, so they are read one by one.
    void read_waste() {
        const std::int64_t element_bytes = scene_.buffer().buffer.type.bytes;
        const auto sector_of = [&](std::int64_t index) {
            return std::max<std::int64_t>(index, 0) * element_bytes / rules::sector_bytes;
        };
        for (std::int64_t row = 0; row < read_.rows; ++row) {
            const std::int64_t first = read_.first + row * read_.pitch;
            const Patch sectors{sector_of(first), sector_of(first + read_.width - 1) - sector_of(first) + 1};
            const auto wasted = scene_.traffic->wasted_bytes(scene_.view.buffer, scene_.view.direction, sectors);
            for (std::int64_t index = first; index < first + read_.width; ++index)
                wasted_.push_back(wasted[sector_of(index) - sectors.first]);
        }
    }

    [[nodiscard]] std::optional<Owners> owners_at(QPoint cell) const {
        return read_cells_.contains(cell) ? owners_[place_of(cell)] : std::nullopt;
    }

    [[nodiscard]] QStringList thread_lines(ThreadId id) const {
        return {tr("b %1").arg(LabelPen::compact(id.block, launch_.grid)),
                tr("t %1").arg(LabelPen::compact(id.thread, launch_.block))};
    }

    [[nodiscard]] QStringList element_lines(std::int64_t index, QPoint cell) const {
        QStringList lines{QStringLiteral("[%1]").arg(index)};
        const Buffer& buffer = scene_.buffer().buffer;
        const bool inside = index >= 0 && static_cast<std::uint64_t>(index) < buffer.shape.count();
        if (scene_.view.colouring == Colouring::Result && inside) {
            const std::byte* value = &values_[place_of(cell) * buffer.type.bytes];
            if (!buffer.type.is_colour()) return lines << wording::value(buffer.type, value);
            return lines << '#' + QString::fromLatin1(QByteArray(reinterpret_cast<const char*>(value), 3).toHex());
        }
        const std::optional<Owners> owners = owners_at(cell);
        if (!owners) return lines;
        if (scene_.view.colouring == Colouring::Count) return lines << tr("%1×").arg(owners->accesses);
        if (scene_.view.colouring == Colouring::Waste) {
            const auto wasted = scene_.traffic != nullptr && inside ? wasted_[place_of(cell)] : std::nullopt;
            return wasted ? lines << tr("%1 of 32").arg(wording::average(*wasted)) : lines;
        }
        const ThreadId lowest = launch_.id_of(owners->lowest);
        const ThreadId highest = launch_.id_of(owners->highest);
        if (lowest.block != highest.block && scene_.view.colouring == Colouring::Block &&
            scene_.view.direction == Direction::Reads)
            return lines << thread_lines(lowest).front() << thread_lines(highest).front();
        lines << thread_lines(lowest);
        if (scene_.view.colouring == Colouring::Warp) lines.back() = tr("w %1").arg(launch_.warp_of(owners->lowest));
        return lines;
    }

    bool label_elements(const DataLayout& data) {
        if (scene_.view.colouring == Colouring::Result) read_values();
        if (scene_.view.colouring == Colouring::Waste && scene_.traffic != nullptr) read_waste();
        std::vector<std::pair<QPoint, QStringList>> labels;
        QStringList longest;
        pen_.for_each_cell([&](QPoint cell) {
            const std::optional<std::int64_t> index = data.element_at(cell);
            const std::optional<Owners> owners = owners_at(cell);
            if (index && (owners || (*index >= 0 && static_cast<std::uint64_t>(*index) < data.shape.count())))
                labels.emplace_back(cell, element_lines(*index, cell));
            else if (const auto spare = data.spare_thread_at(cell))
                labels.emplace_back(cell, QStringList{tr("idle")} << thread_lines(*spare));
        });
        for (const auto& [cell, lines] : labels) {
            longest.resize(std::max(longest.size(), lines.size()));
            for (qsizetype line = 0; line < lines.size(); ++line)
                if (lines[line].size() > longest[line].size()) longest[line] = lines[line];
        }
        // Where room is short, the block's line is dropped first, since the outline and colour already show the block.
        const auto without_block = [](QStringList lines) {
            if (lines.size() == 3) lines.removeAt(1);
            return lines;
        };
        const bool in_full = pen_.choose_font(longest);
        if (!in_full && !pen_.choose_font(without_block(longest))) return false;
        for (const auto& [cell, lines] : labels) pen_.draw_cell(cell, in_full ? lines : without_block(lines), false);
        return true;
    }

    /// Names the block in the top left corner of each patch of its elements, if the name fits in the patch and covers
    /// no other.
    void label_owning_blocks() {
        pen_.painter.setFont(scaled(pen_.font, 0.85, true));
        std::vector<QRectF> taken;
        const auto block_threads = static_cast<ThreadNumber>(launch_.block.count());
        const auto block_at = [&](QPoint cell) {
            const std::optional<Owners> owners = owners_at(cell);
            return owners ? std::optional(owners->lowest - owners->lowest % block_threads) : std::nullopt;
        };
        pen_.for_each_cell([&](QPoint cell) {
            const std::optional<ThreadNumber> block = block_at(cell);
            if (!block || block_at(cell - QPoint(1, 0)) == block || block_at(cell - QPoint(0, 1)) == block) return;
            const QPointF corner(std::max(pen_.box(cell).left(), pen_.viewport.area().left()),
                                 std::max(pen_.box(cell).top(), pen_.viewport.area().top()));
            const QString name = LabelPen::compact(launch_.id_of(*block).block, launch_.grid);
            for (const QString& text : {tr("block %1").arg(name), name}) {
                const QRectF plate = pen_.corner_plate(corner, text);
                const QRectF room = plate.adjusted(0, 0, 6, 3);
                const auto is_in_block = [&](QPointF point) { return block_at(pen_.viewport.cell_at(point)) == block; };
                if (!std::ranges::all_of(
                        std::array{room.topLeft(), room.topRight(), room.bottomLeft(), room.bottomRight()},
                        is_in_block) ||
                    !pen_.viewport.area().contains(plate) ||
                    std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(room); }))
                    continue;
                taken.push_back(room);
                pen_.draw_name(plate, text);
                break;
            }
        });
    }

    LabelPen pen_;
    const Scene& scene_;
    const Launch& launch_;
    // Each read of the card's memory has to wait for the card, so the visible cells are read together and kept here.
    QRect read_cells_;
    Patch read_;
    std::vector<std::optional<Owners>> owners_;
    Bytes values_;
    std::vector<std::optional<double>> wasted_;
};

}  // namespace

void draw_data_labels(QPainter& painter, const Scene& scene, const Viewport& viewport) {
    DataLabels(painter, scene, viewport).draw(*scene.data());
}

}  // namespace gridlens::ui
