#pragma once

#include <algorithm>

#include "gpu/emulator/cpu_engine.h"

namespace gridlens::test {

/// Counts what traces allocate, apart from the buffers' data. It must outlive them.
class CountingEngine : public emulator::CpuEngine {
public:
    using CpuEngine::CpuEngine;

    StoragePtr allocate(std::size_t size, std::span<const std::byte> initial) override {
        peak_ = std::max(peak_, in_use_ += size);
        const StoragePtr storage = CpuEngine::allocate(size, initial);
        return {storage.get(), [this, storage](const Storage*) { in_use_ -= storage->size(); }};
    }

    [[nodiscard]] std::size_t peak_bytes() const { return peak_; }

private:
    std::size_t in_use_ = 0, peak_ = 0;
};

}  // namespace gridlens::test
