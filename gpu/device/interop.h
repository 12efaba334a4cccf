#pragma once

#include <memory>

#include "gpu/model/storage.h"

struct CUgraphicsResource_st;

namespace gridlens::device {

class Card;

/// An OpenGL buffer that the card fills directly. Use it only on the thread of its OpenGL context, while that context
/// is current, and destroy it before the context.
class InteropBuffer {
public:
    /// Throws `ErrorKind::NoInterop` where OpenGL runs on another device.
    InteropBuffer(std::shared_ptr<Card> card, unsigned gl_buffer);
    ~InteropBuffer();
    InteropBuffer(const InteropBuffer&) = delete;
    InteropBuffer& operator=(const InteropBuffer&) = delete;

    /// Copies part of `from`, which is on the card, to the start of the buffer. Gives up and returns false if a
    /// long kernel has the card, so that the window does not freeze with it.
    [[nodiscard]] bool fill(const Storage& from, std::size_t offset, std::size_t bytes);

private:
    std::shared_ptr<Card> card_;
    CUgraphicsResource_st* resource_ = nullptr;
};

}  // namespace gridlens::device
