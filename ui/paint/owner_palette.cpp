#include "ui/paint/owner_palette.h"

#include "gpu/model/error.h"

namespace gridlens::ui {

QImage draw_owner_map(const Trace& trace, const BufferTrace& buffer) {
    // libpng refuses wider rows, so a longer vector is wrapped.
    constexpr std::uint64_t widest = 1'000'000;
    const std::uint64_t elements = buffer.buffer.shape.count();
    const std::uint64_t width = std::min<std::uint64_t>(buffer.buffer.shape.x, widest);
    QImage image(static_cast<int>(width), static_cast<int>(divide_rounding_up(elements, width)), QImage::Format_RGB32);
    if (image.isNull()) throw Error(ErrorKind::OutOfMemory);
    image.fill(unowned_colour);
    auto* pixel = reinterpret_cast<QRgb*>(image.bits());
    for (std::uint64_t first = 0; first < elements; first += widest) {
        for (const std::optional<Owners>& owners :
             buffer.writes.owners(static_cast<std::int64_t>(first), std::min(widest, elements - first))) {
            if (owners) *pixel = block_colour(trace.launch.id_of(owners->lowest).block, trace.launch.grid);
            ++pixel;
        }
    }
    return image;
}

}  // namespace gridlens::ui
