#pragma once

#include "gpu/record/runtime.h"

// Serves the calls that ask about the device.
namespace gridlens::record {

Response<protocol::DeviceGetAttribute> handle(RuntimeState& runtime, const protocol::DeviceGetAttribute& request);
Response<protocol::DeviceGetName> handle(RuntimeState& runtime, const protocol::DeviceGetName& request);
Response<protocol::MemGetInfo> handle(RuntimeState& runtime, const protocol::MemGetInfo& request);

Response<protocol::SetHeapLimit> handle(RuntimeState& runtime, const protocol::SetHeapLimit& request);
Response<protocol::CreateTexture> handle(RuntimeState& runtime, const protocol::CreateTexture& request);
Response<protocol::DestroyTexture> handle(RuntimeState& runtime, const protocol::DestroyTexture& request);

}  // namespace gridlens::record
