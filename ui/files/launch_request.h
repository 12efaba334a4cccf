#pragma once

#include <string>
#include <vector>

#include "gpu/run/guess.h"
#include "gpu/run/outcome.h"

namespace gridlens {
class Runner;
}

namespace gridlens::files {

/// A launch as a user describes it: in text, and with anything left out.
struct LaunchRequest {
    Source source;
    std::string kernel{};
    GivenShape shape{};
    std::vector<std::string> arguments{};  ///< `NAME=VALUE`
    std::optional<Scenario> saved{};       ///< From a `.gridlens` file. What else is given replaces its parts.
};

/// Compiles the kernel, reads the arguments by its signature, and guesses the rest.
Scenario build_scenario(Runner& runner, const LaunchRequest& request);

/// A function or kernel of the source by name, or `BUFFER=@PATH`.
Reference parse_reference(const std::string& text, const Scenario& scenario, const Signature& signature);
/// Its place among the kernel's buffers.
std::size_t find_buffer(const std::string& name, const Scenario& scenario, const Signature& signature);

std::string fill_name(Fill fill);
/// Any but those that need data.
Fill parse_fill(const std::string& name);

// `what` names the option in an error.
std::uint32_t parse_count(std::string_view text, const std::string& what);
/// `256`, `16x16` or `8,8,4`.
Dim3 parse_shape(std::string_view text, const std::string& what);
/// `BUFFER:X[,Y[,Z]]`. A single number is a flat index.
ElementRef parse_element(const std::string& text, const Scenario& scenario, const Signature& signature);

}  // namespace gridlens::files
