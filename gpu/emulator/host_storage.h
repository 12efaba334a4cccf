#pragma once

#include "gpu/model/data_type.h"
#include "gpu/trace/storage.h"

namespace gridlens::emulator {

/// Zeros that cost nothing until they are touched. Throws `Problem::OutOfMemory` for what cannot fit.
StoragePtr allocate_on_host(std::size_t size);

/// Shares `data` and copies nothing.
StoragePtr view_on_host(std::shared_ptr<const Bytes> data);

}  // namespace gridlens::emulator
