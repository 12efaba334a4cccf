#include "ui/canvas/labels.h"

#include <QCoreApplication>
#include <algorithm>
#include <map>

#include "ui/style/colours.h"
#include "ui/style/widgets.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {
namespace {

struct Labels {
    Q_DECLARE_TR_FUNCTIONS(Labels)
};

/// Beyond this, reading every cell in sight would slow panning down.
constexpr std::int64_t most_cells_read = 40'000;

QString compact(Index3 index, Dim3 size) { return wording::position(index, size).remove(' '); }

/// Dark text on a light plate reads on every colour and pattern.
void draw_plate(QPainter& painter, const QRectF& plate, double opacity) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(with_alpha(Qt::white, opacity));
    painter.drawRoundedRect(plate, 3, 3);
    painter.setPen(QColor(marks::outline));
}

class Labeller {
public:
    Labeller(QPainter& painter, const Scene& scene, const Viewport& viewport)
        : painter_(painter),
          scene_(scene),
          launch_(scene.trace.launch),
          viewport_(viewport),
          cells_(viewport.visible_cells()),
          font_(painter.font()),
          cell_(viewport.cell_size()) {
        if (scene.data() != nullptr && scene.data()->wrapped) cell_.rheight() *= DataLayout::wrapped_row_fill;
    }

    void draw() {
        if (cells_.isEmpty()) return;
        if (const DataLayout* data = scene_.data()) {
            if (std::int64_t{cells_.width()} * cells_.height() > most_cells_read) return;
            read_owners(*data);
            if (!label_elements(*data) && scene_.view.colouring != Colouring::Result) label_owning_blocks();
        } else {
            label_threads(*scene_.threads());
            label_tiles(*scene_.threads());
        }
    }

private:
    [[nodiscard]] QRectF box(QPoint cell) const { return {viewport_.to_pixels(QPointF(cell)), cell_}; }

    template <class Visit>
    void for_each_cell(Visit visit) const {
        for (int y = cells_.top(); y <= cells_.bottom(); ++y)
            for (int x = cells_.left(); x <= cells_.right(); ++x) visit(QPoint(x, y));
    }

    /// Picks the largest type in which `lines` fit a cell, and fades it in. False if even the smallest is too large.
    bool choose_type(const QStringList& lines) {
        for (const double factor : {1.15, 1.0, 0.85, 0.75}) {
            const QFontMetricsF metrics(scaled(font_, factor));
            double width = 0;
            for (const QString& line : lines) width = std::max(width, metrics.horizontalAdvance(line));
            const double spare = std::min(cell_.width() - width - 5,
                                          cell_.height() - metrics.height() * static_cast<double>(lines.size()) - 2);
            if (spare < (factor > 0.8 ? 6 : 0)) continue;
            painter_.setFont(scaled(font_, factor));
            opacity_ = std::min(1.0, 0.7 + spare / 10);
            return true;
        }
        return false;
    }

    void draw_cell(QPoint cell, const QStringList& lines, bool dimmed) {
        const QString text = lines.join('\n');
        painter_.setOpacity(opacity_ * (dimmed ? 0.45 : 1));
        draw_plate(painter_, painter_.boundingRect(box(cell), Qt::AlignCenter, text).adjusted(-2, 0, 2, 0), 0.72);
        painter_.drawText(box(cell), Qt::AlignCenter, text);
    }

    void read_owners(const DataLayout& data) {
        const int width = std::min(cells_.right() + 1, data.columns) - cells_.left();
        for (int y = cells_.top(); y <= cells_.bottom(); ++y) {
            const std::int64_t first = data.slice_start + std::int64_t{y} * data.columns + cells_.left();
            auto& row = owners_.emplace_back(scene_.map().owners(first, std::max(width, 0)));
            row.resize(cells_.width());
            for (int x = 0; x < cells_.width(); ++x)
                if (!data.element_at({cells_.left() + x, y})) row[x].reset();
        }
    }

    [[nodiscard]] std::optional<Owners> owners_at(QPoint cell) const {
        return cells_.contains(cell) ? owners_[cell.y() - cells_.top()][cell.x() - cells_.left()] : std::nullopt;
    }

