#include "ui/files/launch_request.h"

#include <QStringList>
#include <algorithm>

#include "gpu/run/runner.h"
#include "ui/files/picture_file.h"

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

Fill parse_fill(const std::string& name) {
    static const std::map<std::string, Fill> fills{{"zeros", Fill::Zeros},
                                                   {"ones", Fill::Ones},
                                                   {"iota", Fill::Iota},
                                                   {"picture", Fill::Picture},
                                                   {"random", Fill::Random}};
    const auto found = fills.find(name);
    if (found == fills.end()) throw Error(Problem::BadFill, {name});
    return found->second;
}

BufferSpec parse_buffer(const std::string& name, const std::string& value) {
    if (value.starts_with('@')) {
        const auto picture = read_picture(QString::fromStdString(value.substr(1)));
        return {{picture->width, picture->height}, Fill::Picture, picture};
    }
    const std::size_t colon = value.find(':');
    const Dim3 shape = parse_shape(value.substr(0, colon), name);
    if (shape.count() == 0) throw Error(Problem::EmptyBuffer, {name});
    return {shape, colon == std::string::npos ? Fill::Random : parse_fill(value.substr(colon + 1))};
}

void assign(Scenario& scenario, const Signature& signature, const std::string& assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos || equals == 0) throw Error(Problem::BadAssignment, {assignment});
    const std::string name = assignment.substr(0, equals);
    const auto parameter = std::ranges::find(signature, name, &Parameter::name);
    if (parameter == signature.end()) throw Error(Problem::UnknownArgument, {name, names_of(signature, false)});
    if (parameter->is_pointer)
        scenario.buffers[name] = parse_buffer(name, assignment.substr(equals + 1));
    else
        scenario.scalars[name] = assignment.substr(equals + 1);
}

}  // namespace

RequestedScenario build_scenario(Runner& runner, const LaunchRequest& request) {
    const std::shared_ptr<const CompiledKernel> kernel = runner.compile(request.source, request.kernel);
    Scenario scenario;
    scenario.source = request.source;
    // The name as given may tell overloads apart, which the kernel's own name does not.
    scenario.kernel = request.kernel.empty() ? kernel->name : request.kernel;
    scenario.launch.shared_bytes = request.shared_bytes;
    for (const std::string& assignment : request.arguments) assign(scenario, kernel->signature, assignment);
    const Guesses guesses = guess_the_rest(scenario, request.shape, kernel->signature, kernel->axes);
    return {std::move(scenario), guesses};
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
    if (!scenario.buffers.contains(name)) throw Error(Problem::UnknownBuffer, {name, names_of(signature, true)});

    const Dim3 shape = scenario.buffers.at(name).shape;
    const bool is_flat = counts.size() == 1;
    counts.resize(3, 0);
    const Index3 index{counts[0], counts[1], counts[2]};
    if (is_flat ? index.x >= shape.count() : !shape.contains(index))
        throw Error(Problem::ElementOutside, {name, to_string(shape)});
    const auto parameter = std::ranges::find(signature, name, &Parameter::name);
    const auto buffer = static_cast<std::size_t>(
        std::count_if(signature.begin(), parameter, [](const Parameter& each) { return each.is_pointer; }));
    return {buffer, static_cast<std::int64_t>(shape.flatten(index))};
}

}  // namespace gridlens::files
