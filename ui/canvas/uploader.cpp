#include "ui/canvas/uploader.h"

#include <algorithm>
#include <bit>

namespace gridlens::ui {
namespace {

/// Registering a buffer with CUDA is slow, so there is one of fixed size, and larger storage passes through in pieces.
constexpr std::size_t staging_bytes = std::size_t{16} << 20;
constexpr unsigned widest_row = 16384;

}  // namespace

Uploader::Uploader(QOpenGLExtraFunctions& gl) : gl_(gl) {
    gl_.glGetIntegerv(GL_MAX_TEXTURE_SIZE, &max_rows_);
    row_shift_ = std::countr_zero(std::bit_floor(std::min(static_cast<unsigned>(max_rows_), widest_row)));
}

Uploader::~Uploader() { use_card(nullptr); }

void Uploader::use_card(const std::shared_ptr<device::Card>& card) {
    if (card == card_) return;
    interop_.reset();
    gl_.glDeleteBuffers(1, &staging_);
    staging_ = 0;
    why_no_interop_.reset();
    card_ = card;
    if (!card_) return;
    if (qEnvironmentVariableIsSet("GRIDLENS_NO_INTEROP")) {
        why_no_interop_ = Error(Problem::InteropOff);
        return;
    }
    gl_.glGenBuffers(1, &staging_);
    gl_.glBindBuffer(GL_PIXEL_UNPACK_BUFFER, staging_);
    gl_.glBufferData(GL_PIXEL_UNPACK_BUFFER, staging_bytes, nullptr, GL_STREAM_COPY);
    gl_.glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    try {
        interop_ = std::make_unique<device::InteropBuffer>(card_, staging_);
    } catch (const Error& error) {
        why_no_interop_ = error;
    }
}

DisplayPath Uploader::path() const {
    return !card_ ? DisplayPath::Host : interop_ ? DisplayPath::Interop : DisplayPath::ThroughHost;
}

void Uploader::bind(WordTexture& texture, const StoragePtr& storage) {
    const std::size_t size = storage ? storage->size() : 0;
    const std::size_t rows = std::max<std::size_t>(divide_rounding_up(size, row_bytes()), 1);
    if (rows > static_cast<std::size_t>(max_rows_)) throw Error(Problem::TooLargeToShow);
    if (texture.name == 0) gl_.glGenTextures(1, &texture.name);
    gl_.glBindTexture(GL_TEXTURE_2D, texture.name);
    if (texture.rows == 0 || (storage && static_cast<int>(rows) != texture.rows)) {
        gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        gl_.glTexImage2D(GL_TEXTURE_2D, 0, GL_R32UI, 1 << row_shift_, static_cast<int>(rows), 0, GL_RED_INTEGER,
                         GL_UNSIGNED_INT, nullptr);
        const bool fits = gl_.glGetError() != GL_OUT_OF_MEMORY;
        texture = {texture.name, fits ? static_cast<int>(rows) : 0, {}};
        if (!fits) throw Error(Problem::TooLargeToShow);
    }
    if (!storage || texture.holds.lock() == storage) return;
    texture.holds.reset();
    for (std::size_t offset = 0; offset < size; offset += staging_bytes)
        upload_rows(*storage, offset, std::min(staging_bytes, size - offset));
    texture.holds = storage;
}

void Uploader::upload_rows(const Storage& storage, std::size_t offset, std::size_t bytes) {
    const std::size_t first_row = offset / row_bytes();
    const auto words = divide_rounding_up<std::size_t>(bytes, 4);
    if (storage.on_card() && interop_ && interop_->fill(storage, offset, bytes)) {
        gl_.glBindBuffer(GL_PIXEL_UNPACK_BUFFER, staging_);
        set_words(first_row, words, 0);
        gl_.glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    } else if (storage.on_card() || bytes % 4 != 0) {
        host_staging_.resize(std::max(host_staging_.size(), words * 4));
        storage.read(offset, {host_staging_.data(), bytes});
        if (storage.on_card()) bytes_through_host_ += bytes;
        set_words(first_row, words, std::bit_cast<std::uintptr_t>(host_staging_.data()));
    } else {
        set_words(first_row, words, std::bit_cast<std::uintptr_t>(storage.address() + offset));
    }
}

/// `source` is an address, or an offset into the bound pixel buffer.
void Uploader::set_words(std::size_t first_row, std::size_t words, std::uintptr_t source) {
    const auto set = [&](std::size_t row, std::size_t width, std::size_t height) {
        if (width == 0 || height == 0) return;
        gl_.glTexSubImage2D(GL_TEXTURE_2D, 0, 0, static_cast<int>(first_row + row), static_cast<int>(width),
                            static_cast<int>(height), GL_RED_INTEGER, GL_UNSIGNED_INT,
                            std::bit_cast<const void*>(source + row * row_bytes()));
    };
    const std::size_t row_words = row_bytes() / 4;
    set(0, row_words, words / row_words);
    set(words / row_words, words % row_words, 1);
}

}  // namespace gridlens::ui
