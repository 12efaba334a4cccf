#include "ui/files/launch_request.h"

#include <QFileInfo>
#include <QStringList>
#include <algorithm>

#include "gpu/diagnosis/comparison.h"
#include "gpu/lower/compiled_kernel.h"
#include "gpu/run/argument_binder.h"
#include "gpu/source/host_lines.h"
#include "ui/files/buffer_file.h"
#include "ui/files/typed_data.h"

namespace gridlens::files {
namespace {

constexpr std::size_t most_buffer_axes = 8;

std::optional<std::uint32_t> to_count(const QString& text) {
    const QString digits = text.trimmed();
    bool valid = false;
    const std::uint32_t count = digits.toUInt(&valid);
    return valid && digits.front().isDigit() ? std::optional(count) : std::nullopt;
}

/// Parses up to `most` whole numbers. The result is empty for any other text.
std::vector<std::uint32_t> to_counts(std::string_view text, std::size_t most = 3) {
    QString list = QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
    // A shape may be copied from the window, or typed with a Chinese keyboard's comma.
    for (const QChar separator : QStringLiteral("xX×，")) list.replace(separator, ',');
    std::vector<std::uint32_t> counts;
    for (const QString& part : list.split(',')) {
        const auto count = to_count(part);
        if (!count || counts.size() == most) return {};
        counts.push_back(*count);
    }
    return counts;
}

std::string names_of(const Signature& signature, bool buffers_only) {
    std::string names;
    for (const Parameter& parameter : signature)
        if (parameter.is_pointer || !buffers_only) names += (names.empty() ? "" : ", ") + parameter.name;
    return names;
}

BufferSpec parse_buffer(const Parameter& pointer, const std::string& value) {
    if (value.starts_with('@')) return read_buffer(QString::fromStdString(value.substr(1)), pointer);
    if (is_typed_data(value)) return parse_typed_data(value, pointer);
    const std::size_t colon = value.find(':');
    BufferSpec spec;
    spec.set_axes(parse_axes(value.substr(0, colon), pointer.name));
    if (colon != std::string::npos) spec.fill = parse_fill(value.substr(colon + 1));
    return spec;
}

void assign(Scenario& scenario, const CompiledKernel& kernel, const std::string& assignment) {
    const Signature& signature = kernel.signature;
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos || equals == 0) throw Error(ErrorKind::BadAssignment, {assignment});
    const std::string name = assignment.substr(0, equals);
    const std::string value = assignment.substr(equals + 1);
    if (const auto parameter = std::ranges::find(signature, name, &Parameter::name); parameter != signature.end()) {
        scenario.guesses.arguments.erase(name);
        if (!parameter->is_pointer) return scenario.set_scalar(name, value);
        scenario.buffers[name] = parse_buffer(*parameter, value);
        return;
    }
    std::string known = names_of(signature, false);
    for (const KernelVariable& variable : settable_variables(kernel)) {
        known += (known.empty() ? "" : ", ") + variable.name;
        if (variable.name != name) continue;
        scenario.variables[name] = parse_variable(value, variable);
        return;
    }
    // A whole struct takes a list, a value for each member.
    const std::vector<std::string> values = split_list(value);
    std::vector<std::string> members;
    for (const Parameter& parameter : signature)
        if (parameter.name.starts_with(name + '.')) members.push_back(parameter.name);
    if (members.size() != values.size()) throw Error(ErrorKind::UnknownArgument, {name, known});
    for (std::size_t index = 0; index < members.size(); ++index)
        assign(scenario, kernel, members[index] + '=' + values[index]);
}

}  // namespace

Draft as_draft(const LaunchRequest& request) {
    return {request.source, request.kernel.empty() && request.saved ? request.saved->kernel : request.kernel,
            request.shape, request.saved,
            [assignments = request.arguments](Scenario& scenario, const CompiledKernel& kernel) {
                for (const std::string& assignment : assignments) assign(scenario, kernel, assignment);
            }};
}

Reference parse_reference(const std::string& text, const Scenario& scenario, const Signature& signature) {
    if (const std::size_t equals = text.find("=@"); equals != std::string::npos) {
        const std::string buffer = text.substr(0, equals);
        find_buffer(buffer, scenario, signature);
        const QString path = QString::fromStdString(text.substr(equals + 2));
        return {Reference::File, QFileInfo(path).fileName().toStdString(), buffer,
                read_buffer(path, *std::ranges::find(signature, buffer, &Parameter::name),
                            scenario.buffers.at(buffer).channels)};
    }
    std::string names;
    for (const Reference& reference : references_in(scenario)) {
        if (reference.name == source::bare_name(text)) return {reference.kind, text};
        names += (names.empty() ? "" : ", ") + reference.name;
    }
    // The reference may be another instance of the kernel's own template.
    if (source::bare_name(text) == source::bare_name(scenario.kernel)) return {Reference::Kernel, text};
    throw Error(ErrorKind::UnknownReference, {text, names});
}

