#include "gpu/run/binder.h"

#include <algorithm>

#include "gpu/compile/compiled_kernel.h"
#include "gpu/run/size_names.h"

namespace gridlens {
namespace {

constexpr std::uint64_t max_buffer_bytes = std::uint64_t{1} << 32;
constexpr std::size_t kept_bytes = std::size_t{128} << 20;
constexpr std::size_t kept_buffers = 24;

/// Marks the end of each row as padding, where a pitch argument says that rows are longer than the width.
void find_padding(Buffer& buffer, const Scenario& scenario, const Signature& signature) {
    const std::optional<std::uint32_t> width = scenario.size_argument(scenario.sizes[0]);
    const std::optional<std::uint32_t> height = scenario.size_argument(scenario.sizes[1]);
    if (!width || !height) return;
    for (const Parameter& parameter : signature) {
        const std::uint32_t pitch =
            role_of(parameter) == Role::Pitch ? scenario.size_argument(parameter.name).value_or(0) : 0;
        for (const std::uint32_t row : {pitch, pitch / buffer.type.bytes}) {
            const std::uint64_t used = std::uint64_t{*width} * std::max(buffer.channels, 1U);
            if (used >= row ||
                (buffer.shape.rank() > 1 ? buffer.shape.x != row : buffer.shape.x != std::uint64_t{row} * *height))
                continue;
            buffer.pitch = row;
            buffer.used = static_cast<std::uint32_t>(used);
        }
    }
}

}  // namespace

Bytes scalar_bytes(const Parameter& parameter, const std::string& text) {
    const DataType& type = parameter.type;
    if (type.fields.empty()) throw Error(Problem::UnsupportedParameter, {parameter.name, type.name});
    const std::vector<std::string> numbers = split_list(text);
    Bytes bytes(type.bytes);
    for (std::size_t index = 0; index < type.fields.size(); ++index) {
        const bool fits = numbers.size() == 1 || numbers.size() == type.fields.size();
        const std::optional<Bytes> number =
            fits ? parse_number(type.fields[index], numbers[index % numbers.size()]) : std::nullopt;
        if (!number) throw Error(Problem::BadScalar, {text, parameter.name, type.name});
        std::ranges::copy(*number, bytes.begin() + type.fields[index].offset);
    }
    return bytes;
}

std::vector<std::string> split_list(const std::string& text) {
    std::vector<std::string> items(1);
    for (const char c : text) {
        if (c == ',') items.emplace_back();
        if (c != ',' && c != '{' && c != '}' && (c != ' ' || !items.back().empty())) items.back() += c;
    }
    for (std::string& item : items) item.erase(item.find_last_not_of(' ') + 1);
    return items;
}

Arguments Binder::bind(const Scenario& scenario, const CompiledKernel& kernel) {
    FillSettings settings;
    for (const auto& [name, spec] : scenario.buffers)
        settings.integer_bound =
            static_cast<std::uint32_t>(std::min<std::uint64_t>(settings.integer_bound, spec.shape.count()));

    Arguments arguments;
    for (const std::size_t bytes : kernel.parameter_bytes) arguments.parameters.emplace_back(bytes);
    for (const Parameter& parameter : kernel.signature) {
        ++settings.seed;
        Bytes& whole = arguments.parameters.at(parameter.place);
        if (parameter.offset + (parameter.is_pointer ? 8 : parameter.type.bytes) > whole.size())
            throw Error(Problem::UnsupportedParameter, {parameter.name, parameter.type.name});
        if (!parameter.is_pointer) {
            std::ranges::copy(scalar_bytes(parameter, scenario.scalars.at(parameter.name)),
                              whole.begin() + parameter.offset);
            continue;
        }
        const BufferSpec& spec = scenario.buffers.at(parameter.name);
        arguments.pointers.emplace_back(parameter.place, parameter.offset);
        arguments.buffers.push_back({parameter.name, parameter.type, spec.shape, parameter.is_const,
                                     fill(parameter, spec, settings), parameter.type.bytes == 1 ? spec.channels : 0});
        find_padding(arguments.buffers.back(), scenario, kernel.signature);
    }
    // The newest are first. Trials and edits come back to recent data, so some more is kept than this launch's.
    std::size_t total = 0;
    for (std::size_t index = arguments.buffers.size(); index < filled_.size(); ++index) {
        total += filled_[index].data->size();
        if (total > kept_bytes || index >= arguments.buffers.size() + kept_buffers) filled_.resize(index);
    }
    return arguments;
}

std::shared_ptr<const Bytes> Binder::fill(const Parameter& parameter, const BufferSpec& spec, FillSettings settings) {
    const auto known = std::ranges::find_if(filled_, [&](const Filled& each) {
        return each.spec == spec && each.type == parameter.type && each.settings == settings;
    });
    if (known != filled_.end()) {
        std::rotate(filled_.begin(), known, known + 1);
        return filled_.front().data;
    }
    const std::uint64_t most = std::min(max_buffer_elements, max_buffer_bytes / parameter.type.bytes);
    if (spec.shape.count() > most) throw Error(Problem::TooManyElements, {parameter.name, std::to_string(most)});
    BufferSpec complete = spec;
    if (spec.fill == Fill::Picture && !spec.picture) {
        // A flat buffer gets the usual picture's pixels, row after row.
        const Dim3 size = spec.shape.rank() == 1
                              ? default_picture_size
                              : Dim3{std::max(spec.shape.x / std::max(spec.channels, 1U), 1U), spec.shape.y};
        if (!drawn_ || Dim3{drawn_->width, drawn_->height} != size)
            drawn_ = std::make_shared<Picture>(make_picture_(size.x, size.y));
        complete.picture = drawn_;
    }
    auto data = std::make_shared<const Bytes>(fill_buffer(parameter.name, complete, parameter.type, settings));
    filled_.insert(filled_.begin(), {spec, parameter.type, settings, data});
    return data;
}

}  // namespace gridlens
