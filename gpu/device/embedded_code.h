#pragma once

#include <string>

#include "gpu/compile/compiler.h"

namespace gridlens::device {

/// The register limit for instrumented kernels, at which a block of 1,024 threads still fits on an SM.
constexpr int most_registers = 64;

/// The compiled form of the device code that is embedded in gridlens. That code ships as source and is compiled on the
/// user's machine, because a driver refuses PTX that is newer than itself.
struct EmbeddedCode {
    /// Object code to link each kernel with, so that the probes are not assembled again at every edit. PTX instead if
    /// the compiler is too old to know the card.
    std::string probes, counting_probes;
    std::string support;  ///< The kernels of `support.cu`, as PTX.
};

/// Compiles the embedded code, or takes it from the user's cache folder.
EmbeddedCode compile_embedded_code(compile::Compiler& compiler, int architecture, int card_architecture);

/// Compiles one file of `embedded_sources()` to PTX, through the same cache.
std::string compile_embedded_file(compile::Compiler& compiler, const std::string& name, int architecture);

}  // namespace gridlens::device
