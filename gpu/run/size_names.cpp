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

Role role_of(const Parameter& parameter) {
    if (!parameter.is_integer()) return Role::None;
    const std::string name = plain(parameter.name.substr(parameter.name.rfind('.') + 1));
    const auto is = [&](std::initializer_list<std::string_view> names) { return std::ranges::count(names, name) != 0; };
    if (name_has(name, {"mask", "kernel", "filter", "window"})) return Role::Window;
    if (name_has(name, {"pitch", "rowstride", "widthstep"}) || is({"stride", "step", "ld", "lda", "ldb", "ldc"}))
        return Role::Pitch;
    if (name_has(name, {"channel"})) return Role::Channels;
    if (name_has(name, {"bins", "buckets"})) return Role::Bins;
    if (name_has(name, {"width", "cols", "columns"}) || is({"w", "nx", "dimx", "sizex"})) return Role::Width;
    if (name_has(name, {"height", "rows"}) || is({"h", "ny", "dimy", "sizey"})) return Role::Height;
    if (name_has(name, {"depth"}) || is({"nz", "dimz", "sizez"})) return Role::Depth;
    if (name_has(name, {"size", "length", "elements", "pixels"}) || is({"n", "count", "len", "num", "numel", "total"}))
        return Role::Count;
    return is({"m", "k", "p"}) ? Role::OtherSize : Role::None;
}

std::string first_with(const Signature& signature, Role role) {
    const auto found = std::ranges::find(signature, role, role_of);
    return found == signature.end() ? std::string() : found->name;
}

}  // namespace gridlens
