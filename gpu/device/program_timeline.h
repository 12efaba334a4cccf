#pragma once

#include <stop_token>

#include "gpu/device/loaded_module.h"
#include "gpu/device/timeline.h"
#include "gpu/model/buffer.h"
#include "gpu/trace/trace.h"

namespace gridlens::device {

/// Times each call that a simple CUDA program makes around this launch: allocating, copying from pageable memory,
/// launching, copying back and freeing. The kernel's span is cut to `kernel_microseconds`, the timer's figure, because
/// two events around a short kernel would double its time.
Timeline record_program(const std::shared_ptr<Card>& card, CUfunction function, const Arguments& arguments,
                        const Trace& trace, double kernel_microseconds, const std::function<void()>& restore_variables,
                        const std::stop_token& stop);

}  // namespace gridlens::device
