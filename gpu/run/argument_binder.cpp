#include "gpu/run/argument_binder.h"

#include <algorithm>
#include <numeric>

#include "gpu/lower/compiled_kernel.h"
#include "gpu/model/host_storage.h"
#include "gpu/run/long_conversion.h"
#include "gpu/run/size_names.h"
#include "gpu/run/texture_binding.h"
#include "gpu/trace/engine.h"
#include "gpu/trace/heap.h"

namespace gridlens {
namespace {

constexpr std::uint64_t max_buffer_bytes = std::uint64_t{1} << 32;
constexpr std::size_t kept_bytes = std::size_t{128} << 20;
constexpr std::size_t kept_buffers = 24;

void require_within_limits(const Parameter& parameter, const BufferSpec& spec) {
    const std::uint64_t most = std::min(max_buffer_elements, max_buffer_bytes / parameter.type.bytes);
    if (spec.shape.count() > most) throw Error(ErrorKind::TooManyElements, {parameter.name, std::to_string(most)});
}

/// Marks the end of each row as padding, where a pitch argument says that rows are longer than the width.
void find_padding(Buffer& buffer, const Scenario& scenario, const Signature& signature) {
    const std::optional<std::uint32_t> width = scenario.size_argument(scenario.sizes[0]);
    const std::optional<std::uint32_t> height = scenario.size_argument(scenario.sizes[1]);
    if (!width || !height || buffer.pitch != 0) return;
    for (const Parameter& parameter : signature) {
        const std::uint32_t pitch =
            role_of(parameter) == ParameterRole::Pitch ? scenario.size_argument(parameter.name).value_or(0) : 0;
        for (const std::uint32_t row : {pitch, pitch / buffer.type.bytes}) {
            const std::uint64_t used = std::uint64_t{*width} * std::max(buffer.channels, 1U);
            if (used >= row ||
                (buffer.shape.rank() > 1 ? buffer.shape.x != row : buffer.shape.x != std::uint64_t{row} * *height))
                continue;
            buffer.pitch = row;
            buffer.used = static_cast<std::uint32_t>(used);
        }
    }
}

/// A struct of arrays that is too large for one element has its first array's type, which may not suit the others.
void fill_members(Bytes& data, const Parameter& pointer, Fill fill, FillSettings settings,
                  const std::stop_token& stop) {
    if (pointer.type.bytes == data.size() || pointer.struct_bytes() != data.size() || fill >= Fill::Picture) return;
    for (const StructMember& member : pointer.members) {
        ++settings.seed;
        std::ranges::copy(fill_buffer(pointer.name, {member.shape, fill}, member.type, settings, stop),
                          &data[member.offset]);
    }
}

/// How many elements an index into the buffer can choose from. In one struct of arrays, that is its shortest array.
std::uint64_t index_range(const std::string& name, const BufferSpec& spec, const Signature& signature) {
    const auto pointer = std::ranges::find(signature, name, &Parameter::name);
    if (pointer == signature.end() || pointer->struct_bytes() != spec.shape.count() * pointer->type.bytes)
        return spec.shape.count();
    std::uint64_t shortest = pointer->struct_bytes();
    for (const StructMember& member : pointer->members)
        if (member.shape.count() > 1) shortest = std::min(shortest, member.shape.count());
    return shortest;
}

void bind_pointers(Arguments& arguments, const RecordedLaunch* recorded_launch, const Signature& signature) {
    std::vector<Buffer>& buffers = arguments.buffers;
    for (const Parameter& parameter : signature) {
        if (!parameter.is_pointer) continue;
        PointerTarget target{parameter.name};
        if (recorded_launch != nullptr && recorded_launch->pointers.contains(parameter.name)) {
            // If the user has given this pointer a buffer of its own, it no longer points into another parameter's
            // buffer.
            const PointerTarget& recorded = recorded_launch->pointers.at(parameter.name);
            if (recorded.buffer == parameter.name || std::ranges::count(buffers, parameter.name, &Buffer::name) == 0)
                target = recorded;
        }
        const auto buffer = std::ranges::find(buffers, target.buffer, &Buffer::name);
        if (buffer == buffers.end()) continue;
        buffer->is_const = buffer->is_const && parameter.is_const;
        arguments.pointers.push_back(
            {parameter.place, parameter.offset, static_cast<std::size_t>(buffer - buffers.begin()), target.offset});
    }
}

void bind_variables(Arguments& arguments, const Scenario& scenario, const CompiledKernel& kernel,
                    FillSettings settings) {
    for (const KernelVariable& variable : settable_variables(kernel)) {
        ++settings.seed;
        const auto given = scenario.variables.find(variable.name);
        if (given == scenario.variables.end()) continue;
        BufferSpec spec = given->second;
        const auto room = static_cast<std::uint32_t>(variable.bytes / variable.type.bytes);
        if (spec.fill != Fill::Array && !spec.picture) spec.shape = {room};
        if (spec.fill == Fill::Picture && !spec.picture) throw Error(ErrorKind::BadFill, {fill_name(spec.fill)});
        if (spec.shape.count() > room)
            throw Error(ErrorKind::TooManyValues,
                        {variable.name, std::to_string(spec.shape.count()), std::to_string(room)});
        Bytes data = variable.initial;
        data.resize(variable.bytes);
        std::ranges::copy(fill_buffer(variable.name, spec, variable.type, settings), data.begin());
        arguments.variables[variable.full_name] = storage_of(std::move(data));
    }
}

}  // namespace

std::vector<KernelVariable> settable_variables(const CompiledKernel& kernel) {
    const std::shared_ptr<const Kernel> debug_build = kernel.debug_build_if_any();
    std::vector<KernelVariable> variables = (debug_build ? debug_build : kernel.optimised)->globals;
    // The optimiser builds the values of a `const` array into the code, so they cannot be changed.
    std::erase_if(variables, [&](const KernelVariable& each) {
        return each.name.starts_with("__") || each.name.starts_with('"') || each.type.fields.empty() ||
               std::ranges::count(kernel.optimised->globals, each.full_name, &KernelVariable::full_name) == 0;
    });
    return variables;
}

DataType unknown_type(std::size_t allocation_bytes) {
    if (allocation_bytes % 4 == 0) return {"unsigned int", 4, {{NumberKind::Unsigned, 4}}};
    return {"unsigned char", 1, {{}}};
}

DataType type_in(const Parameter& pointer, std::size_t allocation_bytes) {
    return allocation_bytes < pointer.type.bytes ? unknown_type(allocation_bytes) : pointer.type;
}

std::string scalar_text(const Parameter& parameter, const Bytes& whole) {
    std::string text;
    for (const Field& field : parameter.type.fields)
        text += (text.empty() ? "" : ", ") + format_number(field, whole.data() + parameter.offset);
    return text;
}

Bytes scalar_bytes(const Parameter& parameter, const std::string& text) {
    const DataType& type = parameter.type;
    if (type.fields.empty()) throw Error(ErrorKind::UnsupportedParameter, {parameter.name, type.name});
    const std::vector<std::string> numbers = split_list(text);
    Bytes bytes(type.bytes);
    for (std::size_t index = 0; index < type.fields.size(); ++index) {
        const bool fits = numbers.size() == 1 || numbers.size() == type.fields.size();
        const std::optional<Bytes> number =
            fits ? parse_number(type.fields[index], numbers[index % numbers.size()]) : std::nullopt;
        if (!number) throw Error(ErrorKind::BadScalar, {text, parameter.name, type.name});
        std::ranges::copy(*number, bytes.begin() + type.fields[index].offset);
    }
    return bytes;
}

void cut_into_accessed_pieces(Arguments& arguments, const Kernel& kernel) {
    for (const KernelVariable& variable : kernel.globals) {
        if (variable.address == 0 || std::ranges::count(arguments.buffers, variable.address, &Buffer::address) != 0)
            continue;
        const auto given = arguments.variables.find(variable.full_name);
        Bytes data = given != arguments.variables.end() ? given->second->to_vector() : variable.initial;
        data.resize(variable.bytes);
        arguments.buffers.push_back({.name = variable.name,
                                     .type = variable.type,
                                     .shape = {},
                                     .data = storage_of(std::move(data)),
                                     .address = variable.address,
                                     .is_indirect = true});
    }
    const std::uint32_t smallest = kernel.smallest_global_access();
    for (Buffer& buffer : arguments.buffers) {
        const std::uint64_t bytes = buffer.data->size();
        std::uint32_t piece = std::gcd(smallest, buffer.type.bytes);
        while (bytes / piece > max_buffer_elements) piece *= 2;
        buffer.type = {"", piece, {}};
        buffer.shape = {static_cast<std::uint32_t>(bytes / piece)};
        buffer.pitch = 0;
    }
}

std::vector<std::string> split_list(const std::string& text) {
    std::vector<std::string> items(1);
    for (const char c : text) {
        if (c == ',') items.emplace_back();
        if (c != ',' && c != '{' && c != '}' && (c != ' ' || !items.back().empty())) items.back() += c;
    }
    for (std::string& item : items) item.erase(item.find_last_not_of(' ') + 1);
    return items;
}

void ArgumentBinder::require_room(const Scenario& scenario, const Signature& signature, bool is_traced_on_host) const {
    MemoryNeed need;
    for (const Parameter& parameter : signature) {
        if (!parameter.is_pointer || !scenario.buffers.contains(parameter.name)) continue;
        const BufferSpec& spec = scenario.buffers.at(parameter.name);
        require_within_limits(parameter, spec);
        const std::uint64_t data = spec.shape.count() * parameter.type.bytes;
        if (spec.fill != Fill::Recorded && std::ranges::count(filled_, spec, &Filled::spec) == 0) need += {data, data};
        if (is_traced_on_host) need += memory_for_trace(spec.shape.count(), parameter.type.bytes, parameter.is_const);
    }
    if (scenario.launch.threads() > max_launch_threads && !find_broken_limit(scenario.launch, {}))
        throw Error(ErrorKind::TooManyThreads, {std::to_string(max_launch_threads)});
    // Small launches are checked when they are traced, which is soon enough.
    if (need.reserved > kept_bytes) require_memory(need);
}

Arguments ArgumentBinder::bind(const Scenario& scenario, const CompiledKernel& kernel, const std::stop_token& stop) {
    if (const std::optional<Scenario> converted = with_longs_converted(scenario, kernel))
        return bind(*converted, kernel, stop);
    FillSettings settings{.seed = scenario.seed, .varies_pictures = scenario.seed != 0};
    for (const auto& [name, spec] : scenario.buffers)
        settings.integer_bound = static_cast<std::uint32_t>(
            std::min<std::uint64_t>(settings.integer_bound, index_range(name, spec, kernel.signature)));

    Arguments arguments;
    const RecordedLaunch* recorded_launch = scenario.recorded ? &*scenario.recorded : nullptr;
    for (const std::size_t bytes : kernel.parameter_bytes) {
        const std::size_t place = arguments.parameters.size();
        arguments.parameters.push_back(recorded_launch != nullptr && place < recorded_launch->parameters.size()
                                           ? recorded_launch->parameters[place]
                                           : Bytes());
        arguments.parameters.back().resize(bytes);
    }
    for (Parameter parameter : kernel.signature) {
        ++settings.seed;
        if (recorded_launch != nullptr && recorded_launch->pointers.contains(parameter.name))
            parameter.type =
                texel_type_in(*recorded_launch, parameter, recorded_launch->pointers.at(parameter.name).offset);
        // A kernel that subtracts 'a' from its bytes expects text.
        settings.makes_letters = parameter.is_pointer && parameter.type.bytes == 1 &&
                                 scenario.guesses.arguments.contains(parameter.name) && scenario.source.mentions("'a'");
        Bytes& whole = arguments.parameters.at(parameter.place);
        if (parameter.offset + (parameter.is_pointer ? 8 : parameter.type.bytes) > whole.size())
            throw Error(ErrorKind::UnsupportedParameter, {parameter.name, parameter.type.name});
        if (!parameter.is_pointer) {
            const std::string& text = scenario.scalars.at(parameter.name);
            if (recorded_launch == nullptr || text != scalar_text(parameter, whole))
                std::ranges::copy(scalar_bytes(parameter, text), whole.begin() + parameter.offset);
        } else if (recorded_launch == nullptr || scenario.buffers.contains(parameter.name)) {
            arguments.buffers.push_back(make_buffer(parameter, scenario.buffers.at(parameter.name), settings, stop));
            find_padding(arguments.buffers.back(), scenario, kernel.signature);
        }
    }
    if (recorded_launch != nullptr) {
        arguments.variables = recorded_launch->variables;
        for (const auto& [name, spec] : scenario.buffers) {
            if (std::ranges::count(arguments.buffers, name, &Buffer::name) != 0) continue;
            const std::size_t bytes = spec.snapshot.data ? spec.snapshot.data->size() : 1;
            arguments.buffers.push_back(make_buffer({name, unknown_type(bytes)}, spec, settings, stop));
            arguments.buffers.back().is_indirect = true;
        }
    }
    bind_variables(arguments, scenario, kernel, settings);
    bind_pointers(arguments, recorded_launch, kernel.signature);
    bind_textures(arguments, scenario, kernel.signature);
    if (kernel.uses_heap() && std::ranges::count(arguments.buffers, heap_buffer, &Buffer::name) == 0)
        arguments.buffers.push_back(empty_heap());
    // Trim the cache, which has the newest data first. Trial runs and edits often return to recent data, so some is
    // kept beyond this launch's own.
    std::size_t total = 0;
    for (std::size_t index = arguments.buffers.size(); index < filled_.size(); ++index) {
        total += filled_[index].data->size();
        if (total > kept_bytes || index >= arguments.buffers.size() + kept_buffers) filled_.resize(index);
    }
    return arguments;
}

Buffer ArgumentBinder::make_buffer(const Parameter& parameter, const BufferSpec& spec, FillSettings settings,
                                   const std::stop_token& stop) {
    Buffer buffer{parameter.name,
                  parameter.type,
                  spec.shape,
                  parameter.is_const,
                  {},
                  parameter.type.bytes == 1 ? spec.channels : 0};
    const Snapshot& snapshot = spec.snapshot;
    if (spec.fill == Fill::Recorded) {
        const DataType type = type_in(parameter, snapshot.data->size());
        if (spec.shape.count() == snapshot.data->size() / type.bytes && spec.shape.count() <= max_buffer_elements) {
            buffer.type = type;
            buffer.data = snapshot.data;
            buffer.address = snapshot.address;
            buffer.written = snapshot.written;
            buffer.pitch = snapshot.pitch % type.bytes == 0 ? snapshot.pitch / type.bytes : 0;
            buffer.used = snapshot.used / type.bytes;
        }
    }
    if (!buffer.data) buffer.data = fill(parameter, spec, settings, stop);
    return buffer;
}

StoragePtr ArgumentBinder::fill(const Parameter& parameter, const BufferSpec& spec, FillSettings settings,
                                const std::stop_token& stop) {
    const auto known = std::ranges::find_if(filled_, [&](const Filled& each) {
        return each.spec == spec && each.type == parameter.type && each.settings == settings;
    });
    if (known != filled_.end()) {
        std::rotate(filled_.begin(), known, known + 1);
        return filled_.front().data;
    }
    require_within_limits(parameter, spec);
    BufferSpec complete = spec;
    if (spec.fill == Fill::Picture && !spec.picture) {
        // A one-dimensional buffer gets the pixels of a picture of the default size, row after row.
        const Dim3 size = spec.shape.rank() == 1
                              ? default_picture_size
                              : Dim3{std::max(spec.shape.x / std::max(spec.channels, 1U), 1U), spec.shape.y};
        if (!drawn_ || Dim3{drawn_->width, drawn_->height} != size)
            drawn_ = std::make_shared<Picture>(make_picture_(size.x, size.y, stop));
        complete.picture = drawn_;
    }
    Bytes data = fill_buffer(parameter.name, complete, parameter.type, settings, stop);
    fill_members(data, parameter, spec.fill, settings, stop);
    return filled_.insert(filled_.begin(), {spec, parameter.type, settings, storage_of(std::move(data))})->data;
}

}  // namespace gridlens
