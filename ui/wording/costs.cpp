#include "ui/wording/costs.h"

#include <QCoreApplication>
#include <QStringList>
#include <algorithm>

#include "ui/wording/quantities.h"

namespace gridlens::wording {
namespace {

struct Costs {
    Q_DECLARE_TR_FUNCTIONS(Costs)
};

QString explain_sectors(const Cost& cost) {
    const QString sectors = transfers(rules::GlobalSpace, static_cast<double>(cost.transfers));
    const QString opening = Costs::tr("Global memory is read and written in whole sectors of 32 bytes.") + ' ';
    if (cost.used_bytes == cost.moved_bytes())
        return opening + Costs::tr("These lanes use every byte of their %1, so the request is coalesced.").arg(sectors);
    if (cost.transfers == cost.fewest_transfers)
        return opening +
               Costs::tr("These lanes need only %1, but even that takes %2.").arg(bytes(cost.used_bytes), sectors);
    return opening + Costs::tr(
                         "These lanes use %1, spread over %2. Side by side, the same bytes would fit in %3. So %4 of "
                         "the bytes moved are wasted.")
                         .arg(bytes(cost.used_bytes), sectors, unsigned_number(cost.fewest_transfers),
                              percent(1 - cost.used_share()));
}

QString describe_partial_warp(const Launch& launch, std::uint64_t empty_lanes) {
    const QString opening = Costs::tr(
                                "A block of %1 leaves %2 of the 32 lanes in its last warp empty, and an empty lane "
                                "costs as much as a working one.")
                                .arg(threads(launch.block.count()), unsigned_number(empty_lanes));
    // This is more blocks than a large GPU holds at once.
    constexpr std::uint64_t many_blocks = 8192;
    if (launch.block.count() > warp_size || launch.grid.count() < many_blocks)
        return opening + ' ' + Costs::tr("Make the block size a multiple of 32.");
    return opening + ' ' +
           Costs::tr(
               "The launch also has %1, and the GPU needs time to start each one. Use 128 threads or more per block.")
               .arg(blocks(launch.grid.count()));
}

QString explain_banks(const Cost& cost) {
    const QString opening =
        Costs::tr("Shared memory is split into 32 banks, and each bank serves one word at a time.") + ' ';
    if (cost.transfers == cost.fewest_transfers)
        return opening + (cost.transfers == 1 ? Costs::tr("No two of these lanes need different words from the same "
                                                          "bank, so one turn (a wavefront) serves them all.")
                                              : Costs::tr("There is no bank conflict. These elements are wide, and one "
                                                          "turn (a wavefront) carries only 128 bytes."));
    return opening + Costs::tr(
                         "These lanes need different words from the same bank, so they take turns: %1 instead of %2. "
                         "Padding each row by one element often spreads them over the banks.")
                         .arg(transfers(rules::SharedSpace, static_cast<double>(cost.transfers)),
                              unsigned_number(cost.fewest_transfers));
}

}  // namespace

QString headline(HintKind kind) {
    switch (kind) {
    case HintKind::Uncoalesced: return Costs::tr("Uncoalesced");
    case HintKind::BankConflict: return Costs::tr("Bank conflict");
    case HintKind::PartialWarp: return Costs::tr("Partial warp");
    case HintKind::IdleBlocks: return Costs::tr("Idle blocks");
    case HintKind::Spill: break;
    }
    return Costs::tr("Spill");
}

QString describe(const Hint& hint, const Launch& launch) {
    const Cost& cost = hint.access.cost;
    const QString each = transfers(space_of(hint.access.memory), cost.per_request(cost.transfers));
    const QString fewest = average(cost.per_request(cost.fewest_transfers));
    switch (hint.kind) {
    case HintKind::Uncoalesced:
        return Costs::tr(
                   "%1 with %2 per request, where %3 would be enough, so %4 of the bytes moved are wasted. Let "
                   "neighbouring threads access neighbouring elements.")
            .arg(access_name(hint.access), each, fewest, percent(1 - cost.used_share()));
    case HintKind::BankConflict:
        return Costs::tr(
                   "%1 in %2 per request, where %3 would be enough. Threads of a warp need different words from the "
                   "same bank, so they take turns.")
            .arg(access_name(hint.access), each, fewest);
    case HintKind::PartialWarp: return describe_partial_warp(launch, hint.count);
    case HintKind::IdleBlocks:
        return Costs::tr("In %1 of %2, no thread does any work. A smaller grid would give the same result.")
            .arg(unsigned_number(hint.count), blocks(launch.grid.count()));
    case HintKind::Spill: break;
    }
    return Costs::tr(
               "There are not enough registers, so each thread's code stores %1 of its values in local memory, which "
               "is slower.")
        .arg(bytes(hint.count));
}

QString access_name(const AccessTraffic& access) {
    const QString pattern = access.access == rules::Load    ? Costs::tr("Line %1 reads “%2”")
                            : access.access == rules::Store ? Costs::tr("Line %1 writes “%2”")
                                                            : Costs::tr("Line %1 updates “%2”");
    return pattern.arg(QString::number(access.where.line),
                       access.memory == MemoryKind::Local ? Costs::tr("local memory") : text(access.name));
}

QString transfers(rules::MemorySpace space, double count) {
    const bool is_one = average(count) == average(1);
    switch (space) {
    case rules::GlobalSpace: return is_one ? Costs::tr("1 sector") : Costs::tr("%1 sectors").arg(average(count));
    case rules::SharedSpace: return is_one ? Costs::tr("1 wavefront") : Costs::tr("%1 wavefronts").arg(average(count));
    case rules::ConstantSpace: return is_one ? Costs::tr("1 address") : Costs::tr("%1 addresses").arg(average(count));
    default: return {};
    }
}

QString explain_request(const AccessTraffic& request) {
    switch (space_of(request.memory)) {
    case rules::GlobalSpace: return explain_sectors(request.cost);
    case rules::SharedSpace: return explain_banks(request.cost);
    case rules::ConstantSpace:
        return Costs::tr("Constant memory serves one address at a time, to all the lanes that read that address.");
    default:
        return Costs::tr(
            "Each thread has its own local memory. The GPU interleaves these memories, so lanes that use the same "
            "index access neighbouring addresses.");
    }
}

QStringList describe(const Traffic& traffic) {
    QStringList lines;
    if (const Cost global = traffic.total(rules::GlobalSpace); global.requests != 0)
        lines << Costs::tr("Global memory: %1 in %2, %3 of their bytes used")
                     .arg(transfers(rules::GlobalSpace, static_cast<double>(global.transfers)),
                          requests(global.requests), percent(global.used_share()));
    if (const Cost shared = traffic.total(rules::SharedSpace); shared.requests != 0)
        lines << Costs::tr("Shared memory: %1 in %2")
                     .arg(transfers(rules::SharedSpace, static_cast<double>(shared.transfers)),
                          requests(shared.requests));
    return lines;
}

QString name(SmResource resource) {
    switch (resource) {
    case SmResource::Warps: return Costs::tr("Warp slots");
    case SmResource::Blocks: return Costs::tr("Block slots");
    case SmResource::Registers: return Costs::tr("Registers");
    case SmResource::SharedMemory: return Costs::tr("Shared memory");
    case SmResource::Barriers: break;
    }
    return Costs::tr("Barriers");
}

QString describe(const Occupancy& occupancy) {
    if (occupancy.blocks == 0)
        return Costs::tr(
            "Not even one block fits: a block needs more registers than an SM has, so the launch would fail.");
    if (occupancy.warps() == occupancy.most_warps())
        return Costs::tr("Every warp slot is taken. While one warp waits for memory, the SM runs another.");
    const QString count = blocks(occupancy.blocks);
    switch (occupancy.limit()) {
    case SmResource::Warps:
        return Costs::tr(
                   "Warp slots are the limit: after %1, too few slots are left for another block. Smaller blocks would "
                   "fill them.")
            .arg(count);
    case SmResource::Blocks:
        return Costs::tr(
                   "Block slots are the limit: an SM holds only %1, however small they are. With larger blocks, it "
                   "would hold more warps.")
            .arg(count);
    case SmResource::Registers:
        return Costs::tr(
                   "Registers are the limit: an SM has enough for %1. A register cap would make room for more, but may "
                   "cause spills.")
            .arg(count);
    case SmResource::SharedMemory:
        return Costs::tr(
                   "Shared memory is the limit: an SM has enough for %1. More warps would fit with less shared memory "
                   "per block, or with larger blocks.")
            .arg(count);
    case SmResource::Barriers: break;
    }
    return Costs::tr("Named barriers are the limit: an SM has enough for %1.").arg(count);
}

QString architecture_name(int architecture) {
    QString capability = text(format_architecture(architecture));
    for (const Architecture& known : known_architectures())
        if (known.limits.architecture == architecture)
            return QStringLiteral("%1 (%2)").arg(capability, text(known.cards));
    return capability;
}

QString standing(const ShapeResult& result, const ShapeResult* fastest) {
    switch (shape_rank_of(result, fastest)) {
    case ShapeRank::Unranked: return {};
    case ShapeRank::Fastest: return Costs::tr("fastest");
    case ShapeRank::Tie: return Costs::tr("tie");
    case ShapeRank::Slower: break;
    }
    return ratio(result.time->median / fastest->time->median);
}

QStringList finding_names(const ShapeResult& result) {
    QStringList names;
    for (const FindingKind kind : result.findings) names << text(std::string(name_of(kind)));
    for (const HintKind kind : result.hints) names << text(std::string(name_of(kind)));
    return names;
}

QString block_name(Dim3 block, std::span<const ShapeResult> among) {
    const bool are_flat =
        std::ranges::all_of(among, [](const ShapeResult& each) { return each.launch.block.rank() == 1; });
    return shape(block).remove(' ') + (block.rank() == 1 && !are_flat ? QStringLiteral("×1") : QString());
}

QString describe_ranking(std::span<const ShapeResult> results) {
    const ShapeResult* fastest = find_fastest(results);
    if (fastest == nullptr) return {};
    const auto ties = std::ranges::count_if(
        results, [&](const ShapeResult& each) { return shape_rank_of(each, fastest) == ShapeRank::Tie; });
    QString opening = Costs::tr("%1 is fastest, at %2.")
                          .arg(block_name(fastest->launch.block, results), duration(fastest->time->median));
    if (ties == 0) return opening;
    return opening + ' ' +
           (ties == 1 ? Costs::tr("One more shape ties with it, within measurement noise.")
                      : Costs::tr("%1 more shapes tie with it, within measurement noise.").arg(ties));
}

}  // namespace gridlens::wording
