#pragma once

#include <QOpenGLExtraFunctions>
#include <memory>

#include "gpu/device/interop.h"
#include "gpu/model/error.h"
#include "ui/session/display_model.h"

namespace gridlens::ui {

/// A texture that holds a `Storage` as plain 32-bit words, be it an owner map, a buffer's values or a bit set. OpenGL
/// 3.3 has no storage buffers, and a texture's sides are limited, so the words are wrapped into the rows and square
/// layers of an array texture. `word` in `cells.glsl` turns an index back into a position.
struct WordTexture {
    GLuint name = 0;
    std::size_t rows = 0;  ///< The number of rows in all layers together.
    std::weak_ptr<const Storage> holds;
};

/// Copies `Storage` into textures. Its OpenGL context must be current for every call, and for its destruction.
///
/// A trace that the card made lies in the card's memory, and downloading it only to upload it again is slow. So if
/// OpenGL runs on the same card, the uploader uses interop: CUDA copies each layer into an OpenGL pixel buffer, and
/// OpenGL fills the texture from that. The layers pass through host memory instead if OpenGL runs on another device, or
/// while a long kernel is keeping the card busy.
class Uploader {
public:
    explicit Uploader(QOpenGLExtraFunctions& gl);
    ~Uploader();
    Uploader(const Uploader&) = delete;
    Uploader& operator=(const Uploader&) = delete;

    /// Sets the card that traces come from, or null for none. Interop is tried only when the card changes.
    void use_card(const std::shared_ptr<device::Card>& card);
    [[nodiscard]] DisplayPath path() const;
    [[nodiscard]] const std::optional<Error>& why_no_interop() const { return why_no_interop_; }
    /// How many bytes have been downloaded from the card because interop could not be used.
    [[nodiscard]] std::size_t bytes_through_host() const { return bytes_through_host_; }
    /// The base-2 logarithm of a layer's side.
    [[nodiscard]] int side_shift() const { return side_shift_; }

    /// Binds `texture` to the active unit, and fills it unless it holds `storage` already.
    void bind(WordTexture& texture, const StoragePtr& storage);

private:
    void upload_layer(const Storage& storage, std::size_t layer);
    void reshape(WordTexture& texture, std::size_t rows);
    void set_words(std::size_t layer, std::size_t words, std::uintptr_t source);
    [[nodiscard]] std::size_t side() const { return std::size_t{1} << side_shift_; }
    [[nodiscard]] std::size_t layer_bytes() const { return 4 * side() * side(); }

    QOpenGLExtraFunctions& gl_;
    int side_shift_ = 0, max_layers_ = 0;
    std::shared_ptr<device::Card> card_;
    GLuint staging_ = 0;
    std::unique_ptr<device::InteropBuffer> interop_;
    std::optional<Error> why_no_interop_;
    Bytes host_staging_;
    std::size_t bytes_through_host_ = 0;
};

}  // namespace gridlens::ui
