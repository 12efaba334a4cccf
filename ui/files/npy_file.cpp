#include "ui/files/npy_file.h"

#include <QCoreApplication>
#include <QRegularExpression>
#include <QtEndian>
#include <algorithm>
#include <bit>
#include <span>

#include "gpu/model/error.h"

namespace gridlens::files {
namespace {

struct Npy {
    Q_DECLARE_TR_FUNCTIONS(Npy)
};

constexpr const char* magic = "\x93NUMPY";
/// In the order of `NumberKind`.
constexpr std::string_view kind_letters = "uifb";

class Decoder {
public:
    Decoder(const QByteArray& file, const std::string& name) : file_(file), name_(name) {}

    NumberArray run() {
        if (!file_.startsWith(magic) || file_.size() < 12) fail(Npy::tr("it does not start with the .npy signature"));
        if (file_[6] < 1 || file_[6] > 3) fail(Npy::tr("its version is unknown"));
        const qsizetype start = file_[6] == 1 ? 10 : 12;
        const qsizetype length =
            file_[6] == 1 ? qFromLittleEndian<quint16>(file_.data() + 8) : qFromLittleEndian<quint32>(file_.data() + 8);
        if (start + length > file_.size()) fail(Npy::tr("the file is cut short"));
        header_ = QString::fromUtf8(file_.mid(start, length)).replace('"', '\'');
        read_type();
        const std::uint64_t bytes = read_shape() * array_.item.bytes;
        if (bytes > static_cast<std::uint64_t>(file_.size() - start - length)) fail(Npy::tr("the file is cut short"));
        const auto* data = reinterpret_cast<const std::byte*>(file_.data() + start + length);
        array_.bytes.assign(data, data + bytes);
        if (value_of("fortran_order", "True|False") == u"True") reorder(data);
        for (std::size_t item = 0; item < bytes && !big_endian_.empty(); item += array_.item.bytes)
            for (const Field& field : big_endian_)
                std::ranges::reverse(std::span(array_.bytes).subspan(item + field.offset, field.bytes));
        return std::move(array_);
    }

private:
    [[noreturn]] void fail(const QString& reason) const {
        throw Error(ErrorKind::BrokenArray, {name_, reason.toStdString()});
    }

    QString value_of(const QString& key, const QString& pattern) const {
        const QRegularExpressionMatch match =
            QRegularExpression('\'' + key + R"('\s*:\s*()" + pattern + ')').match(header_);
        if (!match.hasMatch()) fail(Npy::tr("its header is damaged"));
        return match.captured(1);
    }

    void read_type() {
        const QString description = value_of("descr", R"('[^']*'|\[.*\])");
        static const QRegularExpression member(R"((?:^|\(\s*'([^']*)'\s*,\s*)'([<>|=])([uifbV])(\d{1,6})'(?:$|\s*\)))");
        std::uint32_t offset = 0;
        qsizetype members = 0;
        for (const QRegularExpressionMatch& match : member.globalMatch(description)) {
            const std::uint32_t bytes = match.captured(4).toUInt();
            const std::size_t kind = kind_letters.find(match.captured(3)[0].toLatin1());
            const Field field{static_cast<NumberKind>(kind), bytes, std::exchange(offset, offset + bytes),
                              match.captured(1).toStdString()};
            if (offset > 1U << 20) break;
            if (kind == std::string_view::npos) {
                ++members;  // padding
            } else if (bytes <= 8 && std::has_single_bit(bytes) && (field.kind != NumberKind::Float || bytes > 1)) {
                ++members;
                array_.item.fields.push_back(field);
                if (match.captured(2) == u">") big_endian_.push_back(field);
            }
        }
        if (array_.item.fields.empty() || members != std::max<qsizetype>(description.count('('), 1))
            fail(Npy::tr("its data type is %1, not plain numbers").arg(description.left(60)));
        array_.item.bytes = offset;
    }

