#include "gpu/record/texture_objects.h"

#include <cstring>

#include "gpu/model/error.h"
#include "gpu/model/host_storage.h"

namespace gridlens::record {

protocol::Word TextureObjects::create(protocol::Address texels, const rules::TextureDescription& description) {
    // Entries are taken in turn, so that a destroyed object's handle stays invalid for a long time.
    for (std::size_t tried = 0; tried < handles_.size(); ++tried) {
        const std::size_t index = next_++ % handles_.size();
        if (handles_[index] != 0) continue;
        store(handles_[index] = texels + index, description);
        return handles_[index];
    }
    throw Error(ErrorKind::TooManyTextures, {std::to_string(handles_.size())});
}

bool TextureObjects::destroy(protocol::Word handle) {
    if (!find(handle)) return false;
    store(handle, {});
    handles_[handle % handles_.size()] = 0;
    return true;
}

std::optional<rules::TextureDescription> TextureObjects::find(protocol::Word handle) const {
    if (handle == 0 || handles_[handle % handles_.size()] != handle) return std::nullopt;
    rules::TextureDescription description{};
    std::memcpy(&description, &table_->bytes()[handle % handles_.size() * sizeof description], sizeof description);
    return description;
}

void TextureObjects::store(protocol::Word handle, const rules::TextureDescription& description) {
    if (!table_) table_ = zeros_on_host(handles_.size() * sizeof description);
    std::memcpy(&make_writable(table_)[handle % handles_.size() * sizeof description], &description,
                sizeof description);
}

}  // namespace gridlens::record
