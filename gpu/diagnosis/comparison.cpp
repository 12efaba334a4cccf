#include "gpu/diagnosis/comparison.h"

#include <algorithm>
#include <cmath>

#include "gpu/diagnosis/difference_pattern.h"
#include "gpu/model/host_storage.h"
#include "gpu/run/guess.h"
#include "gpu/run/kernel_choice.h"
#include "gpu/run/runner.h"
#include "gpu/source/device_code.h"
#include "gpu/source/host_lines.h"
#include "gpu/source/outline.h"

namespace gridlens {
namespace {

/// Finds the kernel's parameter that matches the reference's parameter `wanted`: by name, or else by position among the
/// pointers or among the scalars.
const Parameter* counterpart(const Parameter& wanted, const Signature& own, const Signature& kernels) {
    const auto named = std::ranges::find(kernels, wanted.name, &Parameter::name);
    if (named != kernels.end() && named->is_pointer == wanted.is_pointer) return &*named;
    auto order =
        std::count_if(own.data(), &wanted, [&](const Parameter& each) { return each.is_pointer == wanted.is_pointer; });
    for (const Parameter& each : kernels)
        if (each.is_pointer == wanted.is_pointer && order-- == 0)
            return std::ranges::count(own, each.name, &Parameter::name) == 0 ? &each : nullptr;
    return nullptr;
}

/// Runs the reference, and returns its result for each buffer that it or the kernel wrote, by the kernel's name for
/// that buffer.
std::map<std::string, StoragePtr> run_reference(Runner& runner, const Outcome& outcome, const std::stop_token& stop) {
    const Reference& reference = *outcome.scenario.reference;
    Scenario scenario;
    scenario.source = outcome.scenario.source;
    RunOptions options{.splits_structs = false};
    GivenShape shape;
    if (reference.kind == Reference::Function) {
        scenario.source.text = source::with_function_as_kernel(scenario.source.text, reference.name);
        options.on_cpu = true;
        options.trace = {.max_steps = 1U << 28, .stall_limit = {}, .checks_races = false};
        shape = {Dim3{}, Dim3{}};
    }
    resolve_kernel_name(runner, scenario, reference.name, stop);
    const std::shared_ptr<const CompiledKernel> kernel =
        runner.kernels().compile(scenario.source, scenario.kernel, stop);
    if (reference.kind == Reference::Kernel && kernel->axes.rank == outcome.kernel->axes.rank)
        shape.block = outcome.scenario.launch.block;
    std::map<std::string, std::string> names;
    for (const Parameter& parameter : kernel->signature) {
        const Parameter* given = counterpart(parameter, kernel->signature, outcome.signature);
        if (given == nullptr || (parameter.is_pointer && given->type.bytes != parameter.type.bytes))
            throw Error(ErrorKind::ReferenceMismatch, {reference.name, parameter.name});
        if (!parameter.is_pointer) {
            scenario.scalars[parameter.name] = outcome.scenario.scalars.at(given->name);
            continue;
        }
        const auto own = std::ranges::find(outcome.arguments.buffers, given->name, &Buffer::name);
        if (own == outcome.arguments.buffers.end())
            throw Error(ErrorKind::ReferenceMismatch, {reference.name, parameter.name});
        const Buffer& buffer = *own;
        const auto array =
            std::make_shared<NumberArray>(NumberArray{buffer.type, {buffer.shape.count()}, buffer.data->to_vector()});
        scenario.buffers[parameter.name] = {buffer.shape, Fill::Array, nullptr, {}, buffer.channels, array};
        names[parameter.name] = given->name;
    }
    scenario.variables = outcome.scenario.variables;
    guess_the_rest(scenario, shape, *kernel);
    if (const std::optional<RecordedLaunch>& recorded = outcome.scenario.recorded) {
        scenario.recorded = RecordedLaunch{{}, {}, recorded->variables, recorded->holds_addresses};
        for (const auto& [own, given] : names)
            scenario.recorded->pointers[own] = {
                own, recorded->pointers.contains(given) ? recorded->pointers.at(given).offset : 0};
    }
    const Outcome result = runner.run(scenario, options, stop);
    if (has_any(result.findings, Severity::Error))
        throw Error(ErrorKind::ReferenceFailed, {reference.name, std::string(name_of(result.findings[0].kind())),
                                                 std::to_string(result.findings[0].where().line)});
    std::map<std::string, StoragePtr> expected;
    for (const BufferTrace& traced : result.trace->buffers) {
        if (traced.buffer.is_indirect) continue;
        const std::string& name = names.at(traced.buffer.name);
        const auto own =
            std::ranges::find(outcome.trace->buffers, name, [](const BufferTrace& each) { return each.buffer.name; });
        if (traced.writes.cells || own->writes.cells) expected[name] = on_host(traced.after);
    }
    return expected;
}

StoragePtr read_reference(Runner& runner, const Outcome& outcome, const Reference& reference) {
    const auto parameter = std::ranges::find(outcome.signature, reference.buffer, &Parameter::name);
    if (parameter == outcome.signature.end() || !outcome.scenario.buffers.contains(reference.buffer))
        throw Error(ErrorKind::ReferenceMismatch, {reference.name, reference.buffer});
    const Dim3 shape = outcome.scenario.buffers.at(reference.buffer).shape;
    const Dim3 given = reference.data.shape;
    if (given.count() != shape.count() || (given.rank() > 1 && shape.rank() > 1 && given != shape))
        throw Error(ErrorKind::ReferenceSize, {reference.buffer, to_string(shape), to_string(given)});
    return runner.binder().fill(*parameter, reference.data, {});
}

/// The absolute difference between two values of a field, or zero if they agree within the tolerance.
double distance(const Field& field, const std::byte* found, const std::byte* expected, double tolerance) {
    if (std::equal(found + field.offset, found + field.offset + field.bytes, expected + field.offset)) return 0;
    const double a = load_number(field, found);
    const double b = load_number(field, expected);
    if (field.kind != NumberKind::Float)
        return std::max(std::abs(a - b), 1.0) > tolerance ? std::max(std::abs(a - b), 1.0) : 0;
    if (!std::isfinite(a) || !std::isfinite(b)) return std::isnan(a) && std::isnan(b) ? 0 : HUGE_VAL;
    return std::abs(a - b) > tolerance * std::max({std::abs(a), std::abs(b), 1.0}) ? std::abs(a - b) : 0;
}

void find_differences(Difference& difference, const BufferTrace& traced, Dim3 block, double tolerance) {
    const DataType& type = traced.buffer.type;
    const Bytes found = traced.after->to_vector();
    const auto elements = static_cast<std::int64_t>(traced.buffer.shape.count());
    OwnerMap& map = difference.differing;
    map.margin = traced.writes.margin;
    map.cells = allocate_on_host((elements + 2 * map.margin) * sizeof(rules::OwnerCell));
    const auto distance_between = [&](std::int64_t own, std::int64_t expected) {
        double worst = 0;
        for (const Field& field : type.fields)
            worst = std::max(worst, distance(field, &found[own * type.bytes],
                                             &difference.expected->bytes()[expected * type.bytes], tolerance));
        return worst;
    };
    std::vector<std::int64_t> wrong;
    for (std::int64_t element = 0; element < elements; ++element) {
        if (traced.buffer.pitch != 0 && element % traced.buffer.pitch >= traced.buffer.used) continue;
        const double worst = distance_between(element, element);
        if (worst == 0) continue;
        wrong.push_back(element);
        map.cells->address<rules::OwnerCell>()[map.margin + element] = {~0U, 0, 1};
        map.touched = {map.touched.count + 1, map.touched.count == 0 ? element : map.touched.first, element};
        difference.largest = std::max(difference.largest, worst);
    }
    if (map.touched.count != 0) difference.first_writers = traced.writes.owners(map.touched.first);
    find_pattern(difference, wrong, traced.buffer.shape, block,
                 [&](std::int64_t own, std::int64_t expected) { return distance_between(own, expected) == 0; });
}

}  // namespace

std::vector<Difference> compare_with_reference(Runner& runner, const Outcome& outcome, const std::stop_token& stop) {
    std::vector<Difference> differences;
    if (!outcome.trace || outcome.trace->stop || !outcome.scenario.reference) return differences;
    const Reference& reference = *outcome.scenario.reference;
    std::map<std::string, StoragePtr> expected;
    if (reference.kind == Reference::File)
        expected[reference.buffer] = read_reference(runner, outcome, reference);
    else
        expected = run_reference(runner, outcome, stop);
    for (std::size_t index = 0; index < outcome.trace->buffers.size(); ++index) {
        const BufferTrace& traced = outcome.trace->buffers[index];
        if (!expected.contains(traced.buffer.name) || traced.buffer.name == heap_buffer) continue;
        differences.push_back({index, expected.at(traced.buffer.name), {}, 0, {}});
        find_differences(differences.back(), traced, outcome.scenario.launch.block, reference.tolerance);
    }
    return differences;
}

std::vector<Reference> references_in(const Scenario& scenario) {
    const source::Outline outline(scenario.source.text);
    std::vector<Reference> references;
    for (const source::Item& item : outline.items()) {
        const bool is_function = item.kind == source::Item::HostFunction &&
                                 source::contains(source::until(item.tokens, {"("}), {"void"}) && item.name != "main" &&
                                 !source::contains(item.tokens, {"<<<"});
        if (is_function || (item.kind == source::Item::Kernel && item.name != source::bare_name(scenario.kernel)))
            references.push_back({is_function ? Reference::Function : Reference::Kernel, std::string(item.name)});
    }
    return references;
}

}  // namespace gridlens
