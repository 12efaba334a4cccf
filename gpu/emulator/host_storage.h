#pragma once

#include "gpu/model/data_type.h"
#include "gpu/trace/storage.h"

namespace gridlens::emulator {

/// Zeroed memory. Large allocations take no physical pages until they are touched. Throws `ErrorKind::OutOfMemory`.
StoragePtr allocate_on_host(std::size_t size);

/// Shares `data` and copies nothing.
StoragePtr view_on_host(const std::shared_ptr<const Bytes>& data);

}  // namespace gridlens::emulator
