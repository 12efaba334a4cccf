#include "ui/files/typed_data.h"

#include <QRegularExpression>
#include <algorithm>

#include "gpu/model/error.h"

#include "ui/files/npy_file.h"

namespace gridlens::files {
namespace {

const QString opening_quotes = QStringLiteral("\"“");

/// A struct whose members differ in type is given as doubles, which hold any of them.
Field typed_field(const DataType& type) {
    const Field first = type.fields.empty() ? Field{} : Field{type.fields[0].kind, type.fields[0].bytes};
    const bool are_alike = std::ranges::all_of(
        type.fields, [&](const Field& field) { return field.kind == first.kind && field.bytes == first.bytes; });
    return are_alike ? first : Field{NumberKind::Float, 8};
}

/// Lists are also taken as C++, NumPy and a Chinese keyboard write them: in braces, with spaces or full-width commas.
class ListReader {
public:
    ListReader(QString text, const Parameter& pointer) : pointer_(pointer), field_(typed_field(pointer.type)) {
        array_.item = {{}, field_.bytes, {field_}};
        text_ =
            text.replace(u'【', '[').replace(u'】', ']').replace(u'−', '-').normalized(QString::NormalizationForm_KC);
        text_.replace('{', '[').replace('}', ']');
    }

    NumberArray read() {
        static const QRegularExpression token(QStringLiteral(R"([\[\],]|[^\[\],\s]+)"));
        constexpr std::size_t most_axes = 16;
        QString previous;
        for (const QRegularExpressionMatch& match : token.globalMatch(text_)) {
            const QString word = match.captured();
            const bool lacks_value = word == ',' && (previous == ',' || previous == '[');
            if ((counts_.empty() && !previous.isEmpty()) || lacks_value || counts_.size() > most_axes)
                refuse(match.capturedStart());
            if (word == '[')
                open();
            else if (word == ']')
                close();
            else if (word != ',')
                add(word);
            previous = word;
        }
        if (!counts_.empty()) refuse(std::max<qsizetype>(text_.size() - excerpt_length, 0));
        return std::move(array_);
    }

private:
    static constexpr qsizetype excerpt_length = 20;

    [[noreturn]] void refuse(qsizetype at) const {
        throw Error(ErrorKind::BadData, {pointer_.name, text_.mid(at, excerpt_length).toStdString()});
    }

    void open() {
        if (!counts_.empty()) ++counts_.back();
        counts_.push_back(0);
        if (counts_.size() <= array_.shape.size()) return;
        if (!array_.bytes.empty()) throw Error(ErrorKind::RaggedRows, {pointer_.name});
        array_.shape.push_back(0);
    }

    void close() {
        if (counts_.back() == 0) throw Error(ErrorKind::EmptyBuffer, {pointer_.name});
        std::uint64_t& length = array_.shape[counts_.size() - 1];
        if (length != 0 && length != counts_.back()) throw Error(ErrorKind::RaggedRows, {pointer_.name});
        length = counts_.back();
        counts_.pop_back();
    }

    void add(const QString& word) {
        if (counts_.size() != array_.shape.size()) throw Error(ErrorKind::RaggedRows, {pointer_.name});
        const std::optional<Bytes> number = parse_number(field_, word.mid(word.startsWith('+') ? 1 : 0).toStdString());
        if (!number) throw Error(ErrorKind::BadScalar, {word.toStdString(), pointer_.name, pointer_.type.name});
        array_.bytes.insert(array_.bytes.end(), number->begin(), number->end());
        ++counts_.back();
    }

