#include "gpu/model/scenario.h"

#include <algorithm>
#include <charconv>
#include <numeric>

#include "gpu/expression/evaluator.h"
#include "gpu/model/error.h"

namespace gridlens {
namespace {

constexpr std::array<std::string_view, 9> fill_names{"random",  "zeros",   "ones",  "iota",    "small",
                                                     "offsets", "picture", "array", "recorded"};

std::optional<std::int64_t> evaluate_formula(const Scenario& scenario, const std::string& formula) {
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

std::vector<std::uint32_t> BufferSpec::axes() const {
    std::vector<std::uint32_t> all{shape.x, shape.y};
    if (std::accumulate(outer_axes.begin(), outer_axes.end(), std::uint64_t{1}, std::multiplies()) == shape.z &&
        !outer_axes.empty()) {
        all.insert(all.end(), outer_axes.begin(), outer_axes.end());
        return all;
    }
    all.push_back(shape.z);
    all.resize(shape.rank());
    return all;
}

void BufferSpec::set_axes(const std::vector<std::uint32_t>& sizes) {
    shape = {};
    for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
        std::uint32_t& size = shape[static_cast<int>(std::min<std::size_t>(axis, 2))];
        size = static_cast<std::uint32_t>(std::min<std::uint64_t>(std::uint64_t{size} * sizes[axis], UINT32_MAX));
    }
    outer_axes = sizes.size() > 3 ? std::vector(sizes.begin() + 2, sizes.end()) : std::vector<std::uint32_t>();
}

std::optional<std::uint32_t> Scenario::size_argument(const std::string& formula) const {
    const std::int64_t size = formula.empty() ? 0 : evaluate_formula(*this, formula).value_or(0);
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
    for (const auto& [name, formula] : scalar_formulas)
        if (const auto value = size_argument(formula)) scalars[name] = std::to_string(*value);
    if (grid_fits) launch.grid = fitted_grid();
    // The user's host arithmetic may give zero. Keep that, so that the launch is reported as illegal.
    const auto follow = [&](std::uint32_t& size, const std::string& formula) {
        if (!formula.empty()) size = static_cast<std::uint32_t>(evaluate_formula(*this, formula).value_or(size));
    };
    for (int axis = 0; axis < 3 && !grid_fits; ++axis) follow(launch.grid[axis], grid_formula[axis]);
    follow(launch.shared_bytes, shared_formula);
    for (auto& [name, buffer] : buffers)
        for (int axis = 0; axis < 3; ++axis)
            buffer.shape[axis] = size_argument(buffer.follows[axis]).value_or(buffer.shape[axis]);
}

void Scenario::set_scalar(const std::string& name, const std::string& value) {
    scalars[name] = value;
    scalar_formulas.erase(name);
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

std::string fill_name(Fill fill) { return std::string(fill_names[static_cast<int>(fill)]); }

Fill parse_fill(const std::string& name) {
    const auto fill = static_cast<Fill>(std::ranges::find(fill_names, name) - fill_names.begin());
    if (fill >= Fill::Array) throw Error(ErrorKind::BadFill, {name});
    return fill;
}

}  // namespace gridlens
