#include "gpu/run/size_names.h"

#include <algorithm>
#include <cctype>

namespace gridlens {
namespace {

std::string plain(const std::string& name) {
    std::string letters;
    for (const unsigned char c : name)
        if (c != '_') letters += static_cast<char>(std::tolower(c));
    return letters;
}

}  // namespace

bool name_has(const std::string& name, std::initializer_list<std::string_view> parts) {
    const std::string letters = plain(name);
    return std::ranges::any_of(parts, [&](std::string_view part) { return letters.find(part) != std::string::npos; });
}

ParameterRole role_of(const Parameter& parameter) {
    if (!parameter.is_integer()) return ParameterRole::None;
    const std::string name = plain(parameter.name.substr(parameter.name.rfind('.') + 1));
    const auto is = [&](std::initializer_list<std::string_view> names) { return std::ranges::count(names, name) != 0; };
    if (name_has(name, {"mask", "kernel", "filter", "window"})) return ParameterRole::Window;
    if (name_has(name, {"pitch", "rowstride", "widthstep"}) || is({"stride", "step", "ld", "lda", "ldb", "ldc"}))
        return ParameterRole::Pitch;
    if (name_has(name, {"channel"})) return ParameterRole::Channels;
    if (name_has(name, {"bins", "buckets"})) return ParameterRole::Bins;
    if (name_has(name, {"width", "cols", "columns"}) || is({"w", "nx", "dimx", "sizex"})) return ParameterRole::Width;
    if (name_has(name, {"height", "rows"}) || is({"h", "ny", "dimy", "sizey"})) return ParameterRole::Height;
    // `wA` and `hB` are the width of matrix A and the height of B.
    if (parameter.name.size() == 2 && std::isupper(static_cast<unsigned char>(parameter.name[1])) != 0 &&
        (name[0] == 'w' || name[0] == 'h'))
        return name[0] == 'w' ? ParameterRole::Width : ParameterRole::Height;
    if (name_has(name, {"depth"}) || is({"nz", "dimz", "sizez"})) return ParameterRole::Depth;
    if (name_has(name, {"size", "length", "elements", "pixels"}) || is({"n", "count", "len", "num", "numel", "total"}))
        return ParameterRole::Count;
    return is({"m", "k", "p"}) ? ParameterRole::OtherSize : ParameterRole::None;
}

std::string first_with(const Signature& signature, ParameterRole role) {
    const auto found = std::ranges::find(signature, role, role_of);
    return found == signature.end() ? std::string() : found->name;
}

}  // namespace gridlens
