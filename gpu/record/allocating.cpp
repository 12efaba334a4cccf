#include "gpu/record/allocating.h"

#include <driver_types.h>

#include <algorithm>

#include "gpu/compile/names.h"
#include "gpu/source/tokens.h"

namespace gridlens::record {
namespace {

using protocol::Release;

constexpr Word pitch_multiple = 512;

/// `d_a` of `cudaMalloc((void**)&d_a, bytes)`, by line.
std::map<int, std::string> allocated_names(const std::string& text) {
    std::map<int, std::string> names;
    const std::vector<source::Token> tokens = source::tokenize(text);
    for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
        if (!tokens[at + 1].is("(") ||
            !(tokens[at].text.starts_with("cudaMalloc") || tokens[at].is_any({"cudaHostAlloc", "cudaHostRegister"})))
            continue;
        source::Tokens pointer = source::until(source::Tokens(tokens).subspan(at + 2), {","});
        if (const auto sign = std::ranges::find(pointer, "&", &source::Token::text); sign != pointer.end())
            pointer = source::until(pointer.subspan(sign - pointer.begin() + 1), {});
        if (pointer.size() > 2 && pointer.front().is("(") && pointer.back().is(")"))
            pointer = pointer.subspan(1, pointer.size() - 2);
        // The return address does not tell two on one line apart.
        if (!names.emplace(tokens[at].line, source::spell(pointer)).second) names[tokens[at].line].clear();
    }
    return names;
}

bool frees(Release release, Memory memory) {
    switch (release) {
    case Release::Device: return memory == Memory::Device || memory == Memory::Managed;
    case Release::Pinned: return memory == Memory::Pinned;
    case Release::Registered: return memory == Memory::Registered;
    default: return false;
    }
}

}  // namespace

Allocating::Allocating(Runtime& runtime, const ptx::Module& module)
    : runtime_(runtime), names_(allocated_names(runtime.transcript.source.text)) {
    for (const ptx::Variable& variable : module.variables)
        first_values_[compile::full_name(variable.name)] = variable.initial;
}

Answer Allocating::name_variable(const Values& values) {
    const std::string symbol = runtime_.process.read_text(values[1], values[2]);
    const Word bytes = values[3];
    if (bytes == 0 || bytes > runtime_.device.info().memory_bytes) return {cudaErrorMemoryAllocation};
    const bool is_managed = values[4] != 0;
    const Word address = runtime_.memory.place_for(bytes);
    Bytes first = first_values_[compile::full_name(symbol)];
    Allocation variable({is_managed ? Memory::Managed : Memory::Variable, compile::variable_name(symbol)}, address,
                        bytes, is_managed ? address : 0, first);
    variable.variable = compile::full_name(symbol);
    if (is_managed && !(runtime_.process.map(address, bytes) && runtime_.process.write_run(address, first)))
        return {cudaErrorMemoryAllocation};
    runtime_.memory.add(std::move(variable));
    variables_[is_managed ? address : values[0]] = address;
    return {cudaSuccess, {address}};
}

Answer Allocating::find_variable(const Values& values) {
    if (const auto found = variables_.find(values[0]); found != variables_.end())
        return {cudaSuccess, {found->second, runtime_.memory.find(found->second)->bytes}};
    return values[1] != 0 ? runtime_.refuse({Step::Copy}, {Mistake::NotAVariable}, cudaErrorInvalidSymbol)
                          : Answer{cudaErrorInvalidSymbol};
}

Allocation& Allocating::add(Memory memory, Word bytes, Word host_address) {
    const SourceLine& where = runtime_.where;
    const Operand operand{memory, where.file == runtime_.transcript.source.name ? names_[where.line] : "", where.line};
    const Word address = runtime_.memory.place_for(bytes);
    const bool is_mapped = memory == Memory::Managed || memory == Memory::Pinned;
    if (is_mapped && !runtime_.process.map(address, bytes)) throw std::bad_alloc();
    Allocation allocation(operand, address, bytes, is_mapped ? address : host_address);
    allocation.where = where;
    allocation.step = runtime_.list({Step::Allocate, {}, operand, {}, bytes});
    return runtime_.memory.add(std::move(allocation));
}

