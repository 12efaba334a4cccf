#include "ui/files/launch_request.h"

#include <QFileInfo>
#include <QStringList>
#include <algorithm>

#include "gpu/diagnosis/comparison.h"
#include "gpu/run/completion.h"
#include "gpu/run/runner.h"
#include "gpu/source/host_lines.h"
#include "gpu/source/limits.h"
#include "gpu/source/outline.h"
#include "ui/files/buffer_file.h"
#include "ui/files/examples.h"

namespace gridlens::files {
namespace {

std::optional<std::uint32_t> to_count(const QString& text) {
    const QString digits = text.trimmed();
    bool valid = false;
    const std::uint32_t count = digits.toUInt(&valid);
    return valid && digits.front().isDigit() ? std::optional(count) : std::nullopt;
}

/// Empty unless it is one to three counts.
std::vector<std::uint32_t> to_counts(std::string_view text) {
    QString list = QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
    // A shape may be copied from the window, or typed with a Chinese keyboard's comma.
    for (const QChar separator : QStringLiteral("xX×，")) list.replace(separator, ',');
    std::vector<std::uint32_t> counts;
    for (const QString& part : list.split(',')) {
        const auto count = to_count(part);
        if (!count || counts.size() == 3) return {};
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

const std::array<std::string, 7> fill_names{"random", "zeros", "ones", "iota", "picture", "array", "recorded"};

BufferSpec parse_buffer(const Parameter& pointer, const std::string& value) {
    if (value.starts_with('@')) return read_buffer(QString::fromStdString(value.substr(1)), pointer);
    const std::size_t colon = value.find(':');
    const Dim3 shape = parse_shape(value.substr(0, colon), pointer.name);
    if (shape.count() == 0) throw Error(Problem::EmptyBuffer, {pointer.name});
    return {shape, colon == std::string::npos ? Fill::Random : parse_fill(value.substr(colon + 1))};
}

void assign(Scenario& scenario, const Signature& signature, const std::string& assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos || equals == 0) throw Error(Problem::BadAssignment, {assignment});
    const std::string name = assignment.substr(0, equals);
    const std::string value = assignment.substr(equals + 1);
    if (const auto parameter = std::ranges::find(signature, name, &Parameter::name); parameter != signature.end()) {
        scenario.guesses.arguments.erase(name);
        if (!parameter->is_pointer) return scenario.set_scalar(name, value);
        scenario.buffers[name] = parse_buffer(*parameter, value);
        return;
    }
    // A whole struct takes a list, a value for each member.
    const std::vector<std::string> values = split_list(value);
    std::vector<std::string> members;
    for (const Parameter& parameter : signature)
        if (parameter.name.starts_with(name + '.')) members.push_back(parameter.name);
    if (members.size() != values.size()) throw Error(Problem::UnknownArgument, {name, names_of(signature, false)});
    for (std::size_t index = 0; index < members.size(); ++index)
        assign(scenario, signature, members[index] + '=' + values[index]);
}

Scenario change_saved(Runner& runner, const LaunchRequest& request) {
    Scenario scenario = after_edit(runner, *request.saved, request.source,
                                   request.kernel.empty() ? request.saved->kernel : request.kernel);
    for (const std::string& assignment : request.arguments)
        assign(scenario, runner.compile(scenario.source, scenario.kernel)->signature, assignment);
    scenario.launch.block = request.shape.block.value_or(scenario.launch.block);
    scenario.guesses.block &= !request.shape.block;
    if (request.shape.grid) scenario.fix_grid(*request.shape.grid);
    if (request.shape.shared_bytes) scenario.set_shared_bytes(*request.shape.shared_bytes);
    scenario.settle();
    return scenario;
}

}  // namespace

Scenario build_scenario(Runner& runner, const LaunchRequest& request) {
    source::require_within_limits(request.source);
    if (request.saved) return change_saved(runner, request);
    Scenario scenario;
    scenario.source = request.source;
    // With no window there is no open kernel, so host lines alone apply to the one that a window opens with.
    if (source::Outline(request.source.text).is_host_only())
        scenario.source.text += '\n' + examples().front().scenario.source.text;
    choose_kernel(runner, scenario, request.kernel);
    for (const std::string& assignment : request.arguments)
        assign(scenario, runner.compile(scenario.source, scenario.kernel)->signature, assignment);
    complete(runner, scenario, request.shape);
    return scenario;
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
    // Another instance of the same template.
    if (source::bare_name(text) == source::bare_name(scenario.kernel)) return {Reference::Kernel, text};
    throw Error(Problem::UnknownReference, {text, names});
}

std::size_t find_buffer(const std::string& name, const Scenario& scenario, const Signature& signature) {
    // In a program's launch, a pointer may share another's buffer, or have none.
    const auto has_buffer = [&](const Parameter& each) {
        return each.is_pointer && scenario.buffers.contains(each.name);
    };
    const auto parameter = std::ranges::find(signature, name, &Parameter::name);
    if (parameter == signature.end() || !has_buffer(*parameter))
        throw Error(Problem::UnknownBuffer, {name, names_of(signature, true)});
    return std::count_if(signature.begin(), parameter, has_buffer);
}

std::string fill_name(Fill fill) { return fill_names[static_cast<int>(fill)]; }

Fill parse_fill(const std::string& name) {
    const auto fill = static_cast<Fill>(std::ranges::find(fill_names, name) - fill_names.begin());
    if (fill >= Fill::Array) throw Error(Problem::BadFill, {name});
    return fill;
}

std::uint32_t parse_count(std::string_view text, const std::string& what) {
    const std::vector<std::uint32_t> counts = to_counts(text);
    if (counts.size() != 1) throw Error(Problem::BadNumber, {std::string(text), what});
    return counts.front();
}

Dim3 parse_shape(std::string_view text, const std::string& what) {
    std::vector<std::uint32_t> counts = to_counts(text);
    if (counts.empty()) throw Error(Problem::BadShape, {std::string(text), what});
    counts.resize(3, 1);
    return {counts[0], counts[1], counts[2]};
}

ElementRef parse_element(const std::string& text, const Scenario& scenario, const Signature& signature) {
    const std::size_t colon = text.find(':');
    std::vector<std::uint32_t> counts =
        colon == std::string::npos ? std::vector<std::uint32_t>() : to_counts(text.substr(colon + 1));
    if (counts.empty()) throw Error(Problem::BadElement, {text});
    const std::string name = text.substr(0, colon);
    const std::size_t buffer = find_buffer(name, scenario, signature);

    const Dim3 shape = scenario.buffers.at(name).shape;
    const bool is_flat = counts.size() == 1;
    counts.resize(3, 0);
    const Index3 index{counts[0], counts[1], counts[2]};
    if (is_flat ? index.x >= shape.count() : !shape.contains(index))
        throw Error(Problem::ElementOutside, {name, to_string(shape)});
    return {buffer, static_cast<std::int64_t>(shape.flatten(index))};
}

}  // namespace gridlens::files
