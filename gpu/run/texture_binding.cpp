#include "gpu/run/texture_binding.h"

#include <algorithm>
#include <cstring>

#include "gpu/expression/tokens.h"
#include "gpu/lower/kernel.h"
#include "gpu/lower/texture_parameters.h"
#include "gpu/model/host_storage.h"

namespace gridlens {
namespace {

using rules::TextureDescription;

constexpr std::size_t table_bytes = rules::max_textures * sizeof(TextureDescription);

TextureDescription settings_in_text(const std::string& text) {
    TextureDescription settings{};
    std::ranges::fill(settings.address_modes, rules::Clamp);
    const std::vector<source::Token> tokens = source::tokenize(text);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const source::Token& token = tokens[at];
        if (token.is("cudaFilterModeLinear")) settings.filters_linearly = 1;
        if (token.is("cudaAddressModeWrap")) std::ranges::fill(settings.address_modes, rules::Wrap);
        if (token.is("cudaAddressModeMirror")) std::ranges::fill(settings.address_modes, rules::Mirror);
        if (token.is("cudaAddressModeBorder")) std::ranges::fill(settings.address_modes, rules::Border);
        if (token.text.ends_with("normalizedCoords") && at + 2 < tokens.size() && tokens[at + 2].is_any({"1", "true"}))
            settings.has_normalised_coordinates = 1;
    }
    return settings;
}

TextureDescription describe_texture(const Buffer& buffer, TextureDescription settings) {
    const Field& channel = buffer.type.fields.front();
    settings.width = buffer.shape.x;
    settings.height = buffer.shape.y;
    settings.depth = buffer.shape.z;
    settings.pitch = buffer.shape.x * buffer.type.bytes;
    settings.channels = buffer.type.bytes / channel.bytes;
    settings.channel_bytes = channel.bytes;
    settings.kind = channel.kind == NumberKind::Float    ? rules::FloatChannels
                    : channel.kind == NumberKind::Signed ? rules::SignedChannels
                                                         : rules::UnsignedChannels;
    if (settings.kind != rules::FloatChannels && settings.reads_as_fraction == 0) settings.filters_linearly = 0;
    return settings;
}

/// Null unless the launch has a table of the right size.
const Storage* table_of(const std::map<std::string, StoragePtr>& variables) {
    const auto table = variables.find(texture_table_variable);
    return table != variables.end() && table->second->size() == table_bytes ? table->second.get() : nullptr;
}

TextureDescription entry_in(const Storage& table, std::uint64_t handle) {
    TextureDescription entry{};
    std::memcpy(&entry, &table.bytes()[handle % rules::max_textures * sizeof entry], sizeof entry);
    return entry;
}

}  // namespace

DataType texel_type_in(const RecordedLaunch& recorded, const Parameter& parameter, std::uint64_t handle) {
    const Storage* table = parameter.is_texture ? table_of(recorded.variables) : nullptr;
    const TextureDescription entry = table != nullptr ? entry_in(*table, handle) : TextureDescription{};
    const auto is_usual = [](std::uint32_t count) { return count == 1 || count == 2 || count == 4; };
    return is_usual(entry.channels) && is_usual(entry.channel_bytes)
               ? texel_type(entry.kind, entry.channel_bytes, entry.channels)
               : parameter.type;
}

void bind_textures(Arguments& arguments, const Scenario& scenario, const Signature& signature) {
    if (std::ranges::none_of(signature, &Parameter::is_texture)) return;
    const Storage* recorded = table_of(arguments.variables);
    const StoragePtr table = recorded != nullptr ? copy_to_host(*recorded) : allocate_on_host(table_bytes);
    std::uint32_t next_free = 0;
    for (BoundPointer& pointer : arguments.pointers) {
        const Buffer& buffer = arguments.buffers[pointer.buffer];
        const auto is_own = [&](const Parameter& each) {
            return each.is_texture && each.place == pointer.place && each.offset == pointer.offset;
        };
        if (buffer.address != 0 || buffer.type.fields.empty() || std::ranges::none_of(signature, is_own)) continue;
        // If the user has given a recorded launch other data, the program's settings still apply.
        const bool had_entry = recorded != nullptr && entry_in(*recorded, pointer.byte).width != 0;
        const TextureDescription entry = describe_texture(
            buffer, had_entry ? entry_in(*recorded, pointer.byte) : settings_in_text(scenario.source.text));
        while (next_free + 1 < rules::max_textures && entry_in(*table, next_free).width != 0) ++next_free;
        pointer.byte = next_free;
        std::memcpy(table->address() + next_free * sizeof entry, &entry, sizeof entry);
    }
    arguments.variables[texture_table_variable] = table;
}

}  // namespace gridlens