Answer Allocating::allocate(const Values& values) {
    const auto memory = static_cast<Memory>(values[0]);
    const Word row_bytes = values[1];
    const Word rows = values[2];
    if (row_bytes == 0 || rows == 0) return {};
    const Word capacity = runtime_.device.info().memory_bytes;
    const Word pitch = values[3] != 0 && row_bytes <= capacity ? round_up(row_bytes, pitch_multiple) : row_bytes;
    if (pitch > (capacity - std::min(capacity, runtime_.memory.used_bytes())) / rows) {
        runtime_.list({Step::Allocate, {}, {memory, names_[runtime_.where.line]}, {}, pitch * rows, true});
        return {cudaErrorMemoryAllocation};
    }
    Allocation& allocation = add(memory, pitch * rows, 0);
    if (values[3] != 0 && pitch <= UINT32_MAX) {
        allocation.pitch = static_cast<std::uint32_t>(pitch);
        allocation.used = static_cast<std::uint32_t>(row_bytes);
    }
    return {cudaSuccess, {allocation.address, pitch}};
}

Answer Allocating::register_host(const Values& values) {
    if (values[0] == 0 || values[1] == 0 || values[1] > runtime_.device.info().memory_bytes ||
        protocol::is_cuda_address(values[0]))
        return {cudaErrorInvalidValue};
    if (runtime_.memory.find(values[0]) != nullptr) return {cudaErrorHostMemoryAlreadyRegistered};
    add(Memory::Registered, values[1], values[0]);
    return {};
}

void Allocating::release(Allocation& allocation) {
    if (allocation.on_host == allocation.address) runtime_.process.unmap(allocation.address, allocation.bytes);
    runtime_.memory.remove(allocation, runtime_.where.line);
}

Answer Allocating::free(const Values& values) {
    const auto used = static_cast<Release>(values[0]);
    const Word address = values[1];
    if (address == 0) return {};
    Allocation* allocation = runtime_.memory.find(address);
    const int status = used == Release::Heap         ? cudaSuccess
                       : used == Release::Registered ? cudaErrorHostMemoryNotRegistered
                                                     : cudaErrorInvalidValue;
    const auto refuse = [&](HostFinding finding) {
        const Step step{Step::Free, {}, finding.operand};
        return runtime_.refuse(step, std::move(finding), status);
    };
    if (const AddressSpace::Freed* freed = allocation == nullptr ? runtime_.memory.find_freed(address) : nullptr)
        return refuse({.mistake = Mistake::FreedTwice, .operand = freed->operand, .other_line = freed->line});
    if (allocation == nullptr) return refuse({Mistake::FreeOfOtherKind, {}, values[0]});
    if (!allocation->variable.empty())
        return refuse({Mistake::FreeOfOtherKind, {Memory::Variable, allocation->operand.name}, values[0]});
    if (!frees(used, allocation->operand.memory))
        return refuse({Mistake::FreeOfOtherKind, allocation->operand, values[0]});
    if (const Word offset = offset_in(*allocation, address); offset != 0)
        return refuse({Mistake::FreeInside, allocation->operand, offset});
    // The driver lets all work end before it takes memory back.
    runtime_.wait(protocol::Handle::Device, 0);
    runtime_.list({Step::Free, {}, allocation->operand, {}, allocation->bytes});
    release(*allocation);
    return {};
}

Answer Allocating::locate(const Values& values) {
    const Allocation* allocation = runtime_.memory.find(values[0]);
    if (allocation == nullptr) return {};
    return {cudaSuccess,
            {static_cast<Word>(allocation->operand.memory), allocation->address + offset_in(*allocation, values[0])}};
}

void Allocating::reset() {
    std::vector<Allocation*> all;
    for (auto& [address, allocation] : runtime_.memory.all()) all.push_back(&allocation);
    for (Allocation* allocation : all) {
        if (allocation->variable.empty()) {
            release(*allocation);
        } else if (allocation->is_changed()) {
            Bytes first = first_values_[allocation->variable];
            first.resize(allocation->bytes);
            allocation->write(runtime_.process, {0, first.size()}, first);
        }
    }
}

void Allocating::report_leaks() {
    for (const auto& [address, allocation] : runtime_.memory.all())
        if (allocation.variable.empty() && allocation.operand.memory != Memory::Registered)
            runtime_.transcript.add({.mistake = Mistake::Leak,
                                     .operand = allocation.operand,
                                     .amount = allocation.bytes,
                                     .where = allocation.where,
                                     .step = allocation.step});
}

}  // namespace gridlens::record
