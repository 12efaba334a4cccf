#pragma once

#include <memory>
#include <mutex>

#include "gpu/model/data_type.h"
#include "gpu/model/free_memory.h"

namespace gridlens {

/// A buffer's data on the CPU engine, which is copied only once the launch stores to it. Most buffers are only read,
/// and copying one takes longer than a simple kernel does.
///
/// Each core goes on reading the original until it stores there itself. Only a race could tell, as long as the kernel
/// has no way to hand data from block to block.
class LazyCopy {
public:
    explicit LazyCopy(std::shared_ptr<const Bytes> original) : original_(std::move(original)) {}

    /// Safe from any thread.
    std::byte* writable() {
        const std::lock_guard lock(mutex_);
        if (!copy_) copy_ = std::make_shared<Bytes>(checked_copy(*original_));
        return copy_->data();
    }

    [[nodiscard]] const std::byte* original() const { return original_->data(); }
    /// The data once the launch has ended.
    [[nodiscard]] std::shared_ptr<const Bytes> result() const { return copy_ ? copy_ : original_; }

private:
    std::shared_ptr<const Bytes> original_;
    std::shared_ptr<Bytes> copy_;
    std::mutex mutex_;
};

}  // namespace gridlens