    [[nodiscard]] QStringList thread_lines(ThreadId id) const {
        return {Labels::tr("b %1").arg(compact(id.block, launch_.grid)),
                Labels::tr("t %1").arg(compact(id.thread, launch_.block))};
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
        if (scene_.view.colouring == Colouring::Count) return lines << Labels::tr("%1×").arg(owners->accesses);
        lines << thread_lines(launch_.id_of(owners->lowest));
        if (scene_.view.colouring == Colouring::Warp)
            lines.back() = Labels::tr("w %1").arg(launch_.warp_of(owners->lowest));
        return lines;
    }

    bool label_elements(const DataLayout& data) {
        if (cell_.width() < 2.0 * QFontInfo(font_).pixelSize()) return false;
        std::vector<std::pair<QPoint, QStringList>> labels;
        QStringList longest;
        for_each_cell([&](QPoint cell) {
            const std::optional<std::int64_t> index = data.element_at(cell);
            const std::optional<Owners> owners = owners_at(cell);
            if (index && (owners || (*index >= 0 && static_cast<std::uint64_t>(*index) < data.shape.count())))
                labels.emplace_back(cell, element_lines(*index, owners));
            else if (const auto spare = data.spare_thread_at(cell))
                labels.emplace_back(cell, QStringList{Labels::tr("idle")} << thread_lines(*spare));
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
        const bool in_full = choose_type(longest);
        if (!in_full && !choose_type(without_block(longest))) return false;
        for (const auto& [cell, lines] : labels) draw_cell(cell, in_full ? lines : without_block(lines), false);
        return true;
    }

    /// A label goes in the top left corner of each patch of one block's elements that can hold it.
    void label_owning_blocks() {
        painter_.setFont(scaled(font_, 0.85, true));
        const auto block_at = [&](QPoint cell) {
            const std::optional<Owners> owners = owners_at(cell);
            return owners ? std::optional(launch_.block_around(owners->lowest).first) : std::nullopt;
        };
        for_each_cell([&](QPoint cell) {
            const std::optional<ThreadNumber> block = block_at(cell);
            if (!block || block_at(cell - QPoint(1, 0)) == block || block_at(cell - QPoint(0, 1)) == block) return;
            const QPointF corner(std::max(box(cell).left(), viewport_.area().left()),
                                 std::max(box(cell).top(), viewport_.area().top()));
            const QString name = compact(launch_.id_of(*block).block, launch_.grid);
            for (const QString& text : {Labels::tr("block %1").arg(name), name}) {
                const QRectF plate(corner + QPointF(4, 4), painter_.fontMetrics().size(0, text) + QSize(8, 2));
                if (block_at(viewport_.cell_at(plate.bottomRight() + QPointF(6, 3))) != block) continue;
                draw_plate(painter_, plate, 0.85);
                painter_.drawText(plate, Qt::AlignCenter, text);
                break;
            }
        });
    }

    void label_threads(const ThreadLayout& grid) {
        const Dim3 block = launch_.block;
        const bool has_names =
            choose_type({compact({block.x - 1, block.y - 1, block.z - 1}, block).remove('(').remove(')')});
        if (!has_names && !grid.is_listing) return;
        std::map<ThreadNumber, QString> printed;
        const bool has_room = cell_.width() > 7.0 * QFontInfo(font_).pixelSize();
        if (has_room)
            for (const PrintedText& piece : scene_.trace.printed)
                if (const auto cell = grid.cell_of(launch_.id_of(piece.thread)); cell && cells_.contains(*cell))
                    printed[piece.thread] += wording::text(piece.text);
        for_each_cell([&](QPoint cell) {
            const std::optional<ThreadId> id = grid.thread_at(cell);
            if (!id) return;
            const ThreadNumber thread = launch_.number_of(*id);
            const bool dimmed = scene_.lit && !scene_.lit->contains(thread);
            if (grid.is_listing || printed.contains(thread))
                draw_printed(cell, *id, printed[thread].trimmed(), dimmed);
            else
                draw_cell(cell, {compact(id->thread, block).remove('(').remove(')')}, dimmed);
        });
    }

    void draw_printed(QPoint cell, ThreadId id, const QString& line, bool dimmed) {
        painter_.setOpacity(dimmed ? 0.45 : 1);
        const QString name = Labels::tr("thread %1").arg(compact(id.thread, launch_.block));
        const QRectF plate = box(cell).adjusted(4, 3, -3, -2);
        if (!scene_.threads()->is_listing) {
            painter_.setFont(scaled(font_, 0.85));
            draw_plate(painter_, plate, 0.8);
            painter_.drawText(plate.adjusted(3, 0, -3, 0), Qt::AlignCenter | Qt::TextWordWrap, name + '\n' + line);
            return;
        }
        const double indent = painter_.fontMetrics().horizontalAdvance(name + QStringLiteral("00")) -
                              painter_.fontMetrics().horizontalAdvance(compact(id.thread, launch_.block)) +
                              (launch_.block.rank() * 1.2) * painter_.fontMetrics().height();
        draw_plate(painter_, plate.adjusted(0, 0, indent - plate.width() - 4, 0), 0.55);
        painter_.drawText(plate.adjusted(8, 0, 0, 0), Qt::AlignVCenter, name);
        if (line.isEmpty()) return;
        draw_plate(painter_, plate.adjusted(indent, 0, 0, 0), 0.9);
        const QRectF room = plate.adjusted(indent + 10, 0, -6, 0);
        const QString shown = QString(line).replace('\n', QStringLiteral(" ⏎ "));
        painter_.drawText(room, Qt::AlignVCenter,
                          painter_.fontMetrics().elidedText(shown, Qt::ElideRight, static_cast<int>(room.width())));
    }

    /// A block's name stands in the gap above it, or else on it.
    void label_tiles(const ThreadLayout& grid) {
        painter_.setOpacity(1);
        painter_.setFont(scaled(font_, cell_.height() > 1.6 * QFontInfo(font_).pixelSize() ? 1 : 0.85, true));
        const QFontMetrics metrics = painter_.fontMetrics();
        const QSizeF tile(grid.tile.width() * cell_.width(), grid.tile.height() * cell_.height());
        const QString widest = compact({launch_.grid.x - 1, launch_.grid.y - 1, launch_.grid.z - 1}, launch_.grid);
        if (tile.width() < metrics.horizontalAdvance(widest) + 14 || tile.height() < metrics.height() + 6) return;
        const bool in_full = tile.width() > metrics.horizontalAdvance(Labels::tr("block %1").arg(widest)) + 14;
        const QSize pitch = grid.pitch();
        for (int y = std::max(cells_.top(), 0) / pitch.height() * pitch.height(); y <= cells_.bottom() + 1;
             y += pitch.height()) {
            for (int x = cells_.left() / pitch.width() * pitch.width(); x <= cells_.right(); x += pitch.width()) {
                const std::optional<Index3> block = grid.block_at({x, y});
                if (!block) continue;
                const QString name = compact(*block, launch_.grid);
                const QString text = in_full ? Labels::tr("block %1").arg(name) : name;
                if (cell_.height() >= 0.8 * metrics.height()) {
                    painter_.setPen(Colours::current().text);
                    painter_.drawText(
                        box({x, y}).topLeft() - QPointF(0, std::min(5.0, cell_.height() - metrics.capHeight() - 2)),
                        text);
                    continue;
                }
                const QRectF plate(box({x, y}).topLeft() + QPointF(3, 3), metrics.size(0, text) + QSize(8, 2));
                draw_plate(painter_, plate, 0.85);
                painter_.drawText(plate, Qt::AlignCenter, text);
            }
        }
    }

    QPainter& painter_;
    const Scene& scene_;
    const Launch& launch_;
    const Viewport& viewport_;
    QRect cells_;
    QFont font_;
    QSizeF cell_;
    double opacity_ = 1;
    std::vector<std::vector<std::optional<Owners>>> owners_;
};

}  // namespace

void draw_labels(QPainter& painter, const Scene& scene, const Viewport& viewport) {
    painter.save();
    Labeller(painter, scene, viewport).draw();
    painter.restore();
}

}  // namespace gridlens::ui
