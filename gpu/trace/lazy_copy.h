#pragma once

#include <memory>
#include <mutex>

#include "gpu/model/host_storage.h"

namespace gridlens {

/// A buffer's data on the CPU engine, which is copied only once the launch stores to it. Most buffers are only read,
/// and copying one takes longer than a simple kernel does.
///
/// Each core goes on reading the original until it stores there itself. Only a race could tell, as long as the kernel
/// has no way to hand data from block to block.
class LazyCopy {
public:
    explicit LazyCopy(StoragePtr original) : original_(std::move(original)) {}

    /// Safe from any thread.
    std::byte* writable() {
        const std::lock_guard lock(mutex_);
        if (!copy_) copy_ = copy_to_host(*original_);
        return copy_->address();
    }

    [[nodiscard]] const std::byte* original() const { return original_->address(); }
    /// The data once the launch has ended.
    [[nodiscard]] StoragePtr result() const { return copy_ ? copy_ : original_; }

private:
    StoragePtr original_, copy_;
    std::mutex mutex_;
};

}  // namespace gridlens
