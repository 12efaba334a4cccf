#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace gridlens {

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

    /// Two things that lie at the start, one behind the other. Each read of the card's memory is a wait.
    void read_both(std::span<std::byte> first, std::span<std::byte> second) const {
        const auto bytes = read_values<std::byte>(0, first.size() + second.size());
        std::copy_n(bytes.data(), first.size(), first.data());
        std::copy_n(bytes.data() + first.size(), second.size(), second.data());
    }

private:
    std::byte* address_;
    std::size_t size_;
    bool on_card_;
};

using StoragePtr = std::shared_ptr<const Storage>;

}  // namespace gridlens
