#pragma once

#include "gpu/model/data_type.h"

// Guesses what a parameter means from its name. Roles are used only for guesses, and to find the padding of pitched
// rows.
namespace gridlens {

enum class ParameterRole { None, Width, Height, Depth, Count, Pitch, Channels, Bins, Window, OtherSize };

/// Returns `ParameterRole::None` for anything but an integer.
ParameterRole role_of(const Parameter& parameter);
/// Returns the name of the first parameter with that role, or an empty string.
std::string first_with(const Signature& signature, ParameterRole role);
/// Whether `name` contains one of `parts`, ignoring its case and its underscores.
bool name_has(const std::string& name, std::initializer_list<std::string_view> parts);

/// The formula for a guessed pitch, which pads a row of that length to a multiple of 32.
inline std::string usual_pitch(const std::string& row) { return '(' + row + " + 31)/32*32"; }

}  // namespace gridlens
