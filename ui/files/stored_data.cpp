#include "ui/files/stored_data.h"

#include <QBuffer>
#include <QImageReader>
#include <cstring>

#include "gpu/model/buffer.h"
#include "gpu/model/host_storage.h"
#include "gpu/record/stand_in/protocol.h"
#include "ui/files/npy_file.h"
#include "ui/files/picture_file.h"

namespace gridlens::files {
namespace {

bool holds_address(std::span<const std::byte> bytes, const std::map<std::string, BufferSpec>& buffers) {
    for (std::size_t at = 0; at + 8 <= bytes.size(); at += 8) {
        std::uint64_t word = 0;
        std::memcpy(&word, &bytes[at], sizeof word);
        if (!protocol::is_cuda_address(word)) continue;
        for (const auto& [name, spec] : buffers)
            if (spec.snapshot.data && word - spec.snapshot.address <= spec.snapshot.data->size()) return true;
    }
    return false;
}

}  // namespace

std::string to_base64(QByteArrayView bytes) {
    return QByteArray::fromRawData(bytes.data(), bytes.size()).toBase64().toStdString();
}

QByteArray from_base64(const Json& json) {
    const auto decoded =
        QByteArray::fromBase64Encoding(QByteArray::fromStdString(json), QByteArray::AbortOnBase64DecodingErrors);
    require(static_cast<bool>(decoded), "base64");
    return *decoded;
}

template <class Encode>
std::size_t DataWriter::add(const void* identity, const char* kind, Encode encode) {
    const auto [known, is_new] = places_.try_emplace(identity, data.size());
    if (is_new) data.push_back(Json{{kind, to_base64(encode())}});
    return known->second;
}

std::size_t DataWriter::add_raw(std::span<const std::byte> bytes) {
    return add(bytes.data(), "raw", [&] { return QByteArrayView(bytes); });
}

Json DataWriter::write(const BufferSpec& spec) {
    Json json{{"shape", write_dim3(spec.shape)},
              {"fill", fill_name(spec.fill)},
              {"follows", spec.follows},
              {"channels", spec.channels}};
    if (!spec.outer_axes.empty()) json["outer_axes"] = spec.outer_axes;
    if (const Picture* picture = spec.picture.get())
        json["data"] = add(picture, "png", [&] {
            QBuffer png;
            if (!view_of(*picture).save(&png, "PNG", 80)) throw Error(ErrorKind::OutOfMemory);
            return png.data();
        });
    if (spec.array) json["data"] = add(spec.array.get(), "npy", [&] { return encode_npy(*spec.array); });
    if (const Snapshot& snapshot = spec.snapshot; spec.fill == Fill::Recorded)
        json.update({{"data", add_raw(snapshot.data->bytes())},
                     {"address", snapshot.address},
                     {"written", snapshot.written ? Json(add_raw(snapshot.written->bytes())) : Json()},
                     {"pitch", snapshot.pitch},
                     {"used", snapshot.used},
                     {"element_bytes", snapshot.element_bytes}});
    return json;
}

Json DataWriter::write(const RecordedLaunch& call) {
    Json json{{"parameters", Json::array()},
              {"pointers", Json::object()},
              {"variables", Json::object()},
              {"holds_addresses", call.holds_addresses},
              {"variable_addresses", call.variable_addresses}};
    if (call.shared_limit) json["shared_limit"] = *call.shared_limit;
    if (call.stack_limit) json["stack_limit"] = *call.stack_limit;
    if (!call.divided_buffers.empty()) json["divided"] = call.divided_buffers;
    for (const Bytes& parameter : call.parameters) json["parameters"].push_back(add_raw(parameter));
    for (const auto& [name, target] : call.pointers)
        json["pointers"][name] = {{"buffer", target.buffer}, {"offset", target.offset}};
    for (const auto& [name, bytes] : call.variables) json["variables"][name] = add_raw(bytes->bytes());
    return json;
}

DataReader::DataReader(const Json& list, const std::string& name) {
    for (const Json& entry : list) {
        BufferSpec& spec = data_.emplace_back();
        if (entry.contains("raw")) {
            const QByteArray bytes = from_base64(entry["raw"]);
            const auto* first = reinterpret_cast<const std::byte*>(bytes.data());
            spec.snapshot.data = storage_of({first, first + bytes.size()});
        } else if (entry.contains("npy")) {
            spec.array = std::make_shared<NumberArray>(decode_npy(from_base64(entry["npy"]), name));
            require(spec.array->numbers() != 0, "npy");
        } else {
            QImageReader::setAllocationLimit(static_cast<int>(max_buffer_elements * 8 >> 20));
            const QImage image = QImage::fromData(from_base64(entry.at("png")), "PNG");
            require(!image.isNull(), "png");
            spec.picture = std::make_shared<Picture>(to_picture(image));
        }
    }
}

StoragePtr DataReader::raw(const Json& place) const {
    const StoragePtr& bytes = data_.at(read_count(place)).snapshot.data;
    require(bytes && bytes->size() != 0, "raw");
    return bytes;
}

BufferSpec DataReader::read_buffer(const Json& json) const {
    BufferSpec spec = json.contains("data") ? data_.at(read_count(json["data"])) : BufferSpec{};
    const Json& fill = json.at("fill");
    spec.shape = read_dim3(json.at("shape"));
    spec.fill = fill == fill_name(Fill::Array)      ? Fill::Array
                : fill == fill_name(Fill::Recorded) ? Fill::Recorded
                                                    : parse_fill(fill);
    spec.follows = json.at("follows");
    spec.channels = read_count(json.at("channels"));
    for (const Json& size : json.value("outer_axes", Json::array())) spec.outer_axes.push_back(read_count(size));
    require(spec.shape.count() != 0 && spec.channels <= 4 && (spec.fill != Fill::Array || spec.array), "buffers");
    if (spec.fill != Fill::Recorded) return spec;
    Snapshot& snapshot = spec.snapshot;
    snapshot = {json.at("address"),
                raw(json.at("data")),
                json.at("written").is_null() ? nullptr : raw(json["written"]),
                read_count(json.at("pitch")),
                read_count(json.at("used")),
                read_count(json.value("element_bytes", Json(0U)))};
    require(protocol::is_cuda_address(snapshot.address) && snapshot.address % 256 == 0, "address");
    require(
        !snapshot.written || snapshot.written->size() == divide_rounding_up<std::size_t>(snapshot.data->size(), 32) * 4,
        "written");
    return spec;
}

RecordedLaunch DataReader::read_call(const Json& json, const std::map<std::string, BufferSpec>& buffers) const {
    RecordedLaunch call;
    for (const Json& place : json.at("parameters")) call.parameters.push_back(raw(place)->to_vector());
    for (const auto& [name, target] : json.at("pointers").items())
        call.pointers[name] = {target.at("buffer"), target.at("offset")};
    for (const auto& [name, place] : json.at("variables").items()) call.variables[name] = raw(place);
    if (json.contains("variable_addresses")) json["variable_addresses"].get_to(call.variable_addresses);
    for (const auto& [name, address] : call.variable_addresses)
        require(protocol::is_cuda_address(address) && address % 256 == 0, "variable_addresses");
    if (json.contains("shared_limit")) call.shared_limit = read_count(json["shared_limit"]);
    if (json.contains("stack_limit")) call.stack_limit = read_count(json["stack_limit"]);
    if (json.contains("divided")) json["divided"].get_to(call.divided_buffers);
    // This flag decides whether the kernel may run on a GPU without checks, so the data is examined too, instead of
    // trusting the file.
    call.holds_addresses =
        json.at("holds_addresses").get<bool>() || std::ranges::any_of(buffers, [&](const auto& named) {
            return named.second.snapshot.data && holds_address(named.second.snapshot.data->bytes(), buffers);
        });
    return call;
}

}  // namespace gridlens::files
