#pragma once

#include <atomic>
#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>

#include "gpu/device/card_info.h"
#include "gpu/device/driver.h"
#include "gpu/device/host_signals.h"
#include "gpu/model/storage.h"

namespace gridlens::device {

/// The first CUDA device, its context and its memory. Each object that owns a resource on the card also holds a pointer
/// to the `Card`, so the context outlives them all.
class Card : public std::enable_shared_from_this<Card> {
public:
    /// Throws `ErrorKind::NoDriver` or `ErrorKind::NoCard`.
    static std::shared_ptr<Card> open();
    ~Card();
    Card(const Card&) = delete;
    Card& operator=(const Card&) = delete;

    [[nodiscard]] const CardInfo& info() const { return info_; }
    [[nodiscard]] CUdevice device() const { return device_; }
    /// A device attribute by its number, which is the same in the runtime and driver APIs. Empty if the driver does not
    /// know it.
    [[nodiscard]] std::optional<int> attribute(int which) const;
    /// The device memory in use by all processes together.
    [[nodiscard]] std::size_t used_bytes() const;
    /// Makes the card's context current. Each thread must call it before any other driver call.
    void bind() const;
    /// Like `bind`, for destructors. Returns false if the card has stopped responding, because freeing anything could
    /// then block for ever.
    [[nodiscard]] bool try_bind() const noexcept;

    /// Kernels run on the work stream. The side stream serves small reads and the display, even while a kernel runs.
    [[nodiscard]] CUstream work_stream() const { return work_; }
    [[nodiscard]] CUstream side_stream() const { return side_; }
    /// Host memory that running kernels can see, and its device address.
    [[nodiscard]] HostSignals& host_signals() const { return *host_signals_; }
    [[nodiscard]] HostSignals* host_signals_on_card() const { return host_signals_on_card_; }

    /// The lock that is held while a user's kernel runs. A copy within the card needs the card's cores too, and would
    /// wait behind that kernel. It is static because recording a program opens a second `Card` for the same device.
    [[nodiscard]] static std::timed_mutex& cores();

    /// The contents are undefined.
    StoragePtr allocate(std::size_t size);
    /// Frees the released allocations that are kept for reuse. `allocate` calls it when none of them fits and they are
    /// too many, or memory has run out.
    void free_spare_blocks();
    StoragePtr upload(std::size_t size, std::span<const std::byte> initial);
    void copy(const Storage& from, const Storage& to) const;

    /// Waits for the work stream. Throws `ErrorKind::CardSilent` if for a long time the work neither ends nor changes
    /// `HostSignals::heartbeat`. A traced kernel that is still running after `cancel_after` is told to end.
    void wait(std::chrono::nanoseconds cancel_after = std::chrono::nanoseconds::max()) const;

private:
    class Block;

    Card() = default;
    void start();

    CardInfo info_;
    mutable std::atomic<bool> silent_ = false;
    CUdevice device_ = 0;
    CUcontext context_ = nullptr;
    CUstream work_ = nullptr, side_ = nullptr;
    HostSignals* host_signals_ = nullptr;
    HostSignals* host_signals_on_card_ = nullptr;

    // `cuMemFree` waits for running kernels, which would freeze the window. So released allocations are kept for reuse.
    std::mutex spare_mutex_;
    std::multimap<std::size_t, CUdeviceptr> spare_;
    std::size_t spare_bytes_ = 0;
};

inline CUdeviceptr device_pointer(const Storage& storage) { return reinterpret_cast<CUdeviceptr>(storage.address()); }

}  // namespace gridlens::device
