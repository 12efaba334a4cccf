#pragma once

#include <QOpenGLExtraFunctions>
#include <memory>

#include "gpu/device/interop.h"
#include "gpu/model/error.h"
#include "ui/workspace/view.h"

namespace gridlens::ui {

/// A storage's bytes as 32-bit words, wrapped into the rows and square layers of an array texture, so that the
/// largest texture's size is no limit. Owner maps, data and bit sets all travel so.
struct WordTexture {
    GLuint name = 0;
    std::size_t rows = 0;  ///< In all layers together.
    std::weak_ptr<const Storage> holds;
};

/// Brings storage into textures: straight from the card where OpenGL runs on it, and otherwise through the host.
/// It needs its OpenGL context to be current, also to be destroyed.
class Uploader {
public:
    explicit Uploader(QOpenGLExtraFunctions& gl);
    ~Uploader();
    Uploader(const Uploader&) = delete;
    Uploader& operator=(const Uploader&) = delete;

    /// Tries interop once per card.
    void use_card(const std::shared_ptr<device::Card>& card);
    [[nodiscard]] DisplayPath path() const;
    [[nodiscard]] const std::optional<Error>& why_no_interop() const { return why_no_interop_; }
    /// How many bytes of the card's have come through the host.
    [[nodiscard]] std::size_t bytes_through_host() const { return bytes_through_host_; }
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