    const Parameter& pointer_;
    Field field_;
    QString text_;
    NumberArray array_;
    std::vector<std::uint64_t> counts_;  ///< Of the items so far in each open list.
};

NumberArray read_quoted(const QString& text, const Parameter& pointer) {
    if (text.size() < 2 || !QStringLiteral("\"”").contains(text.back()))
        throw Error(ErrorKind::BadData, {pointer.name, text.right(20).toStdString()});
    const QByteArray utf8 = text.mid(1).chopped(1).toUtf8();
    const auto* first = reinterpret_cast<const std::byte*>(utf8.data());
    // Bytes above 127 are negative in a `char`, and must reach it unchanged.
    const Field own = typed_field(pointer.type);
    return {{{}, 1, {own.bytes == 1 ? own : Field{}}},
            {static_cast<std::uint64_t>(utf8.size())},
            {first, first + utf8.size()}};
}

}  // namespace

bool is_typed_data(const std::string& text) {
    const QString trimmed = QString::fromStdString(text).trimmed();
    return !trimmed.isEmpty() && (opening_quotes + QStringLiteral("[{【［")).contains(trimmed.front());
}

BufferSpec parse_typed_data(const std::string& text, const Parameter& pointer) {
    const QString trimmed = QString::fromStdString(text).trimmed();
    return buffer_of(std::make_shared<const NumberArray>(opening_quotes.contains(trimmed.front())
                                                             ? read_quoted(trimmed, pointer)
                                                             : ListReader(trimmed, pointer).read()),
                     pointer);
}

BufferSpec buffer_of(const std::shared_ptr<const NumberArray>& array, const Parameter& pointer) {
    BufferSpec spec{array->shape_as(pointer.type, pointer.name), Fill::Array, nullptr, {}, 0, array};
    std::vector<std::uint32_t> axes(array->shape.rbegin(), array->shape.rend());
    // The fastest axis may have become the fields of an element.
    if (!axes.empty() && array->item.fields.size() != pointer.type.fields.size()) axes.erase(axes.begin());
    if (axes.size() > 3 && spec.shape.z > 1) spec.set_axes(axes);
    return spec;
}

BufferSpec with_elements(BufferSpec spec, const Parameter& pointer, Bytes data, std::int64_t element,
                         const std::string& text) {
    const bool has_letters = pointer.type.bytes == 1 && text.find_first_of("0123456789") == std::string::npos;
    const BufferSpec typed = parse_typed_data(has_letters ? '"' + text + '"' : '[' + text + ']', pointer);
    const Bytes values = fill_buffer(pointer.name, typed, pointer.type, {});
    const std::size_t start = element * pointer.type.bytes;
    if (start + values.size() > data.size())
        throw Error(ErrorKind::TooManyValues, {pointer.name, std::to_string(typed.shape.count()),
                                               std::to_string((data.size() - start) / pointer.type.bytes)});
    std::ranges::copy(values, data.begin() + static_cast<std::ptrdiff_t>(start));
    spec.array = std::make_shared<const NumberArray>(
        to_array({pointer.name, pointer.type, spec.shape, false, nullptr}, std::move(data)));
    spec.fill = Fill::Array;
    spec.picture = nullptr;
    spec.snapshot = {};
    return spec;
}

AxisSizes following_sizes(const Scenario& scenario, std::uint32_t channels) {
    AxisSizes follows = scenario.sizes;
    if (channels > 1 && !follows[0].empty()) follows[0] += '*' + std::to_string(channels);
    return follows;
}

void use_data(Scenario& scenario, const std::string& buffer, BufferSpec data) {
    BufferSpec& spec = scenario.buffers.at(buffer);
    const bool is_tied = spec.follows == following_sizes(scenario, spec.channels) && !scenario.sizes[0].empty();
    Dim3 size = data.shape;
    size.x /= std::max(data.channels, 1U);
    if (scenario.sizes[1].empty()) size = {static_cast<std::uint32_t>(size.count())};
    const bool fits = is_tied && (size.rank() < 3 || !scenario.sizes[2].empty()) &&
                      (scenario.sizes[0] != scenario.sizes[1] || size.x == size.y);
    if (fits) data.follows = following_sizes(scenario, data.channels);
    if (fits && scenario.sizes[1].empty()) data.shape = {};
    spec = std::move(data);
    scenario.guesses.arguments.erase(buffer);
    for (int axis = 0; axis < 3 && fits && !scenario.sizes[axis].empty(); ++axis)
        scenario.set_scalar(scenario.sizes[axis], std::to_string(size[axis]));
}

}  // namespace gridlens::files
