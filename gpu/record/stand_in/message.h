#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <type_traits>

#include "gpu/record/stand_in/protocol.h"

// How a struct travels over the socket: as a tag that names its type, and a fixed number of bytes.
//
// The program can corrupt its own messages, so every pattern of bits must be a legal value of every field. Fields are
// therefore integers, `Flag`s, and enums with a fixed underlying type; never `bool` or one of CUDA's own enums. Nothing
// here allocates, because the stand-in also sends requests from a signal handler.
namespace gridlens::protocol {

/// A `bool` that may hold any bits.
class Flag {
public:
    constexpr Flag(bool value = false) : bits_(value ? 1 : 0) {}
    constexpr operator bool() const { return bits_ != 0; }

private:
    std::uint32_t bits_;
};

/// The bytes of one struct, whose type the reader has to know.
template <std::size_t Capacity>
class Payload {
public:
    Payload() = default;

    template <class T>
    explicit Payload([[maybe_unused]] const T& value) {
        static_assert(can_hold<T>);
        if constexpr (!std::is_empty_v<T>) std::memcpy(bytes_.data(), &value, sizeof value);
    }

    template <class T>
    [[nodiscard]] T get() const {
        static_assert(can_hold<T>);
        T value{};
        if constexpr (!std::is_empty_v<T>) std::memcpy(static_cast<void*>(&value), bytes_.data(), sizeof value);
        return value;
    }

private:
    template <class T>
    static constexpr bool can_hold = std::is_trivially_copyable_v<T> && sizeof(T) <= Capacity;

    std::array<std::byte, Capacity> bytes_{};
};

/// One of `Types`, tagged with its place in that list. Unlike a `std::variant`, it can be filled with arbitrary bytes.
template <class... Types>
class Message {
public:
    Message() = default;

    template <class T>
    Message(const T& value) : tag_(tag_of<T>()), payload_(value) {}

    template <class T>
    [[nodiscard]] bool holds() const {
        return tag_ == tag_of<T>();
    }

    template <class T>
    [[nodiscard]] T get() const {
        return payload_.template get<T>();
    }

    /// Calls `visitor` with the struct that it holds. If the tag is unknown, nothing is called.
    template <class Visitor>
    void visit(const Visitor& visitor) const {
        ((holds<Types>() ? static_cast<void>(visitor(get<Types>())) : void()), ...);
    }

private:
    template <class T>
    static constexpr Word tag_of() {
        static_assert((std::is_same_v<T, Types> || ...), "this struct is missing from the message's list of types");
        constexpr std::array<bool, sizeof...(Types)> matches{std::is_same_v<T, Types>...};
        Word tag = 0;
        while (!matches[tag]) ++tag;
        return tag;
    }

    Word tag_ = 0;
    Payload<std::max({sizeof(Types)...})> payload_;
};

}  // namespace gridlens::protocol
