#include "gpu/record/size_causes.h"

#include <algorithm>
#include <ranges>

#include "gpu/diagnosis/source_clues.h"

namespace gridlens::record {
namespace {

/// Whether the line has a `sizeof` behind it. Nothing for a line in a header.
std::optional<bool> find_sizeof(const Project& project, const SourceLine& where) {
    for (const Source& source : project.all_files())
        if (source.name == where.file) return counts_bytes(source.text, where.line);
    return std::nullopt;
}

bool lacks_sizeof(const Project& project, const SourceLine& where) { return find_sizeof(project, where) == false; }

/// Whether the kernel was given this size: as an argument, as a product of two, or as its number of threads.
bool works_on(const Outcome& outcome, std::uint64_t size) {
    std::vector<std::uint64_t> sizes{1};
    for (const auto& [name, text] : outcome.scenario.scalars)
        sizes.push_back(outcome.scenario.size_argument(name).value_or(1));
    for (const std::uint64_t one : sizes)
        for (const std::uint64_t other : sizes)
            if (one * other == size) return true;
    return outcome.scenario.launch.threads() - outcome.trace->idle_threads == size;
}

std::optional<Cause> size_cause(RuntimeState& runtime, const Outcome& outcome, const Finding& finding) {
    const auto* fault = std::get_if<Fault>(&finding.detail);
    const auto buffer = std::ranges::find(outcome.arguments.buffers, finding.buffer(), &Buffer::name);
    if (fault == nullptr || buffer == outcome.arguments.buffers.end() || buffer->type.bytes == 1) return std::nullopt;
    const Allocation* allocation = runtime.memory.find(buffer->address);
    if (allocation == nullptr) return std::nullopt;
    const Project& project = runtime.transcript.project;
    const std::int64_t unit = buffer->type.bytes;
    const auto bytes = static_cast<std::int64_t>(allocation->bytes);
    const NamedMemory& known_as = allocation->known_as;
    const std::string name = known_as.name.empty() ? buffer->name : known_as.name;
    if (finding.kind() == FindingKind::Uninitialized) {
        for (const RuntimeCall& call : runtime.transcript.steps | std::views::reverse)
            if ((call.kind == RuntimeCall::Copy || call.kind == RuntimeCall::Set) && call.to.line == known_as.line &&
                call.to.name == known_as.name && call.bytes * unit == allocation->bytes &&
                lacks_sizeof(project, call.where))
                return Cause{CauseKind::CopyTooShort, {bytes / unit, unit}, 0, name, call.where.line};
        return std::nullopt;
    }
    // A size that is wrong by a factor sends a large share of the threads out of bounds, unlike one that is off by one.
    const std::uint64_t active = outcome.scenario.launch.threads() - outcome.trace->idle_threads;
    if (finding.kind() != FindingKind::OutOfBounds || std::uint64_t{fault->threads} * 3 < active ||
        !works_on(outcome, allocation->bytes))
        return std::nullopt;
    if (lacks_sizeof(project, allocation->where))
        return Cause{CauseKind::AllocationTooShort, {bytes, unit}, 0, name, allocation->where.line};
    const bool is_argument = std::ranges::any_of(outcome.scenario.scalars, [&](const auto& scalar) {
        return outcome.scenario.size_argument(scalar.first) == allocation->bytes;
    });
    if (!is_argument || find_sizeof(project, runtime.where) != true) return std::nullopt;
    return Cause{CauseKind::SizeInBytes, {bytes, unit}, 0, name, runtime.where.line};
}

}  // namespace

void add_size_causes(RuntimeState& runtime, const Outcome& outcome, std::vector<Cause>& causes) {
    for (std::size_t index = 0; index < outcome.findings.size(); ++index) {
        std::optional<Cause> cause = size_cause(runtime, outcome, outcome.findings[index]);
        if (!cause) continue;
        for (Cause& other : causes) std::erase(other.findings, index);
        const auto same = std::ranges::find_if(
            causes, [&](const Cause& other) { return other.kind == cause->kind && other.line == cause->line; });
        (same != causes.end() ? *same : causes.emplace_back(std::move(*cause))).findings.push_back(index);
    }
    std::erase_if(causes, [](const Cause& cause) { return cause.findings.empty(); });
}

std::optional<Cause> cause_of_long_copy(const RuntimeState& runtime, const HostFinding& finding,
                                        const Allocation& allocation) {
    const Project& project = runtime.transcript.project;
    if (finding.limit != allocation.bytes || allocation.variable || allocation.known_as.name.empty())
        return std::nullopt;
    for (const std::int64_t unit : {2, 4, 8, 16})
        if (finding.amount == finding.limit * unit && lacks_sizeof(project, allocation.where) &&
            !lacks_sizeof(project, runtime.where))
            return Cause{CauseKind::AllocationTooShort,
                         {static_cast<std::int64_t>(finding.limit), unit},
                         0,
                         allocation.known_as.name,
                         allocation.where.line};
    return std::nullopt;
}

}  // namespace gridlens::record
