#include "gpu/analysis/unused_input.h"

#include <algorithm>
#include <set>
#include <unordered_map>
#include "gpu/expression/tokens.h"

namespace gridlens {
namespace {

/// Less than one in so many elements is no sign of a mistake.
constexpr std::uint64_t least_dropped_share = 20, least_unused_share = 8;
constexpr std::ptrdiff_t most_listed = 1 << 14;

bool branches_on_data(const replay::ExecutionLog& log) {
    return std::ranges::count(log.edges, replay::Edge::Condition, &replay::Edge::kind) != 0;
}

bool is_gathered_from(const replay::ExecutionLog& log, std::uint32_t region) {
    return std::ranges::any_of(log.events, [&](const replay::Event& event) {
        return event.kind == replay::Event::Load && has_address_from_data(log, event) &&
               log.place_of(event, std::countr_zero(event.lanes)).region == region;
    });
}

/// The nodes that went into arithmetic with another value from memory. A kernel that only picks among what it has
/// loaded, as a broadcast does, means to leave the rest.
replay::NodeSet worked_on(const replay::ExecutionLog& log) {
    replay::NodeSet combined(log);
    for (std::size_t index = 0; index < log.events.size(); ++index)
        if (const replay::Event& event = log.events[index];
            event.kind == replay::Event::Compute && event.edge_count > 1)
            combined[index] = event.lanes;
    walk_backwards(log, combined, replay::Edge::Data);
    return combined;
}

bool is_on_border(Dim3 shape, std::int64_t element) {
    const Index3 index = shape.unflatten(element);
    for (int axis = 0; axis < shape.rank() && shape.rank() > 1; ++axis)
        if (shape[axis] > 1 && (index[axis] == 0 || index[axis] + 1 == shape[axis])) return true;
    return false;
}

/// The owner map keeps only the lowest and the highest reader, so all blocks between those must have been logged.
bool has_all_readers(const replay::ExecutionLog& log, const Trace& trace, const Owners& readers) {
    const auto first = static_cast<std::uint32_t>(readers.lowest / trace.launch.block.count());
    const auto last = static_cast<std::uint32_t>(readers.highest / trace.launch.block.count());
    return std::ranges::upper_bound(log.blocks, last) - std::ranges::lower_bound(log.blocks, first) == last - first + 1;
}

/// The line of the last store that held one of these values, or else of the last arithmetic on one.
SourceLine last_holder(const replay::ExecutionLog& log, replay::NodeSet values) {
    walk_forwards(log, values);
    std::uint32_t site = 0;
    for (std::size_t index = log.events.size(); index-- > 0;) {
        const replay::Event& event = log.events[index];
        if (values[index] == 0) continue;
        if (event.kind == replay::Event::Store) return log.kernel->sites[event.site];
        if (site == 0) site = event.site;
    }
    return log.kernel->sites[site];
}

struct LoadedElement {
    replay::Node first_load = replay::no_node;
    bool is_used = false, is_worked_on = false;
};

/// An exclusive scan drops the last element of each section, and a kernel for triangular matrices one side of the
/// diagonal.
bool is_dropped_on_purpose(const std::vector<std::int64_t>& dropped, std::size_t loaded, Dim3 shape) {
    const auto are_all = [&](auto holds) { return std::ranges::all_of(dropped, holds); };
    const auto ends_section = [&](std::int64_t element) {
        return element % 4 == 3 || static_cast<std::uint64_t>(element) + 1 == shape.count();
    };
    if (3 * dropped.size() < loaded && are_all(ends_section)) return true;
    return shape.rank() > 1 &&
           (are_all([&](std::int64_t element) { return shape.unflatten(element).x >= shape.unflatten(element).y; }) ||
            are_all([&](std::int64_t element) { return shape.unflatten(element).x <= shape.unflatten(element).y; }));
}

std::optional<UnusedInput> find_dropped(const replay::ExecutionLog& log, const Trace& trace, const BufferTrace& traced,
                                        const std::unordered_map<std::int64_t, LoadedElement>& loaded) {
    std::vector<std::int64_t> suspects;
    // In a reduction, a dropped element may never have been added to anything.
    const auto count_used = [&](bool is_worked_on) {
        return std::ranges::count_if(
            loaded, [&](const auto& each) { return each.second.is_used && each.second.is_worked_on == is_worked_on; });
    };
    const bool is_reduced = count_used(true) > 8 * count_used(false);
    for (const auto& [element, use] : loaded)
        if (!use.is_used && (use.is_worked_on || is_reduced) && !is_on_border(traced.buffer.shape, element))
            suspects.push_back(element);
    const auto are_many = [&] {
        return suspects.size() > log.blocks.size() && suspects.size() * least_dropped_share >= loaded.size();
    };
    if (!are_many()) return std::nullopt;
    std::erase_if(suspects, [&](std::int64_t element) {
        const std::optional<Owners> readers = traced.reads.owners(element);
        return !readers || !has_all_readers(log, trace, *readers);
    });
    if (!are_many() || is_dropped_on_purpose(suspects, loaded.size(), traced.buffer.shape)) return std::nullopt;
    replay::NodeSet loads(log);
    for (const std::int64_t element : suspects) loads.add(loaded.at(element).first_load);
    std::ranges::sort(suspects);
    UnusedInput unused{traced.buffer.name, UnusedInput::Dropped, suspects.size(),
                       loaded.size(),      suspects.front(),     last_holder(log, loads)};
    unused.elements.assign(suspects.begin(), suspects.begin() + std::min(std::ssize(suspects), most_listed));
    return unused;
}

/// By buffer. These lists take long to make, so they stay empty if no load can have been dropped.
std::vector<std::unordered_map<std::int64_t, LoadedElement>> loaded_elements(const replay::ExecutionLog& log,
                                                                             const BoundLaunch& bound,
                                                                             const replay::NodeSet& used) {
    std::vector<std::unordered_map<std::int64_t, LoadedElement>> loaded(bound.arguments.buffers.size());
    bool is_all_used = true;
    for (std::uint32_t index = 0; index < log.events.size(); ++index)
        is_all_used &= (log.events[index].original_lanes & ~used[index]) == 0;
    if (is_all_used) return loaded;
    const replay::NodeSet combined = worked_on(log);
    for (std::uint32_t index = 0; index < log.events.size(); ++index) {
        emulator::for_each_lane(log.events[index].original_lanes, [&](std::uint32_t lane) {
            const std::optional<replay::TouchedElements> read = elements_of(log, bound, log.events[index], lane);
            const replay::Node node = replay::node_of(index, lane);
            for (std::int64_t element = read ? read->first : 0; read && element <= read->last; ++element) {
                LoadedElement& use = loaded[read->buffer].try_emplace(element, LoadedElement{node}).first->second;
                use.is_used |= used.has(node);
                use.is_worked_on |= combined.has(node);
            }
        });
    }
    return loaded;
}

/// Every product of up to three integer arguments and a channel count.
std::set<std::uint64_t> products_of_sizes(const Scenario& scenario) {
    std::set<std::uint64_t> products{1, 2, 3, 4};
    for (int factors = 0; factors < 3; ++factors)
        for (const std::uint64_t product : std::vector(products.begin(), products.end()))
            for (const auto& [name, text] : scenario.scalars)
                if (const auto size = scenario.size_argument(name); size && product * *size <= max_buffer_elements)
                    products.insert(product * *size);
    return products;
}

/// Whether the text has a loop that starts at 1, or a test such as `> 0`. Without one, a kernel that skips the first
/// element only looks ahead, as a shift does.
bool can_skip_zero(const std::string& text) {
    const std::vector<source::Token> tokens = source::tokenize(text);
    for (std::size_t index = 0; index + 3 < tokens.size(); ++index) {
        const source::Tokens start = tokens[index].is("for")
                                         ? source::until(source::Tokens(tokens).subspan(index + 2), {";"})
                                         : source::Tokens();
        if (start.size() > 2 && start.back().is("1") && start.end()[-2].is("=")) return true;
        const bool is_above_zero = (tokens[index].is(">") && tokens[index + 1].is("0")) ||
                                   (tokens[index].is(">=") && tokens[index + 1].is("1"));
        if (is_above_zero && tokens[index + 2].is_any({"&&", ")"})) return true;
    }
    return false;
}

/// Whether all of the buffer is read except its first element, its first row or its first column.
std::optional<UnusedInput> find_skipped_start(const BufferTrace& traced) {
    const Dim3 shape = traced.buffer.shape;
    const ElementSpan& read = traced.reads.touched;
    const std::uint64_t unread = shape.count() - read.count;
    if (shape.rank() > 2 || shape.x < 4 || static_cast<std::uint64_t>(read.last) + 1 != shape.count())
        return std::nullopt;
    const bool skips_row = shape.y >= 4 && unread == shape.x && read.first == shape.x;
    if (!skips_row && (unread != shape.y || read.first != 1)) return std::nullopt;
    UnusedInput unused{traced.buffer.name, UnusedInput::UnreadStart, unread, shape.count()};
    for (std::int64_t index = 0; index < std::min<std::int64_t>(static_cast<std::int64_t>(unread), most_listed);
         ++index)
        unused.elements.push_back(skips_row ? index : index * shape.x);
    return !traced.reads.owners(unused.elements.back()) ? std::optional(unused) : std::nullopt;
}

std::optional<UnusedInput> find_unread(const Scenario& scenario, const Trace& trace, const BufferTrace& traced) {
    const std::uint64_t elements = traced.buffer.shape.count();
    const ElementSpan& read = traced.reads.touched;
    if (traced.writes.touched.count != 0 || traced.reads.shared.count == 0 || read.count == elements)
        return std::nullopt;
    const std::set<std::uint64_t> products = products_of_sizes(scenario);
    if (!products.contains(elements) || products.contains(read.count)) return std::nullopt;
    // A kernel that leaves a border of its result unwritten has no need for all of its input either.
    const auto is_whole = [](const BufferTrace& each) {
        return each.writes.touched.count == 0 || each.untouched.count == 0;
    };
    if (auto skipped = std::ranges::all_of(trace.buffers, is_whole) && can_skip_zero(scenario.source.text)
                           ? find_skipped_start(traced)
                           : std::nullopt)
        return skipped;
    // A kernel that takes samples, as for a mosaic, also stops short of the end.
    if (3 * std::int64_t{read.count} < 2 * (read.last - read.first + 1)) return std::nullopt;
    // A stencil leaves a corner or a row at the end unread, and that is fine.
    const std::uint64_t unread = elements - (read.last + 1);
    const std::uint64_t rows = traced.buffer.shape.rank() > 1 ? 2 * std::uint64_t{traced.buffer.shape.x} : 16;
    if (scenario.guesses.arguments.contains(traced.buffer.name) || scenario.has_guessed_size() || unread <= rows ||
        unread * least_unused_share < elements)
        return std::nullopt;
    return UnusedInput{traced.buffer.name, UnusedInput::UnreadEnd, unread, elements, read.last + 1};
}

/// Looks at the last result in the log. A sum whose index lacks a term adds the same elements many times, whereas a
/// kernel that samples or broadcasts its input uses each once.
std::optional<UnusedInput> find_read_over_and_over(const replay::ExecutionLog& log, const BoundLaunch& bound,
                                                   const Trace& trace, std::size_t buffer) {
    constexpr std::size_t least_repeats = 6;
    const BufferTrace& traced = trace.buffers[buffer];
    const std::uint64_t elements = traced.buffer.shape.count();
    const std::uint64_t read = traced.reads.touched.count;
    if (traced.writes.touched.count != 0 || read == 0 || 2 * read > elements || bound.scenario.has_guessed_size() ||
        bound.scenario.guesses.arguments.contains(traced.buffer.name) || elements <= 16 ||
        !products_of_sizes(bound.scenario).contains(elements))
        return std::nullopt;
    // In a histogram, the input goes into a count by way of its address.
    const bool is_counted = std::ranges::any_of(log.events, [&](const replay::Event& event) {
        return event.kind == replay::Event::Store && has_address_from_data(log, event);
    });
    replay::NodeSet sources(log);
    for (std::size_t index = log.events.size(); index-- > 0;) {
        const replay::Event& event = log.events[index];
        if (event.kind != replay::Event::Store) continue;
        const int lane = std::countr_zero(event.lanes);
        if (is_counted ? !has_address_from_data(log, event) : !elements_of(log, bound, event, lane)) continue;
        sources.add(replay::node_of(index, lane));
        break;
    }
    walk_backwards(log, sources, replay::Edge::Data | replay::Edge::Address);
    std::size_t loads = 0;
    std::set<std::int64_t> offsets;
    for (std::size_t index = 0; index < log.events.size(); ++index)
        emulator::for_each_lane(sources[index] & log.events[index].original_lanes, [&](std::uint32_t lane) {
            const replay::LoggedPlace place = log.place_of(log.events[index], lane);
            if (place.region != log.kernel->buffer_region(buffer)) return;
            ++loads;
            offsets.insert(std::int64_t{place.offset});
        });
    if (offsets.empty() || loads < least_repeats * offsets.size()) return std::nullopt;
    UnusedInput unused{traced.buffer.name, UnusedInput::ReadOverAndOver, elements - read, elements};
    const auto readers = traced.reads.owners(0, std::min<std::uint64_t>(elements, most_listed));
    for (std::int64_t index = 0; index < std::ssize(readers); ++index)
        if (!readers[index]) unused.elements.push_back(index);
    unused.first = unused.elements.empty() ? traced.reads.touched.last + 1 : unused.elements.front();
    return unused;
}

}  // namespace

std::vector<UnusedInput> find_unused_input(const replay::ExecutionLog& log, const BoundLaunch& bound,
                                           const Trace& trace, const replay::NodeSet& used) {
    // Where data decides a branch, other data might use what this data left.
    if (log.blocks.empty() || trace.sampled_blocks || branches_on_data(log)) return {};
    const auto loaded = loaded_elements(log, bound, used);
    std::vector<UnusedInput> found;
    for (std::size_t buffer = 0; buffer < loaded.size(); ++buffer) {
        std::optional<UnusedInput> unused = find_dropped(log, trace, trace.buffers[buffer], loaded[buffer]);
        if (!unused && !is_gathered_from(log, log.kernel->buffer_region(buffer))) {
            unused = find_unread(bound.scenario, trace, trace.buffers[buffer]);
            if (!unused) unused = find_read_over_and_over(log, bound, trace, buffer);
        }
        if (unused) found.push_back(std::move(*unused));
    }
    return found;
}

}  // namespace gridlens
