#include "gpu/lower/texture_parameters.h"

#include <algorithm>

#include "gpu/expression/tokens.h"
#include "gpu/lower/kernel.h"

namespace gridlens {
namespace {

std::optional<DataType> texel_type_named(std::string name) {
    if (name == "unsigned") name = "uint";
    if (constexpr std::string_view word = "unsigned"; name.starts_with(word)) name.replace(0, word.size(), "u");
    for (const rules::ChannelKind kind : {rules::SignedChannels, rules::UnsignedChannels, rules::FloatChannels})
        for (const std::uint32_t bytes : {1, 2, 4})
            for (const std::uint32_t channels : {1, 2, 4})
                if (DataType type = texel_type(kind, bytes, channels); type.name == name) return type;
    return std::nullopt;
}

/// The `T` of the first call such as `tex2D<T>(name`.
std::optional<DataType> type_asked_of(source::Tokens tokens, const std::string& name) {
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
        if ((!tokens[at].text.starts_with("tex") && !tokens[at].text.starts_with("surf")) || !tokens[at + 1].is("<"))
            continue;
        const source::Tokens type = source::until(tokens.subspan(at + 2), {">", ";"});
        const std::size_t argument = at + 2 + type.size() + 2;
        if (argument >= tokens.size() || !tokens[argument].is(name)) continue;
        std::string words;
        for (const source::Token& word : type) words += word.text;
        return texel_type_named(words);
    }
    return std::nullopt;
}

/// A surface access has only a size. Words are taken for floats, and anything smaller for unsigned numbers.
DataType type_of_surface_accesses(const ptx::Function& kernel) {
    for (const ptx::Instruction& instruction : kernel.body) {
        const bool is_access = instruction.unknown_mnemonic == "suld" || instruction.unknown_mnemonic == "sust";
        if (const auto type = is_access ? accessed_type(instruction) : std::nullopt; type && type->bytes <= 4)
            return texel_type(type->bytes == 4 ? rules::FloatChannels : rules::UnsignedChannels, type->bytes,
                              instruction.vector_width());
    }
    return texel_type(rules::FloatChannels, 4, 1);
}

}  // namespace

void describe_texture_parameters(const Source& source, const ptx::Function& kernel, Signature& signature) {
    if (std::ranges::none_of(signature, &Parameter::is_texture)) return;
    const std::vector<source::Token> tokens = source::tokenize(source.text);
    for (Parameter& parameter : signature)
        if (parameter.is_texture)
            parameter.type = type_asked_of(tokens, parameter.name)
                                 .value_or(parameter.is_const ? texel_type(rules::FloatChannels, 4, 1)
                                                              : type_of_surface_accesses(kernel));
}

DataType texel_type(rules::ChannelKind kind, std::uint32_t channel_bytes, std::uint32_t channels) {
    const bool is_float = kind == rules::FloatChannels;
    DataType type{kind == rules::UnsignedChannels ? "u" : "", channel_bytes * channels, {}};
    if (is_float)
        type.name = channel_bytes == 4 ? "float" : "half";
    else
        type.name += channel_bytes == 4 ? "int" : channel_bytes == 2 ? "short" : "char";
    if (channels > 1) type.name += std::to_string(channels);
    const NumberKind number = is_float                        ? NumberKind::Float
                              : kind == rules::SignedChannels ? NumberKind::Signed
                                                              : NumberKind::Unsigned;
    for (std::uint32_t channel = 0; channel < channels; ++channel)
        type.fields.push_back(
            {number, channel_bytes, channel * channel_bytes, std::string(channels > 1 ? 1 : 0, "xyzw"[channel])});
    return type;
}

}  // namespace gridlens
