#include "gpu/record/allocating.h"

#include <driver_types.h>

#include <algorithm>

#include "gpu/compile/names.h"
#include "gpu/model/free_memory.h"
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
    // All get their places first, because one's first value can be another's address. Texts share one allocation.
    std::map<const ptx::Variable*, Word> addresses;
    std::map<const ptx::Variable*, Word> text_offsets;
    Bytes texts;
    for (const ptx::Variable& variable : module.variables) {
        if (ptx::is_literal(variable)) {
            text_offsets[&variable] = texts.size();
            texts.insert(texts.end(), variable.initial.begin(), variable.initial.end());
            texts.resize(text_offsets[&variable] + variable.bytes);
        } else if (variable.space != ptx::Space::Shared && variable.bytes != 0 &&
                   variable.bytes <= runtime.device.info().memory_bytes) {
            addresses[&variable] = runtime_.memory.place_for(variable.bytes);
        }
    }
    const Word texts_address = texts.empty() ? 0 : runtime_.memory.add_variable("$texts", "texts", texts).address;
    for (const auto& [variable, offset] : text_offsets) addresses[variable] = texts_address + offset;
    for (const ptx::Variable& variable : module.variables) {
        if (ptx::is_literal(variable) || !addresses.contains(&variable)) continue;
        const std::string name = compile::full_name(variable.name);
        const Bytes& first = first_values_[name] =
            module.initial_bytes(variable, [&](const ptx::Variable& target) { return addresses[&target]; });
        Allocation allocation({Memory::Variable, compile::variable_name(variable.name)}, addresses[&variable],
                              variable.bytes, 0, first);
        allocation.variable = name;
        // A kernel's own first value holds addresses that are good only within one launch.
        if (!variable.relocations.empty()) allocation.write(runtime_.process, {0, first.size()}, first);
        runtime_.memory.add(std::move(allocation));
    }
}

Answer Allocating::name_variable(const Values& values) {
    const std::string symbol = runtime_.process.read_text(values[1], values[2]);
    const std::string name = compile::full_name(symbol);
    const Word bytes = values[3];
    if (bytes == 0 || bytes > runtime_.device.info().memory_bytes) return {cudaErrorMemoryAllocation};
    // The optimiser drops one that no kernel uses.
    Allocation* variable = runtime_.memory.find_variable(name);
    if (variable == nullptr)
        variable = &runtime_.memory.add_variable(name, compile::variable_name(symbol), checked_bytes(bytes));
    const Word address = variable->address;
    const bool is_managed = values[4] != 0;
    if (is_managed && !variable->move_to_host(runtime_.process)) return {cudaErrorMemoryAllocation};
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
    runtime_.pending.forget(allocation.address);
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
    // The driver lets all work end before it takes memory back, unless the free is queued too.
    if (values[2] == 0) runtime_.wait(protocol::Handle::Device, 0);
    const std::size_t step = runtime_.list({Step::Free, {}, allocation->operand, {}, allocation->bytes});
    // Memory that is given back may be written by its next owner at once.
    if (values[2] != 0 && runtime_.streams.has(protocol::Handle::Stream, values[3]))
        runtime_.queue({values[3], step}, {{allocation->address, {{0, allocation->bytes}}, true}});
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
