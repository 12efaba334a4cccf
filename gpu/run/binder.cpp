#include "gpu/run/binder.h"

#include <algorithm>

#include "gpu/model/error.h"

namespace gridlens {
namespace {

constexpr std::uint64_t max_buffer_bytes = std::uint64_t{1} << 32;

Bytes scalar_bytes(const Parameter& parameter, const std::string& text) {
    const DataType& type = parameter.type;
    if (type.fields.size() != 1 || type.fields[0].bytes != type.bytes)
        throw Error(Problem::UnsupportedParameter, {parameter.name, type.name});
    std::optional<Bytes> bytes = parse_number(type.fields[0], text);
    if (!bytes) throw Error(Problem::BadScalar, {text, parameter.name, type.name});
    return std::move(*bytes);
}

}  // namespace

Arguments Binder::bind(const Scenario& scenario, const Signature& signature) {
    FillSettings settings;
    for (const auto& [name, spec] : scenario.buffers)
        settings.integer_bound =
            static_cast<std::uint32_t>(std::min<std::uint64_t>(settings.integer_bound, spec.shape.count()));

    Arguments arguments;
    std::vector<Filled> filled;
    for (const Parameter& parameter : signature) {
        ++settings.seed;
        if (!parameter.is_pointer) {
            arguments.values.emplace_back(scalar_bytes(parameter, scenario.scalars.at(parameter.name)));
            continue;
        }
        const BufferSpec& spec = scenario.buffers.at(parameter.name);
        filled.push_back(fill(parameter, spec, settings));
        arguments.values.emplace_back(arguments.buffers.size());
        arguments.buffers.push_back(
            {parameter.name, parameter.type, spec.shape, parameter.is_const, filled.back().data});
    }
    filled_ = std::move(filled);
    return arguments;
}

Binder::Filled Binder::fill(const Parameter& parameter, const BufferSpec& spec, FillSettings settings) {
    for (const Filled& known : filled_)
        if (known.spec == spec && known.type == parameter.type && known.settings == settings) return known;
    const std::uint64_t most = std::min(max_buffer_elements, max_buffer_bytes / parameter.type.bytes);
    if (spec.shape.count() > most) throw Error(Problem::TooManyElements, {parameter.name, std::to_string(most)});
    BufferSpec complete = spec;
    if (spec.fill == Fill::Picture && !spec.picture) {
        // A flat buffer gets the usual picture's pixels, row after row.
        const Dim3 size = spec.shape.rank() == 1 ? default_picture_size : spec.shape;
        complete.picture = std::make_shared<Picture>(make_picture_(size.x, size.y));
    }
    return {spec, parameter.type, settings, std::make_shared<Bytes>(fill_buffer(complete, parameter.type, settings))};
}

}  // namespace gridlens
