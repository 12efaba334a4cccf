#pragma once

#include <stop_token>

#include "gpu/device/loaded_module.h"
#include "gpu/device/timeline.h"
#include "gpu/model/buffer.h"
#include "gpu/trace/trace.h"

namespace gridlens::device {

/// Does what a first CUDA program does around this launch, with pageable memory, and times each call.
/// `kernel_microseconds` is the timer's figure, since two events around a small kernel would double it.
Timeline record_program(const std::shared_ptr<Card>& card, CUfunction function, const Arguments& arguments,
                        const Trace& trace, double kernel_microseconds, const std::function<void()>& restore_variables,
                        const std::stop_token& stop);

}  // namespace gridlens::device
