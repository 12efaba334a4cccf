#pragma once

#include "gpu/device/card.h"

// Driver resources that free themselves, and keep their `Card` alive until then.
namespace gridlens::device {

using Event = std::shared_ptr<CUevent_st>;
using Stream = std::shared_ptr<CUstream_st>;

Event make_event(const std::shared_ptr<Card>& card);
Stream make_stream(const std::shared_ptr<Card>& card);
std::shared_ptr<std::byte> allocate_pinned(const std::shared_ptr<Card>& card, std::size_t bytes);

/// Both events must have completed.
double microseconds_between(const Event& start, const Event& end);

}  // namespace gridlens::device
