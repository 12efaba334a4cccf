#include "gpu/run/long_conversion.h"

#include "gpu/model/error.h"
#include "gpu/model/host_storage.h"
#include "gpu/model/number_array.h"
#include "gpu/run/argument_binder.h"

namespace gridlens {
namespace {

constexpr std::uint32_t long_bytes_on_linux = 8;

/// `data` holds elements of `stored_bytes` each.
StoragePtr converted_numbers(const Storage& data, std::uint32_t stored_bytes, const DataType& type,
                             const std::string& name) {
    const bool is_long = type.fields.size() == 1 && type.fields[0].kind != NumberKind::Float &&
                         std::min(stored_bytes, type.bytes) == 4 &&
                         std::max(stored_bytes, type.bytes) == long_bytes_on_linux;
    if (!is_long)
        throw Error(ErrorKind::OtherLongSize, {name, std::to_string(stored_bytes), std::to_string(type.bytes)});
    const std::size_t count = data.size() / stored_bytes;
    Bytes numbers(count * type.bytes);
    NumberArray{{type.name, stored_bytes, {{type.fields[0].kind, stored_bytes}}}, {count}, data.to_vector()}.convert(
        type, numbers, name);
    return storage_of(std::move(numbers));
}

/// A number counts as initialised if its first byte was.
StoragePtr converted_bitmap(const Storage& written, std::size_t count, std::uint32_t stored_bytes,
                            std::uint32_t bytes) {
    const std::span<const std::byte> stored = written.bytes();
    Bytes bits(divide_rounding_up<std::size_t>(count * bytes, 32) * 4);
    for (std::size_t byte = 0; byte < count * bytes; ++byte) {
        const std::size_t first = byte / bytes * stored_bytes;
        bits[byte / 8] |= (stored[first / 8] >> first % 8 & std::byte{1}) << byte % 8;
    }
    return storage_of(std::move(bits));
}

std::uint32_t stored_element_bytes(const Snapshot& snapshot, const DataType& type) {
    if (snapshot.element_bytes != 0) return snapshot.element_bytes;
    // Files before format 8 do not say. They are all from Linux.
    return type.name == "long" || type.name == "unsigned long" ? long_bytes_on_linux : type.bytes;
}

void convert_buffer(Scenario& scenario, const Parameter& pointer, std::uint32_t stored_bytes) {
    Snapshot& snapshot = scenario.buffers.at(pointer.name).snapshot;
    const std::uint32_t bytes = pointer.type.bytes;
    // An address in memory may point into the buffer, whose elements would move.
    if (scenario.recorded.value().holds_addresses)
        throw Error(ErrorKind::OtherLongSize, {pointer.name, std::to_string(stored_bytes), std::to_string(bytes)});
    const std::size_t count = snapshot.data->size() / stored_bytes;
    snapshot.data = converted_numbers(*snapshot.data, stored_bytes, pointer.type, pointer.name);
    if (snapshot.written) snapshot.written = converted_bitmap(*snapshot.written, count, stored_bytes, bytes);
    snapshot.pitch = snapshot.pitch / stored_bytes * bytes;
    snapshot.used = snapshot.used / stored_bytes * bytes;
    snapshot.element_bytes = bytes;
    for (auto& [name, target] : scenario.recorded.value().pointers)
        if (target.buffer == pointer.name) target.offset = target.offset / stored_bytes * bytes;
}

}  // namespace

std::optional<Scenario> with_longs_converted(const Scenario& scenario, const CompiledKernel& kernel) {
    if (!scenario.recorded || !scenario.source.mentions("long")) return std::nullopt;
    std::optional<Scenario> converted;
    const auto changed = [&]() -> Scenario& { return converted ? *converted : converted.emplace(scenario); };
    for (const Parameter& parameter : kernel.signature) {
        const auto found = scenario.buffers.find(parameter.name);
        if (parameter.is_texture || found == scenario.buffers.end() || found->second.fill != Fill::Recorded) continue;
        const Snapshot& snapshot = found->second.snapshot;
        const std::uint32_t stored_bytes = stored_element_bytes(snapshot, parameter.type);
        if (stored_bytes != parameter.type.bytes && stored_bytes <= snapshot.data->size())
            convert_buffer(changed(), parameter, stored_bytes);
    }
    for (const KernelVariable& variable : settable_variables(kernel)) {
        const auto found = scenario.recorded->variables.find(variable.full_name);
        if (found == scenario.recorded->variables.end()) continue;
        const std::size_t count = std::max<std::size_t>(variable.bytes / variable.type.bytes, 1);
        if (const Storage& data = *found->second; data.size() != variable.bytes && data.size() % count == 0)
            changed().recorded.value().variables[variable.full_name] =
                converted_numbers(data, data.size() / count, variable.type, variable.name);
    }
    return converted;
}

}  // namespace gridlens
