#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "gpu/model/live_objects.h"

namespace gridlens {

/// A rectangle of elements: `rows` rows of `width`, each starting `pitch` after the one before. Rows must not overlap.
struct Patch {
    std::int64_t first = 0, width = 0, rows = 1, pitch = width;

    [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(width * rows); }
};

class Storage;
using StoragePtr = std::shared_ptr<const Storage>;

/// Bytes that stay where they were made: in the host's memory (`host_storage.h`), or in the card's.
///
/// Only its maker writes to a storage. After that it is shared, so one launch's result can be the next one's input
/// without a copy, and equal pointers mean equal bytes.
class Storage {
public:
    Storage(std::byte* address, std::size_t size, bool on_card) : address_(address), size_(size), on_card_(on_card) {}
    virtual ~Storage() = default;
    Storage(const Storage&) = delete;
    Storage& operator=(const Storage&) = delete;

    /// A device pointer if `on_card()`, which the host must not dereference.
    template <class T = std::byte>
    [[nodiscard]] T* address() const {
        return reinterpret_cast<T*>(address_);
    }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool on_card() const { return on_card_; }

    /// Whether it is known to hold only zeros, so that it need not be read.
    [[nodiscard]] virtual bool is_zeros() const { return false; }

    /// All bytes. Those on the card are copied to the host at the first call, so prefer `read` for a few.
    [[nodiscard]] std::span<const std::byte> bytes() const {
        return {on_card_ ? host_copy()->address() : address_, size_};
    }
    /// The storage itself, or for one on the card, the copy that `bytes` returns.
    friend StoragePtr on_host(const StoragePtr& storage) { return storage->on_card_ ? storage->host_copy() : storage; }
    /// What `on_host` would return, or null if that would have to fetch it first.
    [[nodiscard]] const Storage* on_host_already() const {
        const std::lock_guard lock(host_copy_mutex_);
        return on_card_ ? host_copy_.get() : this;
    }

    /// Safe from any thread, also while another kernel runs.
    virtual void read(std::size_t offset, std::span<std::byte> into) const = 0;

    template <class T>
    [[nodiscard]] std::vector<T> read_values(std::size_t first, std::size_t count) const {
        std::vector<T> values(count);
        read(first * sizeof(T), std::as_writable_bytes(std::span(values)));
        return values;
    }

    [[nodiscard]] std::vector<std::byte> to_vector() const { return read_values<std::byte>(0, size_); }

    /// Reads the patch row after row. Elements outside the storage read as zero.
    void read_patch(const Patch& patch, std::size_t element_bytes, std::span<std::byte> into) const;

    /// Reads two adjacent objects from the start of the storage in one go, because each read from the card has to wait.
    void read_both(std::span<std::byte> first, std::span<std::byte> second) const {
        const auto bytes = read_values<std::byte>(0, first.size() + second.size());
        std::copy_n(bytes.data(), first.size(), first.data());
        std::copy_n(bytes.data() + first.size(), second.size(), second.data());
    }

private:
    virtual void read_rows(std::size_t offset, std::size_t pitch, std::size_t row_bytes,
                           std::span<std::byte> into) const;
    const StoragePtr& host_copy() const;

    std::byte* address_;
    std::size_t size_;
    bool on_card_;
    mutable std::mutex host_copy_mutex_;
    mutable StoragePtr host_copy_;
    Counted<LiveKind::Storage> counted_;
};

}  // namespace gridlens
