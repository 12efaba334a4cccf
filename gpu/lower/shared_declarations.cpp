#include "gpu/lower/shared_declarations.h"

#include <algorithm>
#include <regex>

#include "gpu/source/host_lines.h"
#include "gpu/source/host_variables.h"
#include "gpu/source/outline.h"

namespace gridlens {
namespace {

using source::Token;
using source::Tokens;

std::optional<DataType> built_in_type(const std::string& name) {
    static const std::regex pattern("(unsigned ?|u)?(char|short|int|long long|long|float|double|half|bool)?([234]?)");
    static const std::map<std::string, Field> numbers{{"char", {NumberKind::Signed, 1}},
                                                      {"short", {NumberKind::Signed, 2}},
                                                      {"int", {NumberKind::Signed, 4}},
                                                      {"", {NumberKind::Signed, 4}},
                                                      {"long", {NumberKind::Signed, sizeof(long)}},
                                                      {"long long", {NumberKind::Signed, 8}},
                                                      {"bool", {NumberKind::Bool, 1}},
                                                      {"half", {NumberKind::Float, 2}},
                                                      {"float", {NumberKind::Float, 4}},
                                                      {"double", {NumberKind::Float, 8}}};
    std::smatch match;
    if (name.empty() || !std::regex_match(name, match, pattern)) return std::nullopt;
    Field field = numbers.at(match[2]);
    if (match[1].matched) field.kind = NumberKind::Unsigned;
    DataType type{name, 0, {}};
    for (int count = match[3].length() == 0 ? 1 : std::stoi(match[3]); count > 0; --count, type.bytes += field.bytes)
        type.fields.push_back({field.kind, field.bytes, type.bytes});
    return type;
}

class Declarations {
public:
    Declarations(Source source, const std::string& name, const Signature& signature)
        : signature_(signature), kernel_(source::bare_name(name)), source_(std::move(source)), outline_(source_.text) {
        const std::vector<Token> instance = source::tokenize(name);
        for (const source::Item& item : outline_.items()) {
            if (item.name != source::bare_name(name) || !item.tokens[0].is("template") || instance.size() < 4) continue;
            const std::vector<Tokens> parameters = source::split(source::until(item.tokens.subspan(2), {">"}), ",");
            const std::vector<Tokens> values = source::split(Tokens(instance).subspan(2, instance.size() - 3), ",");
            for (std::size_t index = 0; index < std::min(parameters.size(), values.size()); ++index) {
                const std::string parameter(source::until(parameters[index], {"="}).back().text);
                aliases_[parameter] = source::spell(values[index]);
                source_.macros.push_back(parameter + '=' + aliases_[parameter]);
            }
        }
    }

    void describe(std::vector<KernelVariable>& arrays) const {
        source::HostVariables constants(source_, {});
        for (Tokens rest = outline_.tokens(); !rest.empty(); rest = rest.subspan(1)) {
            if (rest[0].kind == Token::Directive) constants.run(rest.first(1));
            if (is_in_other_kernel(rest[0])) continue;
            if (rest[0].is_any({"const", "constexpr"})) constants.run(source::until(rest, {";"}));
            if (!rest[0].is("__shared__")) continue;
            std::string type;
            for (const Tokens part : source::split(source::until(rest.subspan(1), {";"}), ",")) {
                const Tokens words = source::until(part, {"["});
                if (words.empty()) continue;
                for (const Token& word : words.first(words.size() - 1))
                    if (word.kind == Token::Word && !word.is_any({"volatile", "static", "__align__", "alignas"}))
                        type += (type.empty() ? "" : " ") + std::string(word.text);
                for (KernelVariable& array : arrays)
                    if (array.memory == MemoryKind::Shared && array.shape.count() == 0 && words.back().is(array.name))
                        describe(array, type, part.subspan(words.size()), constants);
            }
        }
    }

private:
    /// Another kernel may have an array of the same name and size, with another shape.
    [[nodiscard]] bool is_in_other_kernel(const Token& token) const {
        if (!token.is_any({"__shared__", "const", "constexpr"})) return false;
        return std::ranges::any_of(outline_.items(), [&](const source::Item& item) {
            return item.kind == source::Item::Kernel && item.name != kernel_ &&
                   item.tokens.front().offset <= token.offset && token.offset <= item.tokens.back().offset;
        });
    }

    void describe(KernelVariable& array, const std::string& type_name, Tokens subscripts,
                  const source::HostVariables& constants) const {
        std::vector<std::uint32_t> lengths;
        while (subscripts.size() > 2 && subscripts[0].is("[")) {
            const Tokens length = source::until(subscripts.subspan(1), {});
            const std::optional<source::HostValue> value = constants.value_of(length);
            lengths.push_back(value ? static_cast<std::uint32_t>(source::to_integer(value->number)) : 0);
            subscripts = subscripts.subspan(std::min(length.size() + 2, subscripts.size()));
        }
        Dim3 shape;
        for (int axis = 0; !lengths.empty(); axis = std::min(axis + 1, 2), lengths.pop_back())
            shape[axis] *= lengths.back();
        const std::string& name = aliases_.contains(type_name) ? aliases_.at(type_name) : type_name;
        std::optional<DataType> type = built_in_type(name);
        for (const Parameter& parameter : signature_)
            if (!type && parameter.type.name == name) type = parameter.type;
        // Of any other struct, only the size is known.
        if (!type && shape.count() != 0 && array.bytes >= shape.count())
            type = {name, static_cast<std::uint32_t>(array.bytes / shape.count()), {}};
        if (!type) return;
        if (shape.count() == 0) shape = {static_cast<std::uint32_t>(array.bytes / type->bytes)};
        if (shape.count() * type->bytes != array.bytes) return;
        array.type = *type;
        array.shape = shape;
    }

    const Signature& signature_;
    std::string kernel_;
    Source source_;
    source::Outline outline_;
    std::map<std::string, std::string> aliases_;  ///< The template's arguments.
};

}  // namespace

void describe_shared_arrays(const Source& source, const std::string& name, const Signature& signature, Kernel& kernel) {
    if (!kernel.shared.empty()) Declarations(source, name, signature).describe(kernel.shared);
}

}  // namespace gridlens
