#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace gridlens {

/// Rows of elements, each `pitch` after the one before. They must not overlap.
struct Patch {
    std::int64_t first = 0, width = 0, rows = 1, pitch = width;

    [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(width * rows); }
};

/// Bytes that stay with the engine that made them: in the host's memory, or in the card's.
class Storage {
public:
    Storage(std::byte* address, std::size_t size, bool on_card) : address_(address), size_(size), on_card_(on_card) {}
    virtual ~Storage() = default;
    Storage(const Storage&) = delete;
    Storage& operator=(const Storage&) = delete;

    /// Valid only on the engine's own side.
    template <class T = std::byte>
    [[nodiscard]] T* address() const {
        return reinterpret_cast<T*>(address_);
    }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool on_card() const { return on_card_; }

    /// Safe from any thread, also while another kernel runs.
    virtual void read(std::size_t offset, std::span<std::byte> into) const = 0;

    template <class T>
    [[nodiscard]] std::vector<T> read_values(std::size_t first, std::size_t count) const {
        std::vector<T> values(count);
        read(first * sizeof(T), std::as_writable_bytes(std::span(values)));
        return values;
    }

    /// Row after row. What lies outside is zero.
    void read_patch(const Patch& patch, std::size_t element_bytes, std::span<std::byte> into) const;

    /// Two things that lie at the start, one behind the other. Each read of the card's memory is a wait.
    void read_both(std::span<std::byte> first, std::span<std::byte> second) const {
        const auto bytes = read_values<std::byte>(0, first.size() + second.size());
        std::copy_n(bytes.data(), first.size(), first.data());
        std::copy_n(bytes.data() + first.size(), second.size(), second.data());
    }

private:
    virtual void read_rows(std::size_t offset, std::size_t pitch, std::size_t row_bytes,
                           std::span<std::byte> into) const;

    std::byte* address_;
    std::size_t size_;
    bool on_card_;
};

using StoragePtr = std::shared_ptr<const Storage>;

}  // namespace gridlens
