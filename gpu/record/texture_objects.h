#pragma once

#include <memory>
#include <optional>

#include "gpu/lower/library/texture_table.h"
#include "gpu/model/data_type.h"
#include "gpu/model/storage.h"
#include "gpu/record/stand_in/protocol.h"

namespace gridlens::record {

/// The program's texture and surface objects, as the table of `gpu/lower/library/texture_table.h`.
class TextureObjects {
public:
    /// Returns the handle. `texels` must be a multiple of `rules::max_textures`. Throws if the table is full.
    protocol::Word create(protocol::Address texels, const rules::TextureDescription& description);
    /// Returns false if there is no such object.
    bool destroy(protocol::Word handle);

    [[nodiscard]] std::optional<rules::TextureDescription> find(protocol::Word handle) const;
    /// It gets a new pointer whenever it changes. Null until there has been an object.
    [[nodiscard]] const StoragePtr& table() const { return table_; }

private:
    void store(protocol::Word handle, const rules::TextureDescription& description);

    std::array<protocol::Word, rules::max_textures> handles_{};  ///< By index. Zero where the entry is free.
    StoragePtr table_;
    std::size_t next_ = 0;
};

}  // namespace gridlens::record
