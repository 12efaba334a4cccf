#include "gpu/model/scenario.h"

#include <algorithm>
#include <charconv>

namespace gridlens {

std::optional<std::uint32_t> Scenario::size_argument(const std::string& name) const {
    const auto found = scalars.find(name);
    if (found == scalars.end()) return std::nullopt;
    const std::string& text = found->second;
    std::uint32_t size = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), size);
    if (error != std::errc{} || end != text.data() + text.size() || size == 0) return std::nullopt;
    return size;
}

Dim3 Scenario::covered_size() const {
    Dim3 size;
    for (int axis = 0; axis < 3; ++axis) size[axis] = size_argument(grid_covers[axis]).value_or(work_size[axis]);
    return size;
}

bool Scenario::takes_picture() const {
    return std::ranges::any_of(buffers, [](const auto& named) { return named.second.fill == Fill::Picture; });
}

std::shared_ptr<const Picture> Scenario::own_picture() const {
    for (const auto& [name, buffer] : buffers)
        if (buffer.picture) return buffer.picture;
    return nullptr;
}

void Scenario::settle() {
    for (auto& [name, buffer] : buffers)
        for (int axis = 0; axis < 3; ++axis)
            buffer.shape[axis] = size_argument(buffer.follows[axis]).value_or(buffer.shape[axis]);
    if (!grid_fits) return;
    const Dim3 size = covered_size();
    for (int axis = 0; axis < 3; ++axis)
        launch.grid[axis] = divide_rounding_up(size[axis], std::max(launch.block[axis], 1U));
}

void Scenario::use_picture(const std::shared_ptr<const Picture>& picture) {
    for (auto& [name, buffer] : buffers) {
        if (buffer.fill != Fill::Picture) continue;
        buffer.picture = picture;
        buffer.shape = picture ? Dim3{picture->width, picture->height} : default_picture_size;
        for (int axis = 0; axis < 2; ++axis)
            if (!buffer.follows[axis].empty()) scalars[buffer.follows[axis]] = std::to_string(buffer.shape[axis]);
    }
    settle();
}

}  // namespace gridlens
