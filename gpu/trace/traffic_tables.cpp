#include "gpu/trace/traffic_tables.h"

#include <algorithm>
#include <map>
#include <set>

#include "gpu/rules/traffic.h"

namespace gridlens {
namespace {

/// A card has none of the device library's variables, and lays out its heap differently.
bool is_as_on_card(const KernelVariable& region) { return !is_of_library(region.name) && region.name != heap_buffer; }

std::set<std::uint32_t> sites_that_move_fragments(const Kernel& kernel) {
    std::set<std::uint32_t> sites;
    for (const KernelFunction& function : kernel.functions)
        for (const ptx::Instruction& instruction : function.code.body)
            if (instruction.fragment_role.kind == ptx::FragmentRole::OwnElements) sites.insert(instruction.location);
    return sites;
}

}  // namespace

TrafficTables::TrafficTables(Engine& engine, const Kernel& kernel, std::span<rules::Region> regions,
                             rules::TraceSetup& setup, bool maps_sectors)
    : kernel_(kernel),
      words_(engine.allocate(kernel.basic_block_sites.size() * sizeof(rules::Visits) +
                                 kernel.sites.size() * regions.size() * rules::Atomic * sizeof(rules::Counters),
                             {})) {
    setup.visits = words_->address<rules::Visits>();
    setup.counters = reinterpret_cast<rules::Counters*>(setup.visits + kernel.basic_block_sites.size());
    setup.traffic_words = words_->size() / sizeof(rules::u64);
    if (!maps_sectors) return;
    for (std::uint32_t index = kernel.buffer_region(0); index < setup.first_shared_region; ++index) {
        const auto sectors = divide_rounding_up<std::uint64_t>(regions[index].bytes, rules::sector_bytes);
        std::array<StoragePtr, 2>& use = sector_use_.emplace_back();
        for (const rules::u32 direction : {rules::reads, rules::writes}) {
            use[direction] = engine.allocate(sectors * sizeof(rules::u64), {});
            // The map counts sectors from the buffer's start. That does not work for pieces, which lie elsewhere than
            // their addresses say, or for a struct's member that starts within a sector.
            if (!rules::has_pieces(setup, index) && regions[index].base % rules::sector_bytes == 0)
                regions[index].sector_use[direction] = use[direction]->address<rules::u64>();
        }
    }
}

Traffic TrafficTables::read(const std::vector<KernelVariable>& labels) const {
    std::vector<rules::Visits> visits(kernel_.basic_block_sites.size());
    std::vector<rules::Counters> counters(kernel_.sites.size() * labels.size() * rules::Atomic);
    words_->read_both(std::as_writable_bytes(std::span(visits)), std::as_writable_bytes(std::span(counters)));

    Traffic traffic{{}, {}, sector_use_};
    const auto regions = static_cast<std::uint32_t>(labels.size());
    const std::set<std::uint32_t> fragment_sites = sites_that_move_fragments(kernel_);
    for (std::uint32_t site = 0; site < kernel_.sites.size(); ++site)
        for (const rules::Access access : {rules::Load, rules::Store, rules::Atomic})
            for (std::uint32_t region = 0; region < regions; ++region)
                if (const rules::Counters& counted = counters[rules::counters_at(regions, site, region, access)];
                    counted.requests != 0 && is_as_on_card(labels[region]))
                    traffic.accesses.push_back({kernel_.sites[site],
                                                labels[region].memory,
                                                labels[region].name,
                                                access,
                                                {counted},
                                                fragment_sites.contains(site)});
    std::ranges::stable_sort(traffic.accesses, {}, &AccessTraffic::where);

    std::map<SourceLine, LineActivity> lines;
    for (std::size_t block = 0; block < visits.size(); ++block) {
        for (const std::uint32_t site : kernel_.basic_block_sites[block]) {
            LineActivity& line = lines[kernel_.sites[site]];
            line = {kernel_.sites[site], line.warps + visits[block].warps, line.lanes + visits[block].lanes};
        }
    }
    for (const auto& [where, line] : lines)
        if (line.warps != 0) traffic.lines.push_back(line);
    return traffic;
}

rules::TraceSetup counting_in(rules::u64* words, rules::TraceSetup setup) {
    const auto basic_blocks = reinterpret_cast<rules::Visits*>(setup.counters) - setup.visits;
    setup.visits = reinterpret_cast<rules::Visits*>(words);
    setup.counters = reinterpret_cast<rules::Counters*>(setup.visits + basic_blocks);
    return setup;
}

}  // namespace gridlens
