#pragma once

#include <QOpenGLExtraFunctions>
#include <memory>

#include "gpu/device/interop.h"
#include "gpu/model/error.h"
#include "ui/workspace/view.h"

namespace gridlens::ui {

/// A storage's bytes as 32-bit words, wrapped into the rows of a texture. Owner maps, data and bit sets all travel so.
struct WordTexture {
    GLuint name = 0;
    int rows = 0;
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
    [[nodiscard]] int row_shift() const { return row_shift_; }

    /// Binds `texture` to the active unit, and fills it unless it holds `storage` already.
    void bind(WordTexture& texture, const StoragePtr& storage);

private:
    void upload_rows(const Storage& storage, std::size_t offset, std::size_t bytes);
    void set_words(std::size_t first_row, std::size_t words, std::uintptr_t source);
    [[nodiscard]] std::size_t row_bytes() const { return std::size_t{4} << row_shift_; }

    QOpenGLExtraFunctions& gl_;
    int row_shift_ = 0, max_rows_ = 0;
    std::shared_ptr<device::Card> card_;
    GLuint staging_ = 0;
    std::unique_ptr<device::InteropBuffer> interop_;
    std::optional<Error> why_no_interop_;
    Bytes host_staging_;
    std::size_t bytes_through_host_ = 0;
};

}  // namespace gridlens::ui
