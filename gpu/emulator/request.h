#pragma once

#include "gpu/emulator/decoder.h"

namespace gridlens::emulator {

/// Where each lane's access really goes. A skipped one has zeros to read.
using Targets = PerLane<rules::u8*>;

/// Emits an access whose generic address is slot 0 plus `Op::offset`; `values` become the slots after it.
Op& emit_access(Decoder& decoder, Handler handler, const std::vector<Slot>& values);

/// Checks, records and counts one warp's access. Returns the lanes whose access is not skipped.
Mask make_request(const Op& op, Context& context, Mask mask, Targets& targets);

}  // namespace gridlens::emulator
