#pragma once

#include "gpu/model/data_type.h"

// What programmers mean by the usual names of parameters. This feeds only guesses, and the padding of pitched rows.
namespace gridlens {

enum class Role { None, Width, Height, Depth, Count, Pitch, Channels, Bins, Window, OtherSize };

/// For an integer parameter.
Role role_of(const Parameter& parameter);
/// The first with that role, or empty.
std::string first_with(const Signature& signature, Role role);
/// Whether the name, in lower case, has one of these in it.
bool name_has(const std::string& name, std::initializer_list<std::string_view> parts);

}  // namespace gridlens
