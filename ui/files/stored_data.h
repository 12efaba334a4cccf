#pragma once

#include "gpu/model/scenario.h"
#include "ui/files/stored_json.h"

// Stores the buffers of a `.gridlens` file, and the extra state of a launch that was recorded from a program.
namespace gridlens::files {

std::string to_base64(QByteArrayView bytes);
QByteArray from_base64(const Json& json);

/// Pictures, arrays and bytes are each stored once, however many buffers hold them.
class DataWriter {
public:
    Json write(const BufferSpec& spec);
    Json write(const RecordedLaunch& call);

    Json data = Json::array();

private:
    template <class Encode>
    std::size_t add(const void* identity, const char* kind, Encode encode);
    std::size_t add_raw(std::span<const std::byte> bytes);

    std::map<const void*, std::size_t> places_;
};

class DataReader {
public:
    /// `name` is the file's, for messages.
    DataReader(const Json& list, const std::string& name);

    [[nodiscard]] BufferSpec read_buffer(const Json& json) const;
    [[nodiscard]] RecordedLaunch read_call(const Json& json, const std::map<std::string, BufferSpec>& buffers) const;

private:
    [[nodiscard]] StoragePtr raw(const Json& place) const;

    std::vector<BufferSpec> data_;
};

}  // namespace gridlens::files
