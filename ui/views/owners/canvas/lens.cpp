#include "ui/views/owners/canvas/lens.h"

#include <QPainter>

#include "ui/paint/colours.h"
#include "ui/paint/figure.h"
#include "ui/paint/fonts.h"
#include "ui/paint/owner_palette.h"
#include "ui/views/owners/canvas/label_pen.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {
namespace {

constexpr QSize lens_cells{5, 5};
constexpr int lens_rim = 4;

QSize lens_cell_size(const QFont& font) { return {em(font, 3.1), em(font, 1.9)}; }

/// The owners of the cells under the lens, and their pixels if the buffer is a picture.
class LensPatch {
public:
    LensPatch(const Scene& scene, QPoint first) : scene_(scene), first_(first) {
        const DataLayout& data = *scene.data();
        const Patch patch{data.slice_start + std::int64_t{first.y()} * data.columns + first.x(), lens_cells.width(),
                          lens_cells.height(), data.columns};
        owners_ = scene.map().owners(patch);
        const BufferTrace& traced = scene.buffer();
        if (!traced.buffer.type.is_colour()) return;
        pixels_.resize(patch.count() * traced.buffer.type.bytes);
        (scene.view.before ? traced.before : traced.after)->read_patch(patch, traced.buffer.type.bytes, pixels_);
    }

    [[nodiscard]] bool is_inside(QPoint place) const {
        const std::optional<std::int64_t> element = scene_.data()->element_at(first_ + place);
        return QRect({}, lens_cells).contains(place) && element &&
               static_cast<std::uint64_t>(*element) < scene_.data()->shape.count();
    }

    [[nodiscard]] std::optional<ThreadId> thread_at(QPoint place) const {
        const std::optional<Owners> owners = is_inside(place) ? owners_[index_of(place)] : std::nullopt;
        return owners ? std::optional(scene_.trace.launch.id_of(owners->lowest)) : std::nullopt;
    }

    [[nodiscard]] QColor pixel_at(QPoint place) const {
        if (pixels_.empty()) return {};
        const std::byte* pixel = &pixels_[index_of(place) * scene_.buffer().buffer.type.bytes];
        return {static_cast<int>(pixel[0]), static_cast<int>(pixel[1]), static_cast<int>(pixel[2])};
    }

private:
    static std::size_t index_of(QPoint place) {
        return static_cast<std::size_t>(place.y()) * lens_cells.width() + place.x();
    }

    const Scene& scene_;
    QPoint first_;
    std::vector<std::optional<Owners>> owners_;
    Bytes pixels_;
};

}  // namespace

bool needs_lens(const Scene& scene, const Viewport& viewport) {
    constexpr double smallest_labelled_cell = 12;
    return scene.data() != nullptr && scene.playback == nullptr &&
           viewport.cell_size().width() < smallest_labelled_cell;
}

QRect lens_rect(const Viewport& viewport, QPoint cell, const QRect& canvas, const QFont& font) {
    const QSize each = lens_cell_size(font);
    const QPoint pointer = viewport.to_pixels(QPointF(cell) + QPointF(0.5, 0.5)).toPoint();
    const int distance = em(font, 1.3);
    QRect rect(0, 0, lens_cells.width() * each.width() + 2 * lens_rim,
               lens_cells.height() * each.height() + 2 * lens_rim + em(font, 1.7));
    rect.moveTopLeft(pointer + QPoint(distance, distance));
    if (rect.right() > canvas.right()) rect.moveRight(pointer.x() - distance);
    if (rect.bottom() > canvas.bottom()) rect.moveBottom(pointer.y() - distance);
    rect.moveTopLeft({std::max(rect.left(), canvas.left()), std::max(rect.top(), canvas.top())});
    return rect;
}

void draw_lens(QPainter& painter, const Scene& scene, QPoint cell, const QRect& rect) {
    const Colours& colours = Colours::current();
    const Launch& launch = scene.trace.launch;
    const QPoint middle(lens_cells.width() / 2, lens_cells.height() / 2);
    const LensPatch patch(scene, cell - middle);
    const QSize each = lens_cell_size(painter.font());
    const double unit = em(painter.font());
    const auto box_of = [&](QPoint place) {
        return QRectF(
            rect.topLeft() + QPoint(lens_rim + place.x() * each.width(), lens_rim + place.y() * each.height()), each);
    };
    Figure figure;
    figure.add(Figure::Box{QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), colours.panel, colours.muted, 1, 6});
    for (int index = 0; index < lens_cells.width() * lens_cells.height(); ++index) {
        const QPoint place(index % lens_cells.width(), index / lens_cells.width());
        if (!patch.is_inside(place)) continue;
        const QRectF box = box_of(place);
        const std::optional<ThreadId> id = patch.thread_at(place);
        figure.add(Figure::Box{box.adjusted(0, 0, -1, -1),
                               QColor(id ? block_colour(id->block, launch.grid) : marks::unwritten)});
        if (const QColor pixel = patch.pixel_at(place); pixel.isValid())
            figure.add(Figure::Box{box.adjusted(0, 0.76 * box.height(), -1, -1), pixel});
        if (!id) continue;
        const QString name = LabelPen::compact(id->thread, launch.block).remove('(').remove(')');
        figure.add(Figure::Text{box.adjusted(0, 0, -1, -0.2 * box.height()), name, QColor(marks::outline),
                                std::min(0.85 * unit, box.width() / (0.62 * static_cast<double>(name.size())))});
        const auto starts_block = [&](QPoint step) {
            const std::optional<ThreadId> before = patch.thread_at(place - step);
            return before && before->block != id->block;
        };
        if (starts_block({1, 0}))
            figure.add(Figure::Box{{box.left() - 2, box.top() - 1, 2, box.height()}, QColor(marks::outline)});
        if (starts_block({0, 1}))
            figure.add(Figure::Box{{box.left() - 1, box.top() - 2, box.width(), 2}, QColor(marks::outline)});
    }
    figure.add(Figure::Box{box_of(middle).adjusted(-1, -1, 0, 0), {}, colours.accent, 3, 2});
    if (const std::optional<ThreadId> id = patch.thread_at(middle))
        figure.add(Figure::Text{{static_cast<double>(rect.left()), box_of({0, lens_cells.height()}).top(),
                                 static_cast<double>(rect.width()), 1.9 * unit},
                                wording::thread_name(launch, *id),
                                colours.text,
                                0.88 * unit});
    figure.paint(painter, painter.font());
}

}  // namespace gridlens::ui
