#pragma once

#include "gpu/model/buffer.h"

// Data that the user types, on the command line or in the window.
namespace gridlens::files {

/// Whether the text gives values, and not a shape or a path.
bool is_typed_data(const std::string& text);

/// Reads `[3,1,7]`, `[[1,2],[3,4]]` or `"text"` as the data of that pointer or variable. Throws an `Error` that names
/// the mistake.
BufferSpec parse_typed_data(const std::string& text, const Parameter& pointer);

/// A buffer with those values, in their own shape.
BufferSpec buffer_of(const std::shared_ptr<const NumberArray>& array, const Parameter& pointer);

/// `spec`, but with the values in `data`, of which those from `element` on are changed to the numbers or the characters
/// in `text`.
BufferSpec with_elements(BufferSpec spec, const Parameter& pointer, Bytes data, std::int64_t element,
                         const std::string& text);

/// The formulas with which a buffer follows the scenario's size arguments.
AxisSizes following_sizes(const Scenario& scenario, std::uint32_t channels);

/// Gives that buffer the data. If it follows the size arguments, those are changed to match.
void use_data(Scenario& scenario, const std::string& buffer, BufferSpec data);

}  // namespace gridlens::files
