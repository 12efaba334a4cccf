#pragma once

#include <string>
#include <vector>

#include "gpu/examine/examine.h"
#include "gpu/run/outcome.h"

namespace gridlens::files {

/// A launch as a user describes it: in text, and with anything left out.
struct LaunchRequest {
    Source source;
    std::string kernel{};
    GivenShape shape{};
    std::vector<std::string> arguments{};  ///< `NAME=VALUE`
    std::optional<Scenario> saved{};       ///< From a `.gridlens` file. The other fields override its parts.
};

Draft as_draft(const LaunchRequest& request);

/// A function or kernel of the source by name, or `BUFFER=@PATH`.
Reference parse_reference(const std::string& text, const Scenario& scenario, const Signature& signature);
/// Returns the buffer's index among the kernel's buffers.
std::size_t find_buffer(const std::string& name, const Scenario& scenario, const Signature& signature);

// `what` names the option in an error.
std::uint32_t parse_count(std::string_view text, const std::string& what);
/// `256`, `16x16` or `8,8,4`.
Dim3 parse_shape(std::string_view text, const std::string& what);
/// Whether the text is four or more numbers with commas, and no brackets.
bool is_bare_list(std::string_view text);
/// A buffer's shape, which may have up to eight axes. With more than three, `x` must stand between them.
std::vector<std::uint32_t> parse_axes(std::string_view text, const std::string& buffer);
/// The reverse of `parse_axes`.
std::string shape_text(const BufferSpec& spec);
/// The values of a `__constant__` or `__device__` variable: as for a buffer, or bare numbers, or only a fill's name.
BufferSpec parse_variable(const std::string& text, const KernelVariable& variable);
/// The reverse of `parse_variable`.
std::string variable_text(const BufferSpec& spec);
/// `X[,Y[,Z]]`. Returns the block's flat index.
std::uint32_t parse_block(const std::string& text, Dim3 grid);
/// `BUFFER:X[,Y[,Z]]`. A single number is a flat index.
ElementRef parse_element(const std::string& text, const Scenario& scenario, const Signature& signature);

}  // namespace gridlens::files
