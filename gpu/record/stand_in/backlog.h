#pragma once

#include <functional>
#include <memory>

#include "gpu/record/stand_in/link.h"

// Host callbacks run on a thread of their own, as the real runtime's do: one may need a lock that the caller holds.
// Work that is queued behind a callback must not start before it has returned, yet queueing must not block. So while a
// callback is outstanding, such calls join a backlog, which that thread sends on in order.
namespace gridlens::stand_in {

/// What a call is ordered with. Zero stands for none.
struct Queue {
    Word stream = 0, event = 0;
};

/// The legacy default stream is ordered with all others.
constexpr Queue whole_device{protocol::legacy_stream};

/// Whether the backlog has something that comes before a call there. It first gives a quick callback time to return, so
/// that the call's own errors can be returned as usual.
bool is_held_up(Queue queue);

void add_to_backlog(Queue queue, std::function<void()> work);

/// For calls that block.
void await_backlog(Queue queue);

/// Sends the call now, or adds it to the backlog. `data` is kept until it has been sent.
cudaError_t send_in_order(Queue queue, Call call, const Values& values, const std::shared_ptr<void>& data = {},
                          const protocol::Callers& callers = find_callers());

}  // namespace gridlens::stand_in