    std::uint64_t read_shape() {
        std::uint64_t count = 1;
        for (const QString& part :
             value_of("shape", R"(\([\d\s,L]*\))").split(QRegularExpression(R"(\D+)"), Qt::SkipEmptyParts)) {
            array_.shape.push_back(part.size() > 10 ? UINT32_MAX : part.toULongLong());
            if (__builtin_mul_overflow(count, array_.shape.back(), &count) || count > UINT32_MAX)
                fail(Npy::tr("it has too many numbers"));
        }
        return count;
    }

    void reorder(const std::byte* first_axis_fastest) {
        const std::size_t size = array_.item.bytes;
        for (std::size_t item = 0; item * size < array_.bytes.size(); ++item) {
            std::size_t target = 0;
            for (std::size_t rest = item; const std::uint64_t length : array_.shape) {
                target = target * length + rest % length;
                rest /= length;
            }
            std::copy_n(first_axis_fastest + item * size, size, &array_.bytes[target * size]);
        }
    }

    const QByteArray& file_;
    const std::string& name_;
    QString header_;
    NumberArray array_;
    std::vector<Field> big_endian_;
};

std::string numpy_type(const DataType& item) {
    const auto code = [](const Field& field) {
        return std::string{'\'', field.bytes == 1 ? '|' : '<', kind_letters[static_cast<int>(field.kind)]} +
               std::to_string(field.bytes) + '\'';
    };
    if (item.fields.size() == 1 && item.fields[0].bytes == item.bytes) return code(item.fields[0]);
    std::string members;
    std::uint32_t end = 0;
    const auto pad_to = [&](std::uint32_t offset) {
        if (offset > end) members += "('', '|V" + std::to_string(offset - end) + "'), ";
    };
    for (const Field& field : item.fields) {
        pad_to(field.offset);
        members +=
            "('" + (field.name.empty() ? 'f' + std::to_string(field.offset) : field.name) + "', " + code(field) + "), ";
        end = field.offset + field.bytes;
    }
    pad_to(item.bytes);
    return '[' + members + ']';
}

}  // namespace

NumberArray decode_npy(const QByteArray& file, const std::string& name) { return Decoder(file, name).run(); }

QByteArray encode_npy(const NumberArray& array) {
    std::string header = "{'descr': " + numpy_type(array.item) + ", 'fortran_order': False, 'shape': (";
    for (const std::uint64_t length : array.shape) header += std::to_string(length) + ", ";
    header += "), }";
    const bool is_plain = header.size() < 65000 && std::ranges::all_of(header, [](char c) { return (c & 0x80) == 0; });
    const std::size_t start = is_plain ? 10 : 12;
    header.resize(round_up<std::size_t>(start + header.size() + 1, 64) - start - 1, ' ');
    QByteArray file = QByteArray(magic) + (is_plain ? '\1' : '\3') + '\0';
    for (std::size_t byte = 0; byte < start - 8; ++byte) file += static_cast<char>((header.size() + 1) >> 8 * byte);
    return file.append(QByteArray::fromStdString(header + '\n'))
        .append(reinterpret_cast<const char*>(array.bytes.data()), static_cast<qsizetype>(array.bytes.size()));
}

NumberArray to_array(const Buffer& buffer, Bytes data) {
    NumberArray array{buffer.type, {}, std::move(data)};
    for (int axis = buffer.shape.rank(); axis-- > 0;) array.shape.push_back(buffer.shape[axis]);
    if (buffer.channels > 1 && buffer.shape.x % buffer.channels == 0) {
        array.shape.back() /= buffer.channels;
        array.shape.push_back(buffer.channels);
    }
    const std::vector<Field>& fields = buffer.type.fields;
    const Field first = fields.empty() ? Field{} : Field{fields[0].kind, fields[0].bytes};
    const bool are_alike =
        fields.size() * first.bytes == buffer.type.bytes && std::ranges::all_of(fields, [&](const Field& field) {
            return field.kind == first.kind && field.bytes == first.bytes;
        });
    if (!are_alike && !fields.empty()) return array;
    array.item = {{}, first.bytes, {first}};
    if (first.bytes != buffer.type.bytes) array.shape.push_back(buffer.type.bytes / first.bytes);
    return array;
}

}  // namespace gridlens::files
