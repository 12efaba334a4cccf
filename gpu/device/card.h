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
#include "gpu/device/host_words.h"
#include "gpu/trace/storage.h"

namespace gridlens::device {

/// The first CUDA device, its context and its memory. Whatever holds something of the card's also holds the card.
class Card : public std::enable_shared_from_this<Card> {
public:
    /// Throws `Problem::NoDriver` or `Problem::NoCard`.
    static std::shared_ptr<Card> open();
    ~Card();
    Card(const Card&) = delete;
    Card& operator=(const Card&) = delete;

    [[nodiscard]] const CardInfo& info() const { return info_; }
    [[nodiscard]] CUdevice device() const { return device_; }
    /// By its number, which the runtime and the driver share. Nothing for an unknown one.
    [[nodiscard]] std::optional<int> attribute(int which) const;
    /// By all programs together.
    [[nodiscard]] std::size_t used_bytes() const;
    /// Each thread calls it before any other driver call.
    void bind() const;
    /// For destructors. False if the card has gone silent, when freeing anything could wait for ever.
    [[nodiscard]] bool try_bind() const noexcept;

    /// Kernels run on the first. The second serves small reads and the display, even while one runs.
    [[nodiscard]] CUstream work_stream() const { return work_; }
    [[nodiscard]] CUstream side_stream() const { return side_; }
    /// Host memory that running kernels can see, and its address for them.
    [[nodiscard]] HostWords& host_words() const { return *host_words_; }
    [[nodiscard]] HostWords* host_words_on_card() const { return host_words_on_card_; }

    /// Held while a user's kernel runs. A copy within the card needs its cores too, and would wait behind that kernel.
    /// A recorded program opens the same card once more, so all share it.
    [[nodiscard]] static std::timed_mutex& cores();

    /// The contents are undefined.
    StoragePtr allocate(std::size_t size);
    /// Released blocks are kept for the next `allocate`, which frees them all if it finds too many and none that fits.
    void free_spare_blocks();
    StoragePtr upload(std::size_t size, std::span<const std::byte> initial);
    void copy(const Storage& from, const Storage& to) const;

    /// Waits for the work stream. Throws `Problem::CardSilent` if it neither ends nor beats `HostWords::heartbeat`.
    /// A traced kernel that is still running after `cancel_after` is told to end.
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
    HostWords* host_words_ = nullptr;
    HostWords* host_words_on_card_ = nullptr;

    // Freeing waits for running kernels, which would stall the window. So blocks are kept and used again.
    std::mutex spare_mutex_;
    std::multimap<std::size_t, CUdeviceptr> spare_;
    std::size_t spare_bytes_ = 0;
};

inline CUdeviceptr device_pointer(const Storage& storage) { return reinterpret_cast<CUdeviceptr>(storage.address()); }

}  // namespace gridlens::device
