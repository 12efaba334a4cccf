#pragma once

#include <functional>

#include "gpu/trace/engine.h"

namespace gridlens {

/// What `record` allows a launch on the card before it considers a sample.
constexpr std::chrono::seconds usual_patience(2);

/// Runs one launch on the card, with these options.
using CardRun = std::function<Trace(const TraceOptions&)>;

/// Traces a launch on the card, by the shortest way that `options` allow.
///
/// A launch that `is_known_to_end` needs only its results, so it runs with guards. A launch that outlasts its
/// `patience`, such as a product of matrices with 8192 rows, would take minutes with probes. Its first and last blocks
/// are traced, and then all of it runs with guards, which give the results and show that no block leaves its bounds. If
/// either run meets a bad access, the launch is traced in full after all, so that the finding is exact.
Trace trace_on_card(const CardRun& run, const Launch& launch, TraceOptions options);

}  // namespace gridlens