std::size_t find_buffer(const std::string& name, const Scenario& scenario, const Signature& signature) {
    // In a program's launch, a pointer may share another's buffer, or have none.
    const auto has_buffer = [&](const Parameter& each) {
        return each.is_pointer && scenario.buffers.contains(each.name);
    };
    const auto parameter = std::ranges::find(signature, name, &Parameter::name);
    if (parameter == signature.end() || !has_buffer(*parameter))
        throw Error(ErrorKind::UnknownBuffer, {name, names_of(signature, true)});
    return std::count_if(signature.begin(), parameter, has_buffer);
}

std::uint32_t parse_count(std::string_view text, const std::string& what) {
    const std::vector<std::uint32_t> counts = to_counts(text);
    if (counts.size() != 1) throw Error(ErrorKind::BadNumber, {std::string(text), what});
    return counts.front();
}

Dim3 parse_shape(std::string_view text, const std::string& what) {
    std::vector<std::uint32_t> counts = to_counts(text);
    if (counts.empty()) throw Error(ErrorKind::BadShape, {std::string(text), what});
    counts.resize(3, 1);
    return {counts[0], counts[1], counts[2]};
}

bool is_bare_list(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size())).replace(u'，', ',').count(',') >= 3;
}

std::vector<std::uint32_t> parse_axes(std::string_view text, const std::string& buffer) {
    std::vector<std::uint32_t> axes = to_counts(text, most_buffer_axes);
    // A long list with commas is more likely meant as values.
    if (axes.empty() || is_bare_list(text)) throw Error(ErrorKind::BadBufferShape, {std::string(text), buffer});
    if (std::ranges::count(axes, 0) != 0) throw Error(ErrorKind::EmptyBuffer, {buffer});
    return axes;
}

BufferSpec parse_variable(const std::string& text, const KernelVariable& variable) {
    const Parameter pointer{variable.name, variable.type, true};
    if (text.starts_with('@') || is_typed_data(text) || text.find(':') != std::string::npos)
        return parse_buffer(pointer, text);
    const bool is_word = !text.empty() && std::ranges::all_of(text, [](char c) { return c >= 'a' && c <= 'z'; });
    if (is_word && variable.bytes > variable.type.bytes) return {{}, parse_fill(text)};
    return parse_typed_data('[' + text + ']', pointer);
}

std::string variable_text(const BufferSpec& spec) {
    if (spec.fill != Fill::Array) return fill_name(spec.fill);
    const NumberArray& array = *spec.array;
    std::string text;
    for (std::size_t start = 0; start < array.bytes.size(); start += array.item.bytes)
        for (const Field& field : array.item.fields)
            text += (text.empty() ? "" : ",") + format_number(field, &array.bytes[start]);
    return '[' + text + ']';
}

std::uint32_t parse_block(const std::string& text, Dim3 grid) {
    std::vector<std::uint32_t> counts = to_counts(text);
    const bool is_list = !counts.empty();
    counts.resize(3, 0);
    const Index3 index{counts[0], counts[1], counts[2]};
    if (!is_list || !grid.contains(index)) throw Error(ErrorKind::BadBlock, {text, to_string(grid)});
    return static_cast<std::uint32_t>(grid.flatten(index));
}

ElementRef parse_element(const std::string& text, const Scenario& scenario, const Signature& signature) {
    const std::size_t colon = text.find(':');
    std::vector<std::uint32_t> counts =
        colon == std::string::npos ? std::vector<std::uint32_t>() : to_counts(text.substr(colon + 1), most_buffer_axes);
    if (counts.empty()) throw Error(ErrorKind::BadElement, {text});
    const std::string name = text.substr(0, colon);
    const std::size_t buffer = find_buffer(name, scenario, signature);

    const BufferSpec& spec = scenario.buffers.at(name);
    std::vector<std::uint32_t> axes = spec.axes();
    // The last index that is given may run on through the axes after it, as a flat index does.
    const bool runs_on = counts.size() == 1 || counts.size() == 3;
    axes.resize(std::max(axes.size(), counts.size()), 1);
    std::uint64_t flat = 0;
    bool is_inside = true;
    for (std::size_t axis = counts.size(); axis-- > 0;) {
        is_inside &= counts[axis] < axes[axis] || (runs_on && axis + 1 == counts.size());
        flat = flat * axes[axis] + counts[axis];
    }
    if (!is_inside || flat >= spec.shape.count()) throw Error(ErrorKind::ElementOutside, {name, shape_text(spec)});
    return {buffer, static_cast<std::int64_t>(flat)};
}

std::string shape_text(const BufferSpec& spec) {
    std::string text;
    for (const std::uint32_t size : spec.axes()) text += (text.empty() ? "" : "x") + std::to_string(size);
    return text;
}

}  // namespace gridlens::files
