#pragma once

#include <cstring>
#include <type_traits>
#include <utility>

#include "gpu/emulator/decoded_kernel.h"
#include "gpu/emulator/vectors.h"
#include "gpu/ptx/module.h"

// Makes a handler from a function of one lane. All 32 lanes are computed, active or not, so that the loop vectorises;
// the function must therefore be safe for any input.
namespace gridlens::emulator {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using s8 = std::int8_t;
using s16 = std::int16_t;
using s32 = std::int32_t;
using s64 = std::int64_t;

template <class T>
constexpr u32 bits_in = sizeof(T) * 8;

/// The type in which a slot stores a `T`: narrow values take 4 bytes.
template <class T>
using Stored = std::conditional_t<(sizeof(T) < 4), u32, T>;

/// `memcpy` would write 16 bytes at a time, and a processor stalls when the next operation reads 32 that were just
/// written in halves.
template <class T>
void copy_lanes(T* to, const T* from) {
    using Chunk [[gnu::vector_size(32), gnu::aligned(1), gnu::may_alias]] = u8;
#pragma GCC unroll 8
    for (std::size_t chunk = 0; chunk < sizeof(PerLane<T>) / sizeof(Chunk); ++chunk)
        reinterpret_cast<Chunk*>(to)[chunk] = reinterpret_cast<const Chunk*>(from)[chunk];
}

/// Writes the results of the active lanes only.
template <class T>
void commit(T* slot, const PerLane<T>& result, Mask mask) {
    if (mask == all_lanes)
        copy_lanes(slot, result.data());
    else
        for_each_lane(mask, [&](u32 lane) { slot[lane] = result[lane]; });
}

namespace detail {

template <class Function, class Result, class... Inputs>
struct Lanewise {
    static void run(const Op& op, WarpContext& context, Mask mask) {
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            compute(context.lanes<Stored<Result>>(op.slots[0]), mask,
                    context.lanes<Stored<Inputs>>(op.slots[Index + 1])...);
        }(std::index_sequence_for<Inputs...>());
    }

    static void compute(Stored<Result>* slot, Mask mask, const Stored<Inputs>*... inputs) {
        PerLane<Stored<Result>> result;
        for (u32 lane = 0; lane < warp_size; ++lane)
            result[lane] = static_cast<Stored<Result>>(Function{}(static_cast<Inputs>(inputs[lane])...));
        commit(slot, result, mask);
    }
};

template <class Function, class Result, class... Inputs>
Handler handler_for(Result (Function::*)(Inputs...) const) {
    return vectorised<&Lanewise<Function, Result, Inputs...>::run>();
}

}  // namespace detail

template <class Function>
Handler lanewise(Function /*captureless*/) {
    return detail::handler_for(&Function::operator());
}

// These functions call `choose` with a zero of the C++ type that matches a PTX type. They return null if none matches.

template <class Choose>
Handler by_unsigned(ptx::Type type, Choose choose) {
    return type.bytes == 2   ? choose(u16{})
           : type.bytes == 4 ? choose(u32{})
           : type.bytes == 8 ? choose(u64{})
                             : nullptr;
}

template <class Choose>
Handler by_integer(ptx::Type type, Choose choose) {
    if (type.kind == ptx::Type::Float) return nullptr;
    if (type.kind != ptx::Type::Signed) return by_unsigned(type, choose);
    return by_unsigned(type, [&]<class T>(T) { return choose(std::make_signed_t<T>{}); });
}

/// Like `by_integer`, but also for 8-bit types, which only loads, stores and conversions have.
template <class Choose>
Handler by_any_integer(ptx::Type type, Choose choose) {
    if (type.bytes != 1) return by_integer(type, choose);
    return type.kind == ptx::Type::Signed ? choose(s8{}) : choose(u8{});
}

template <class Choose>
Handler by_float(ptx::Type type, Choose choose) {
    return type.bytes == 4 ? choose(float{}) : type.bytes == 8 ? choose(double{}) : nullptr;
}

inline Handler copy_handler(bool wide) {
    return wide ? lanewise([](u64 value) { return value; }) : lanewise([](u32 value) { return value; });
}

}  // namespace gridlens::emulator
