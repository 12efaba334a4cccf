#include "gpu/record/capture.h"

#include <algorithm>
#include <cstring>

#include "gpu/run/binder.h"

namespace gridlens::record {

Capture::Capture(Runtime& runtime, const CompiledKernel& kernel, const Launch& launch, std::vector<Bytes> parameters)
    : runtime_(runtime),
      kernel_(kernel),
      call_(scenario_.recorded.emplace(RecordedCall{std::move(parameters), {}, {}})) {
    scenario_.launch = launch;
    scenario_.grid_fits = false;
    std::vector<Bytes> rest = call_.parameters;
    for (const Parameter& parameter : kernel.signature) {
        if (parameter.offset + (parameter.is_pointer ? sizeof(Word) : parameter.type.bytes) >
            rest.at(parameter.place).size())
            throw Error(Problem::UnsupportedParameter, {parameter.name, parameter.type.name});
        if (!parameter.is_pointer) {
            scenario_.scalars[parameter.name] = scalar_text(parameter, rest[parameter.place]);
            continue;
        }
        add_pointer(parameter);
        std::fill_n(rest[parameter.place].begin() + parameter.offset, sizeof(Word), std::byte{});
    }
    for (const Bytes& parameter : rest) follow(parameter);
    add_variables();
    while (!unsearched_.empty()) {
        const std::shared_ptr<const Bytes> data = std::move(unsearched_.back());
        unsearched_.pop_back();
        follow(*data);
    }
}

void Capture::add_pointer(const Parameter& parameter) {
    Word address = 0;
    std::memcpy(&address, &call_.parameters[parameter.place][parameter.offset], sizeof address);
    Allocation* allocation = runtime_.memory.find_near(address);
    if (allocation == nullptr) {
        if (address != 0) stray_pointers_[parameter.name] = address;
        return;
    }
    if (!names_.contains(allocation)) add_buffer(parameter.name, *allocation, type_in(parameter, allocation->bytes));
    call_.pointers[parameter.name] = {names_.at(allocation), offset_in(*allocation, address)};
}

void Capture::add_buffer(const std::string& name, Allocation& allocation, const DataType& type) {
    if (allocation.bytes / type.bytes > max_buffer_elements)
        throw Error(Problem::TooManyElements, {name, std::to_string(max_buffer_elements)});
    if (names_.size() == rules::max_regions)
        throw Error(Problem::TooManyVariables, {std::to_string(rules::max_regions - Kernel::first_global_region)});
    names_[&allocation] = name;
    BufferSpec& spec = scenario_.buffers[name];
    spec = {{static_cast<std::uint32_t>(allocation.bytes / type.bytes)}, Fill::Recorded};
    spec.snapshot = allocation.snapshot(runtime_.process);
    unsearched_.push_back(spec.snapshot.data);
}

void Capture::add_variables() {
    for (const auto& built : {kernel_.optimised, kernel_.as_written_if_any()}) {
        if (!built) continue;
        for (const KernelVariable& variable : built->globals) {
            Allocation* allocation = runtime_.memory.find_variable(variable.full_name);
            // Texts, and what only the `-G` build has, get their places when a kernel first needs them.
            if (allocation == nullptr) {
                Bytes first = variable.initial;
                first.resize(variable.bytes);
                allocation = &runtime_.memory.add_variable(variable.full_name, variable.name, std::move(first));
            }
            call_.variable_addresses[variable.full_name] = allocation->address;
            // The kernel as compiled would have the variable and its pointer's buffer apart.
            call_.holds_addresses |= names_.contains(allocation);
            if (!allocation->is_changed() || call_.variables.contains(variable.full_name)) continue;
            unsearched_.push_back(call_.variables[variable.full_name] = allocation->snapshot(runtime_.process).data);
        }
    }
}

void Capture::follow(std::span<const std::byte> bytes) {
    for (std::size_t at = 0; at + sizeof(Word) <= bytes.size(); at += sizeof(Word)) {
        Word address = 0;
        std::memcpy(&address, &bytes[at], sizeof address);
        Allocation* allocation = protocol::is_cuda_address(address) ? runtime_.memory.find(address) : nullptr;
        if (allocation == nullptr) continue;
        call_.holds_addresses = true;
        if (names_.contains(allocation)) continue;
        // The sign keeps it apart from the parameters' names.
        const std::string stem = '*' + (allocation->operand.name.empty() ? "memory" : allocation->operand.name);
        std::string name = stem;
        for (int count = 2; scenario_.buffers.contains(name); ++count) name = stem + '#' + std::to_string(count);
        add_buffer(name, *allocation, unknown_type(allocation->bytes));
    }
}

void Capture::write_back(const Trace& trace) {
    for (const auto& [allocation, name] : names_) {
        const BufferTrace& traced =
            *std::ranges::find(trace.buffers, name, [](const BufferTrace& each) { return each.buffer.name; });
        // No more than it must, since another thread of the host's may be using the rest.
        const ElementSpan& touched = traced.writes.touched;
        const Word size = traced.buffer.type.bytes;
        const bool wrote_partial_element = allocation->bytes % size != 0 && traced.writes.stray.count != 0;
        if (touched.count == 0 && !wrote_partial_element) continue;
        const Word end = wrote_partial_element ? allocation->bytes : (touched.last + 1) * size;
        allocation->take(runtime_.process, *traced.after, traced.written.get(),
                         {touched.first * size, end - touched.first * size});
    }
    for (const auto& [name, after] : trace.written_variables) {
        Allocation* variable = runtime_.memory.find_variable(name);
        variable->take(runtime_.process, *after, nullptr, {0, std::min<Word>(variable->bytes, after->size())});
    }
}

}  // namespace gridlens::record
