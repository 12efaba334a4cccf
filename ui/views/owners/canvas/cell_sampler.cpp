#include "ui/views/owners/canvas/cell_sampler.h"

#include <algorithm>

#include "gpu/trace/traffic.h"
#include "ui/paint/colours.h"
#include "ui/paint/owner_palette.h"
#include "ui/session/playback.h"

namespace gridlens::ui {
namespace {

double lightness_of(const QColor& colour) {
    return 0.299 * colour.redF() + 0.587 * colour.greenF() + 0.114 * colour.blueF();
}

QColor grey(double lightness) {
    const int level = qRound(255 * lightness);
    return {level, level, level};
}

}  // namespace

struct CellSampler::Element {
    std::int64_t index = 0;
    std::optional<Owners> owners;
    const std::byte* value = nullptr;
};

CellSampler::CellSampler(const Scene& scene, QSizeF cell_pixels)
    : scene_(scene),
      owner_colour_share_(scene.owner_colour_share(cell_pixels)),
      is_picture_(scene.data() != nullptr &&
                  (scene.buffer().buffer.type.is_colour() || scene.buffer().buffer.channels != 0)),
      marks_contested_(scene.data() != nullptr && scene.marks_contested()) {
    if (scene.trace.idle_threads != 0)
        active_threads_ = scene.trace.are_active({0, static_cast<std::uint32_t>(scene.trace.launch.threads())});
}

std::vector<CanvasCell> CellSampler::row(QPoint first, int count) const {
    std::vector<CanvasCell> cells(count);
    const Launch& launch = scene_.trace.launch;
    const auto is_idle = [&](ThreadId id) {
        return !active_threads_.empty() && !active_threads_[launch.number_of(id)];
    };
    if (const ThreadLayout* layout = scene_.threads()) {
        for (int x = 0; x < count; ++x)
            if (const std::optional<ThreadId> id = layout->thread_at(first + QPoint(x, 0)))
                cells[x] = of_thread(*id, is_idle(*id) ? CanvasCell::Idle : CanvasCell::Owned);
        return cells;
    }
    const DataLayout& layout = *scene_.data();
    const BufferTrace& traced = scene_.buffer();
    const std::size_t bytes = traced.buffer.type.bytes;
    // A pixel with interleaved channels may start before the first cell, and end after the last.
    constexpr std::int64_t spare = 4;
    const Patch patch{layout.slice_start + std::int64_t{first.y()} * layout.columns + first.x() - spare,
                      count + 2 * spare};
    const std::vector<std::optional<Owners>> owners = scene_.map().owners(patch);
    const auto lit = scene_.lit_map() != nullptr ? scene_.lit_map()->owners(patch) : decltype(owners)(patch.count());
    Bytes values(patch.count() * bytes);
    if (const StoragePtr& storage = scene_.view.before ? traced.before : traced.after)
        storage->read_patch(patch, bytes, values);
    for (int x = 0; x < count; ++x) {
        const QPoint place = first + QPoint(x, 0);
        if (const std::optional<std::int64_t> index = layout.element_at(place)) {
            const std::int64_t channel = layout.channels > 1 ? place.x() % layout.channels : 0;
            cells[x] = of_element({*index, owners[x + spare], &values[(x + spare - channel) * bytes]});
            cells[x].is_lit = lit[x + spare].has_value();
        }
        if (cells[x].kind != CanvasCell::Empty || active_threads_.empty()) continue;
        if (const std::optional<ThreadId> id = layout.spare_thread_at(place); id && is_idle(*id))
            cells[x] = of_thread(*id, CanvasCell::Idle);
    }
    return cells;
}

CanvasCell CellSampler::of_thread(ThreadId id, CanvasCell::Kind kind) const {
    const Launch& launch = scene_.trace.launch;
    const ThreadNumber thread = launch.number_of(id);
    CanvasCell cell{kind, scene_.highlight && scene_.highlight->contains(thread), true,
                    static_cast<std::uint32_t>(launch.grid.flatten(id.block)), owner_colour(thread).rgb()};
    if (scene_.playback == nullptr) return cell;
    const BlockRun& run = scene_.playback->schedule()->blocks[cell.block];
    const std::uint32_t tick = scene_.playback->tick();
    cell.is_running = tick >= run.start && tick < run.end;
    if (kind == CanvasCell::Idle && scene_.data() != nullptr) return cell;
    cell.kind = CanvasCell::Owned;
    cell.colour = cell.is_running    ? owner_palette[run.sm % owner_palette.size()]
                  : tick < run.start ? marks::waiting
                                     : marks::ended;
    return cell;
}

CanvasCell CellSampler::of_element(const Element& element) const {
    const Launch& launch = scene_.trace.launch;
    const bool is_inside = static_cast<std::uint64_t>(element.index) < scene_.data()->shape.count();
    if (!element.owners)
        return {.kind = is_inside ? CanvasCell::Untouched : CanvasCell::Empty,
                .colour = scene_.view.colouring == Colouring::Result ? value_colour(element).rgb() : marks::unwritten};
    const Owners& owners = *element.owners;

    CanvasCell cell = of_thread(launch.id_of(owners.lowest), CanvasCell::Owned);
    if (!is_inside || (marks_contested_ && owners.highest != owners.lowest))
        cell.kind = is_inside ? CanvasCell::Contested : CanvasCell::Stray;
    if (scene_.playback != nullptr) {
        if (cell.colour == marks::ended && is_picture_)
            cell.colour = mix(marks::ended, grey(lightness_of(value_colour(element))), 0.6).rgb();
        return cell;
    }
    cell.colour = element_colour(element).rgb();
    if (!marks_contested_ && scene_.view.colouring == Colouring::Block &&
        owners.highest / launch.block.count() != cell.block)
        cell.second_colour =
            mix(cell.colour, mix(tinted(owner_colour(owners.highest), element), Qt::white, 0.35), owner_colour_share_)
                .rgb();
    return cell;
}

QColor CellSampler::owner_colour(ThreadNumber thread) const {
    const Launch& launch = scene_.trace.launch;
    const auto in_block = static_cast<double>(thread % launch.block.count());
    const Colouring colouring = scene_.view.shown_colouring();
    if (colouring == Colouring::Thread)
        return ramp_colour(in_block, 0, std::max(static_cast<double>(launch.block.count()) - 1, 1.0));
    if (colouring == Colouring::Warp) return owner_palette[launch.warp_of(thread) % owner_palette.size()];
    if (colouring != Colouring::Result || scene_.data() != nullptr)
        return block_colour(launch.id_of(thread).block, launch.grid);
    const int moment = scene_.view.before ? 0 : 1;
    const ValueRange range = scene_.variable->ranges[moment];
    return ramp_colour(scene_.variable->values[moment]->read_values<float>(thread, 1).front(), range.lowest,
                       range.highest);
}

QColor CellSampler::value_colour(const Element& element) const {
    const BufferTrace& traced = scene_.buffer();
    if (is_picture_) {
        const auto* pixel = reinterpret_cast<const unsigned char*>(element.value);
        return traced.buffer.channels == 1 ? QColor(pixel[0], pixel[0], pixel[0])
                                           : QColor(pixel[0], pixel[1], pixel[2]);
    }
    const std::vector<Field>& fields = traced.buffer.type.fields;
    const ValueRange range = scene_.view.before ? traced.range_before : traced.range_after;
    return ramp_colour(load_number(fields.empty() ? Field{} : fields.front(), element.value), range.lowest,
                       range.highest);
}

QColor CellSampler::element_colour(const Element& element) const {
    switch (scene_.view.colouring) {
    case Colouring::Waste: {
        const QColor waste = waste_colour(element.index);
        return mix(waste, tinted(waste, element), 0.4);
    }
    case Colouring::Result: return value_colour(element);
    case Colouring::Count: return ramp_colour(element.owners->accesses, 1, scene_.map().max_accesses);
    default: return tinted(owner_colour(element.owners->lowest), element);
    }
}

QColor CellSampler::waste_colour(std::int64_t element) const {
    if (scene_.traffic == nullptr || scene_.view.buffer >= scene_.traffic->sector_use.size() || element < 0)
        return marks::ended;
    const std::int64_t sector = element * scene_.buffer().buffer.type.bytes / rules::sector_bytes;
    const std::optional<double> bytes =
        scene_.traffic->wasted_bytes(scene_.view.buffer, scene_.view.direction, {sector, 1}).front();
    const double wasted = 2 * bytes.value_or(rules::sector_bytes) / rules::sector_bytes;
    return wasted < 1 ? mix(marks::waste[0], marks::waste[1], wasted)
                      : mix(marks::waste[1], marks::waste[2], wasted - 1);
}

/// A picture's brightness shows through the tint.
QColor CellSampler::tinted(const QColor& tint, const Element& element) const {
    if (!is_picture_) return tint;
    const QColor own = value_colour(element);
    const double light = lightness_of(own);
    if (scene_.view.colouring == Colouring::Thread) return mix(tint, grey(light), 0.3);
    const auto darkened = [](int channel) { return qRound(0.55 * channel * channel / 255); };
    const QColor dark(darkened(tint.red()), darkened(tint.green()), darkened(tint.blue()));
    return mix(own, light < 0.45 ? mix(dark, tint, light / 0.45) : mix(tint, Qt::white, 1.3 * (light - 0.45)),
               owner_colour_share_);
}

}  // namespace gridlens::ui
