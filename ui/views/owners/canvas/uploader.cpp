#include "ui/views/owners/canvas/uploader.h"

#include <algorithm>
#include <bit>

#include "gpu/model/free_memory.h"

namespace gridlens::ui {
namespace {

/// The longest side of a layer, in words. Registering a buffer with CUDA is slow, so there is a single interop buffer
/// of one layer's size, and all layers pass through it.
constexpr unsigned longest_side = 2048;

}  // namespace

Uploader::Uploader(QOpenGLExtraFunctions& gl) : gl_(gl) {
    int max_side = 0;
    gl_.glGetIntegerv(GL_MAX_TEXTURE_SIZE, &max_side);
    gl_.glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &max_layers_);
    side_shift_ = std::countr_zero(std::bit_floor(std::clamp(static_cast<unsigned>(max_side), 1U, longest_side)));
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
        why_no_interop_ = Error(ErrorKind::InteropOff);
        return;
    }
    gl_.glGenBuffers(1, &staging_);
    gl_.glBindBuffer(GL_PIXEL_UNPACK_BUFFER, staging_);
    gl_.glBufferData(GL_PIXEL_UNPACK_BUFFER, static_cast<GLsizeiptr>(layer_bytes()), nullptr, GL_STREAM_COPY);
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
    const std::size_t rows = std::max<std::size_t>(divide_rounding_up(size, 4 * side()), 1);
    if (texture.name == 0) {
        gl_.glGenTextures(1, &texture.name);
        ++live_count(LiveKind::Texture);
    }
    gl_.glBindTexture(GL_TEXTURE_2D_ARRAY, texture.name);
    // A texture that is not needed now keeps its size for the next use, unless it has more than one layer.
    if (rows != texture.rows && (storage || texture.rows == 0 || texture.rows > side())) reshape(texture, rows);
    if (!storage || texture.holds.lock() == storage) return;
    texture.holds.reset();
    for (std::size_t layer = 0; layer * layer_bytes() < size; ++layer) upload_layer(*storage, layer);
    texture.holds = storage;
}

void Uploader::reshape(WordTexture& texture, std::size_t rows) {
    texture = {texture.name, 0, {}};
    const std::size_t layers = divide_rounding_up(rows, side());
    if (layers > static_cast<std::size_t>(max_layers_)) throw Error(ErrorKind::TooLargeToShow);
    // Software renderers and integrated graphics keep textures in host memory, so there must be enough of that.
    if (layers > 1) require_memory({layers * layer_bytes(), layers * layer_bytes()});
    gl_.glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl_.glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl_.glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_R32UI, static_cast<int>(side()),
                     static_cast<int>(std::min(rows, side())), static_cast<int>(layers), 0, GL_RED_INTEGER,
                     GL_UNSIGNED_INT, nullptr);
    if (gl_.glGetError() == GL_OUT_OF_MEMORY) throw Error(ErrorKind::TooLargeToShow);
    texture.rows = rows;
}

void Uploader::upload_layer(const Storage& storage, std::size_t layer) {
    const std::size_t offset = layer * layer_bytes();
    const std::size_t bytes = std::min(layer_bytes(), storage.size() - offset);
    const auto words = divide_rounding_up<std::size_t>(bytes, 4);
    if (storage.on_card() && interop_ && interop_->fill(storage, offset, bytes)) {
        gl_.glBindBuffer(GL_PIXEL_UNPACK_BUFFER, staging_);
        set_words(layer, words, 0);
        gl_.glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    } else if (storage.on_card() || bytes % 4 != 0) {
        host_staging_.resize(std::max(host_staging_.size(), words * 4));
        storage.read(offset, {host_staging_.data(), bytes});
        if (storage.on_card()) bytes_through_host_ += bytes;
        set_words(layer, words, std::bit_cast<std::uintptr_t>(host_staging_.data()));
    } else {
        set_words(layer, words, std::bit_cast<std::uintptr_t>(storage.address() + offset));
    }
}

/// `source` is an address, or an offset into the bound pixel buffer.
void Uploader::set_words(std::size_t layer, std::size_t words, std::uintptr_t source) {
    const auto set = [&](std::size_t row, std::size_t width, std::size_t height) {
        if (width == 0 || height == 0) return;
        gl_.glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, static_cast<int>(row), static_cast<int>(layer),
                            static_cast<int>(width), static_cast<int>(height), 1, GL_RED_INTEGER, GL_UNSIGNED_INT,
                            std::bit_cast<const void*>(source + row * side() * 4));
    };
    set(0, side(), words / side());
    set(words / side(), words % side(), 1);
}

}  // namespace gridlens::ui
