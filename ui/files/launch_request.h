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
    std::uint32_t shared_bytes = 0;
    std::vector<std::string> arguments{};  ///< `NAME=VALUE`
};

struct RequestedScenario {
    Scenario scenario;
    Guesses guesses;
};

/// Compiles the kernel, reads the arguments by its signature, and guesses the rest.
RequestedScenario build_scenario(Runner& runner, const LaunchRequest& request);

// `what` names the option in an error.
std::uint32_t parse_count(std::string_view text, const std::string& what);
/// `256`, `16x16` or `8,8,4`.
Dim3 parse_shape(std::string_view text, const std::string& what);
/// `BUFFER:X[,Y[,Z]]`. A single number is a flat index.
ElementRef parse_element(const std::string& text, const Scenario& scenario, const Signature& signature);

}  // namespace gridlens::files
