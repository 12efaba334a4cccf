#include "gpu/run/binder.h"

#include <algorithm>
#include <numeric>

#include "gpu/compile/compiled_kernel.h"
#include "gpu/run/size_names.h"
#include "gpu/trace/engine.h"

namespace gridlens {
namespace {

constexpr std::uint64_t max_buffer_bytes = std::uint64_t{1} << 32;
constexpr std::size_t kept_bytes = std::size_t{128} << 20;
constexpr std::size_t kept_buffers = 24;

void require_within_limits(const Parameter& parameter, const BufferSpec& spec) {
    const std::uint64_t most = std::min(max_buffer_elements, max_buffer_bytes / parameter.type.bytes);
    if (spec.shape.count() > most) throw Error(Problem::TooManyElements, {parameter.name, std::to_string(most)});
}

/// Marks the end of each row as padding, where a pitch argument says that rows are longer than the width.
void find_padding(Buffer& buffer, const Scenario& scenario, const Signature& signature) {
    const std::optional<std::uint32_t> width = scenario.size_argument(scenario.sizes[0]);
    const std::optional<std::uint32_t> height = scenario.size_argument(scenario.sizes[1]);
    if (!width || !height || buffer.pitch != 0) return;
    for (const Parameter& parameter : signature) {
        const std::uint32_t pitch =
            role_of(parameter) == Role::Pitch ? scenario.size_argument(parameter.name).value_or(0) : 0;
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

void bind_pointers(Arguments& arguments, const RecordedCall* call, const Signature& signature) {
    std::vector<Buffer>& buffers = arguments.buffers;
    for (const Parameter& parameter : signature) {
        if (!parameter.is_pointer) continue;
        PointerTarget target{parameter.name};
        if (call != nullptr && call->pointers.contains(parameter.name)) {
            // One that has been given a buffer of its own no longer shares another's.
            const PointerTarget& recorded = call->pointers.at(parameter.name);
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

}  // namespace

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
    if (type.fields.empty()) throw Error(Problem::UnsupportedParameter, {parameter.name, type.name});
    const std::vector<std::string> numbers = split_list(text);
    Bytes bytes(type.bytes);
    for (std::size_t index = 0; index < type.fields.size(); ++index) {
        const bool fits = numbers.size() == 1 || numbers.size() == type.fields.size();
        const std::optional<Bytes> number =
            fits ? parse_number(type.fields[index], numbers[index % numbers.size()]) : std::nullopt;
        if (!number) throw Error(Problem::BadScalar, {text, parameter.name, type.name});
        std::ranges::copy(*number, bytes.begin() + type.fields[index].offset);
    }
    return bytes;
}

void cut_into_accessed_pieces(Arguments& arguments, const Kernel& kernel) {
    for (const KernelVariable& variable : kernel.globals) {
        if (variable.address == 0 || std::ranges::count(arguments.buffers, variable.address, &Buffer::address) != 0)
            continue;
        const auto given = arguments.variables.find(variable.full_name);
        const auto data =
            std::make_shared<Bytes>(given != arguments.variables.end() ? *given->second : variable.initial);
        data->resize(variable.bytes);
        arguments.buffers.push_back({.name = variable.name,
                                     .type = variable.type,
                                     .shape = {},
                                     .data = data,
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

void Binder::require_room(const Scenario& scenario, const Signature& signature, bool is_traced_on_host) const {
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
        throw Error(Problem::TooManyThreads, {std::to_string(max_launch_threads)});
    // Small launches are checked when they are traced, which is soon enough.
    if (need.reserved > kept_bytes) require_memory(need);
}

Arguments Binder::bind(const Scenario& scenario, const CompiledKernel& kernel, const std::stop_token& stop) {
    FillSettings settings{.seed = scenario.seed, .varies_pictures = scenario.seed != 0};
    for (const auto& [name, spec] : scenario.buffers)
        settings.integer_bound =
            static_cast<std::uint32_t>(std::min<std::uint64_t>(settings.integer_bound, spec.shape.count()));

    Arguments arguments;
    const RecordedCall* call = scenario.recorded ? &*scenario.recorded : nullptr;
    for (const std::size_t bytes : kernel.parameter_bytes) {
        const std::size_t place = arguments.parameters.size();
        arguments.parameters.push_back(call != nullptr && place < call->parameters.size() ? call->parameters[place]
                                                                                          : Bytes());
        arguments.parameters.back().resize(bytes);
    }
    for (const Parameter& parameter : kernel.signature) {
        ++settings.seed;
        Bytes& whole = arguments.parameters.at(parameter.place);
        if (parameter.offset + (parameter.is_pointer ? 8 : parameter.type.bytes) > whole.size())
            throw Error(Problem::UnsupportedParameter, {parameter.name, parameter.type.name});
        if (!parameter.is_pointer) {
            const std::string& text = scenario.scalars.at(parameter.name);
            if (call == nullptr || text != scalar_text(parameter, whole))
                std::ranges::copy(scalar_bytes(parameter, text), whole.begin() + parameter.offset);
        } else if (call == nullptr || scenario.buffers.contains(parameter.name)) {
            arguments.buffers.push_back(make_buffer(parameter, scenario.buffers.at(parameter.name), settings, stop));
            find_padding(arguments.buffers.back(), scenario, kernel.signature);
        }
    }
    if (call != nullptr) {
        arguments.variables = call->variables;
        for (const auto& [name, spec] : scenario.buffers) {
            if (std::ranges::count(arguments.buffers, name, &Buffer::name) != 0) continue;
            const std::size_t bytes = spec.snapshot.data ? spec.snapshot.data->size() : 1;
            arguments.buffers.push_back(make_buffer({name, unknown_type(bytes)}, spec, settings, stop));
            arguments.buffers.back().is_indirect = true;
        }
    }
    bind_pointers(arguments, call, kernel.signature);
    // The newest are first. Trials and edits come back to recent data, so some more is kept than this launch's.
    std::size_t total = 0;
    for (std::size_t index = arguments.buffers.size(); index < filled_.size(); ++index) {
        total += filled_[index].data->size();
        if (total > kept_bytes || index >= arguments.buffers.size() + kept_buffers) filled_.resize(index);
    }
    return arguments;
}

Buffer Binder::make_buffer(const Parameter& parameter, const BufferSpec& spec, FillSettings settings,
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

std::shared_ptr<const Bytes> Binder::fill(const Parameter& parameter, const BufferSpec& spec, FillSettings settings,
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
        // A flat buffer gets the usual picture's pixels, row after row.
        const Dim3 size = spec.shape.rank() == 1
                              ? default_picture_size
                              : Dim3{std::max(spec.shape.x / std::max(spec.channels, 1U), 1U), spec.shape.y};
        if (!drawn_ || Dim3{drawn_->width, drawn_->height} != size)
            drawn_ = std::make_shared<Picture>(make_picture_(size.x, size.y, stop));
        complete.picture = drawn_;
    }
    auto data = std::make_shared<const Bytes>(fill_buffer(parameter.name, complete, parameter.type, settings, stop));
    filled_.insert(filled_.begin(), {spec, parameter.type, settings, data});
    return data;
}

}  // namespace gridlens
