#pragma once

#include "gpu/model/storage.h"

// Storage in the host's memory. For a simple kernel, getting fresh pages from the system takes longer than running it,
// so these functions touch as few as they can.
namespace gridlens {

StoragePtr storage_of(std::vector<std::byte> bytes);

/// Zeros for the caller to write to. The pages of a large one take no memory until then.
StoragePtr allocate_on_host(std::size_t size);
/// Like `allocate_on_host`, but nobody may write to it.
StoragePtr zeros_on_host(std::size_t size);

// These check that the memory is free.
/// The caller must write all of it, because it may reuse the pages of an earlier storage.
StoragePtr allocate_to_overwrite(std::size_t size);
/// A copy for the caller to write to.
StoragePtr copy_to_host(const Storage& from);
/// Replaces `storage` by one with the same bytes, and returns those for the caller to write to. They are copied only if
/// someone else has them too. The pointer changes in any case, because caches take an equal pointer for equal bytes.
std::span<std::byte> make_writable(StoragePtr& storage);

/// Gives the pages that are kept for reuse back to the system.
void release_spare_pages();

}  // namespace gridlens
