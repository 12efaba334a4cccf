#include "gpu/model/scenario.h"

#include <algorithm>
#include <charconv>

#include "gpu/source/expression.h"

namespace gridlens {
namespace {

std::optional<std::int64_t> work_out(const Scenario& scenario, const std::string& formula) {
    const auto value = source::evaluate(formula, [&](std::string_view name) -> std::optional<source::Number> {
        for (int axis = 0; axis < 3; ++axis) {
            if (name == std::string("blockDim.") + "xyz"[axis]) return scenario.launch.block[axis];
            if (name == std::string("gridDim.") + "xyz"[axis]) return scenario.launch.grid[axis];
        }
        const auto found = scenario.scalars.find(std::string(name));
        if (found == scenario.scalars.end()) return std::nullopt;
        const std::string& text = found->second;
        std::int64_t whole = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), whole);
        if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
        return whole;
    });
    return value ? std::optional(source::to_integer(*value)) : std::nullopt;
}

}  // namespace

bool Source::mentions(std::string_view word) const {
    const auto has_it = [&](const std::string& each) { return each.find(word) != std::string::npos; };
    return has_it(text) || std::ranges::any_of(headers, [&](const auto& header) { return has_it(header.second); });
}

std::optional<std::uint32_t> Scenario::size_argument(const std::string& formula) const {
    const std::int64_t size = formula.empty() ? 0 : work_out(*this, formula).value_or(0);
    return size > 0 && size <= UINT32_MAX ? std::optional(static_cast<std::uint32_t>(size)) : std::nullopt;
}

Dim3 Scenario::covered_size() const {
    Dim3 size;
    for (int axis = 0; axis < 3; ++axis) size[axis] = size_argument(grid_covers[axis]).value_or(work_size[axis]);
    return size;
}

Dim3 Scenario::fitted_grid() const {
    Dim3 grid = covered_size();
    for (int axis = 0; axis < 3; ++axis) grid[axis] = divide_rounding_up(grid[axis], std::max(launch.block[axis], 1U));
    return grid;
}

bool Scenario::has_guessed_size() const {
    return std::ranges::any_of(sizes, [&](const std::string& name) { return guesses.arguments.contains(name); });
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
    for (const auto& [name, formula] : ties)
        if (const auto value = size_argument(formula)) scalars[name] = std::to_string(*value);
    if (grid_fits) launch.grid = fitted_grid();
    // Host arithmetic may well give zero, which is then the launch's fault to show.
    const auto follow = [&](std::uint32_t& size, const std::string& formula) {
        if (!formula.empty()) size = static_cast<std::uint32_t>(work_out(*this, formula).value_or(size));
    };
    for (int axis = 0; axis < 3 && !grid_fits; ++axis) follow(launch.grid[axis], grid_formula[axis]);
    follow(launch.shared_bytes, shared_formula);
    for (auto& [name, buffer] : buffers)
        for (int axis = 0; axis < 3; ++axis)
            buffer.shape[axis] = size_argument(buffer.follows[axis]).value_or(buffer.shape[axis]);
}

void Scenario::set_scalar(const std::string& name, const std::string& value) {
    scalars[name] = value;
    ties.erase(name);
    guesses.arguments.erase(name);
    settle();
}

void Scenario::fix_grid(Dim3 grid) {
    grid_fits = guesses.grid = false;
    grid_formula = {};
    launch.grid = grid;
    settle();
}

void Scenario::fit_grid() {
    grid_fits = true;
    guesses.grid = false;
    grid_formula = {};
    settle();
}

void Scenario::set_shared_bytes(std::uint32_t bytes) {
    shared_formula.clear();
    guesses.shared = false;
    launch.shared_bytes = bytes;
}

void Scenario::use_picture(const std::shared_ptr<const Picture>& picture) {
    const Dim3 size = picture ? Dim3{picture->width, picture->height} : default_picture_size;
    for (auto& [name, buffer] : buffers) {
        if (buffer.fill != Fill::Picture) continue;
        buffer.picture = picture;
        buffer.shape = {size.x * std::max(buffer.channels, 1U), size.y};
    }
    if (!sizes[1].empty())
        for (int axis = 0; axis < 2; ++axis) set_scalar(sizes[axis], std::to_string(size[axis]));
    else if (!sizes[0].empty())
        set_scalar(sizes[0], std::to_string(size.count()));
    settle();
}

}  // namespace gridlens
