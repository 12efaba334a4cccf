#pragma once

#include "gpu/record/runtime.h"

// Serves the calls on streams and events, and those that wait for queued work.
namespace gridlens::record {

Response<protocol::StreamCreate> handle(RuntimeState& runtime, const protocol::StreamCreate& request);
Response<protocol::StreamDestroy> handle(RuntimeState& runtime, const protocol::StreamDestroy& request);
Response<protocol::StreamGetFlags> handle(RuntimeState& runtime, const protocol::StreamGetFlags& request);
Response<protocol::StreamWaitEvent> handle(RuntimeState& runtime, const protocol::StreamWaitEvent& request);
Response<protocol::StreamSynchronize> handle(RuntimeState& runtime, const protocol::StreamSynchronize& request);
Response<protocol::EventCreate> handle(RuntimeState& runtime, const protocol::EventCreate& request);
Response<protocol::EventDestroy> handle(RuntimeState& runtime, const protocol::EventDestroy& request);
Response<protocol::EventRecord> handle(RuntimeState& runtime, const protocol::EventRecord& request);
Response<protocol::EventSynchronize> handle(RuntimeState& runtime, const protocol::EventSynchronize& request);
Response<protocol::EventElapsedTime> handle(RuntimeState& runtime, const protocol::EventElapsedTime& request);
Response<protocol::DeviceSynchronize> handle(RuntimeState& runtime, const protocol::DeviceSynchronize& request);

}  // namespace gridlens::record
