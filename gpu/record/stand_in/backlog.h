#pragma once

#include <functional>
#include <memory>

#include "gpu/record/stand_in/connection.h"

// The calls that are waiting behind a host callback.
//
// gridlens does all work at once, when its call arrives, but a callback cannot be run that way: it may need a lock that
// the caller still holds. So callbacks run on a thread of their own, as they do in the real runtime. Work that is
// queued behind a callback must not start before the callback has returned, yet queueing it must not block, for the
// same reason. Such a call is therefore put into a backlog and returns at once, and the callback thread sends it to
// gridlens when its turn comes. Calls that block anyway just wait for the backlog. This keeps callbacks entirely within
// the stand-in, and gridlens still sees the calls of each stream in their order.
namespace gridlens::stand_in {

/// The stream and the event whose earlier calls a call has to follow. Zero stands for none.
struct OrderingScope {
    protocol::StreamHandle stream{};
    protocol::EventHandle event{};
};

/// The backlog orders the legacy default stream with all others, so that stream can stand for the device.
constexpr OrderingScope whole_device{protocol::legacy_stream};

/// Whether the backlog holds something that a call in this scope has to follow. A lone callback first gets a moment to
/// return, so that the call can usually be sent at once and return its own errors.
bool is_held_up(OrderingScope scope);

void add_to_backlog(OrderingScope scope, std::function<void()> work);

/// Blocks until nothing in the backlog holds up a call in this scope.
void await_backlog(OrderingScope scope);

/// Sends the request now, or adds it to the backlog. `data` is what the request points to, and is kept until then.
cudaError_t send_in_order(OrderingScope scope, const protocol::AnyRequest& request,
                          const std::shared_ptr<void>& data = {},
                          const protocol::CallStack& call_stack = capture_call_stack());

}  // namespace gridlens::stand_in
