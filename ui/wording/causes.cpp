#include "ui/wording/causes.h"

#include <QCoreApplication>
#include <QStringList>

#include "ui/wording/quantities.h"

namespace gridlens::wording {
namespace {

QString right_operator(const Cause& cause) {
    return cause.name == "<=" ? "<" : cause.name == ">" ? ">=" : cause.name == "&&" ? "||" : "&&";
}

class Causes {
    Q_DECLARE_TR_FUNCTIONS(Causes)

public:
    Causes(const Cause& cause, const Scenario& scenario)
        : cause_(cause),
          scenario_(scenario),
          launch_(scenario.launch),
          axis_(QChar('x' + cause.axis)),
          name_(as_written(text(cause.name))) {}

    [[nodiscard]] QString in_launch() const {
        switch (cause_.kind) {
        case CauseKind::GridAndBlockSwapped:
            return tr("Grid and block are swapped: the launch has a grid of %1 and a block of %2. The grid comes first "
                      "in <<<grid, block>>>.")
                .arg(shape(launch_.grid), shape(launch_.block));
        case CauseKind::BlockTooLarge:
            return tr("One block cannot hold all the threads. Use smaller blocks, and launch more of them.");
        case CauseKind::GridAxesSwapped:
            return tr("The grid's x and y are swapped: it is %1, but the data needs %2.")
                .arg(shape(launch_.grid), shape(scenario_.fitted_grid()));
        case CauseKind::GridTooSmall:
            if (scenario_.covered_size().rank() == 1)
                return tr("The grid has threads for only %1 of the %2. Round the grid size up to %3.")
                    .arg(at(0), elements(cause_.numbers[1]), blocks(cause_.numbers[2]));
            return tr("Along %1, the grid has threads for only %2 of the %3. Round the grid size up to %4.")
                .arg(axis_, at(0), elements(cause_.numbers[1]), blocks(cause_.numbers[2]));
        case CauseKind::ArgumentsSwapped:
            return tr("Width and height are swapped: the kernel is given %1 × %2, but the data is %2 × %1.")
                .arg(at(0), at(1));
        case CauseKind::SharedCountForBytes:
            return tr("The shared memory size must be in bytes, but %1 is the number of elements. At %2 bytes each, "
                      "they need %3 bytes.")
                .arg(at(0), at(1), at(2));
        case CauseKind::SharedTooSmall:
            return tr("The launch gives %1 bytes of shared memory, but the block needs %2.").arg(at(0), at(2));
        case CauseKind::BlockIsNotTile:
            return tr("The block is %1, but the kernel expects a block that matches the shared array %2, which is %3.")
                .arg(shape(launch_.block), name_,
                     shape({static_cast<std::uint32_t>(cause_.numbers[0]),
                            static_cast<std::uint32_t>(cause_.numbers[1])}));
        default: return in_guard();
        }
    }

private:
    [[nodiscard]] QString at(std::size_t index) const { return number(cause_.numbers[index]); }

    [[nodiscard]] QString in_guard() const {
        switch (cause_.kind) {
        case CauseKind::InclusiveGuard:
            return tr("The condition at line %1 is off by one: it lets a thread through when its two sides are equal. "
                      "Use %2 instead of %3.")
                .arg(QString::number(cause_.line), right_operator(cause_), name_);
        case CauseKind::AndForOr:
            return tr("The condition at line %1 joins its tests with %2, so it lets through threads that only one of "
                      "the "
                      "tests should stop. Use %3 instead.")
                .arg(QString::number(cause_.line), name_, right_operator(cause_));
        case CauseKind::OneWrongToken:
            return tr("Line %1 has %2 where %3 is probably meant. With that one change, all findings go away.")
                .arg(QString::number(cause_.line), text(cause_.edit->wrong), text(cause_.edit->right));
        case CauseKind::FenceIsNoBarrier:
            return tr("The fence at line %1 does not make other blocks wait, so they may read %2 before it is "
                      "complete. "
                      "End the kernel there, and read the result in a second kernel.")
                .arg(QString::number(cause_.line), name_);
        case CauseKind::MissingGuard:
            return tr("No guard stops the extra threads: there are %1 threads along %2, but only %3. Check the index "
                      "first, as in if (i < n).")
                .arg(at(0), axis_, elements(cause_.numbers[1]));
        case CauseKind::FlatGuard:
            return tr("The guard checks only the combined index. A thread at %1 = %2 is past the end of a row of %3, "
                      "so it lands in the next row. Check x and y separately.")
                .arg(axis_, at(0), at(1));
        case CauseKind::GuardsSwapped:
            return tr("Width and height are swapped in the guard: threads work on %2 columns and %1 rows, but the data "
                      "has %1 columns and %2 rows.")
                .arg(at(0), at(1));
        case CauseKind::Neighbour:
            return tr("The thread for element %1 accesses its neighbour at index %2, which does not exist. Add a guard "
                      "for the edges.")
                .arg(at(0), at(1));
        case CauseKind::IgnoresChannels:
            return tr("%1 holds %2 values for each pixel, but the index moves by 1 from one pixel to the next. "
                      "Multiply "
                      "the pixel's index by %2, and then add the channel.")
                .arg(name_, at(0));
        case CauseKind::UnsignedUnderflow:
            return tr("An unsigned index went below zero, so −%1 wrapped around to %2. Add a guard for the first "
                      "elements, or use a signed index.")
                .arg(at(0), at(1));
        case CauseKind::MissingBarrier:
            if (cause_.numbers[0] == cause_.numbers[1])
                return tr("A __syncthreads() is missing: line %1 reads elements that other threads write in that same "
                          "line. Split the line, and put a __syncthreads() between the reads and the write, and "
                          "another after the write.")
                    .arg(cause_.numbers[0]);
            return (cause_.numbers[2] != 0 ? tr("A __syncthreads() is missing after the writes at line %1, before line "
                                                "%2 uses those elements.")
                                           : tr("A __syncthreads() is missing after the reads at line %1, before line "
                                                "%2 overwrites those elements."))
                .arg(cause_.numbers[0])
                .arg(cause_.numbers[1]);
        case CauseKind::UnatomicUpdate:
            return tr("Several threads read the same element of %1, change it and write it back, so some updates get "
                      "lost. Use an atomic operation, such as atomicAdd.")
                .arg(name_);
        case CauseKind::UpdatedInPlace:
            return tr("Threads read elements of %1 that other blocks overwrite, and blocks cannot wait for each other. "
                      "Write the results to a second buffer.")
                .arg(name_);
        default: return in_units();
        }
    }

    [[nodiscard]] QString in_units() const {
        const QString line = QString::number(cause_.line);
        switch (cause_.kind) {
        case CauseKind::PointerStep:
            return tr("Line %1 moves %2 by %3 in each iteration, which is along a row. To move down by that many rows, "
                      "multiply the step by the row length, which is %4.")
                .arg(line, name_, elements(cause_.numbers[0]), at(1));
        case CauseKind::RowStepInBytes:
            return tr("The index moves by %1 per row, which is a row's length in bytes. An index counts elements, so "
                      "divide the row length by %2.")
                .arg(at(0), at(1));
        case CauseKind::RowStepInElements:
            return tr("The address moves by %1 bytes per row, but that is a row's length in elements. Multiply the row "
                      "length by %2, the size of an element.")
                .arg(at(0), at(1));
        case CauseKind::IndexOverflow:
            return tr("The arithmetic at line %1 has only 32 bits, so the index %2 wrapped around to %3. Cast one "
                      "factor to size_t before multiplying, and keep the index in a size_t.")
                .arg(line, at(0), at(1));
        case CauseKind::AllocationTooShort:
            return tr("Line %1 allocates %2 bytes for %3, but that is the number of elements. Multiply it by the size "
                      "of "
                      "an element, which is %4 bytes, with sizeof.")
                .arg(line, at(0), name_, at(1));
        case CauseKind::CopyTooShort:
            return tr("Line %1 sets only %2 bytes of %3, but that is the number of elements. Multiply it by the size "
                      "of "
                      "an element, which is %4 bytes, with sizeof.")
                .arg(line, at(0), name_, at(1));
        case CauseKind::SizeInBytes:
            return tr("Line %1 gives the kernel a size of %2, which is the size of %3 in bytes. The kernel counts "
                      "elements, so divide it by %4.")
                .arg(line, at(0), name_, at(1));
        default: return in_index();
        }
    }

    [[nodiscard]] QString in_index() const {
        switch (cause_.kind) {
        case CauseKind::RowIsHeight:
            return tr("Width and height are swapped: the index moves by %1 per row, which comes from the height, but a "
                      "row of %2 has %3.")
                .arg(at(0), name_, elements(cause_.numbers[1]));
        case CauseKind::RowIsGridWidth:
            return tr("The row length is wrong: the index moves by %1 per row, which is the grid's width, but a row of "
                      "%2 has %3.")
                .arg(at(0), name_, elements(cause_.numbers[1]));
        case CauseKind::WrongRowLength:
            return tr("The row length is wrong: the index moves by %1 per row, but a row of %2 has %3.")
                .arg(at(0), name_, elements(cause_.numbers[1]));
        case CauseKind::LoopStride:
            return tr("Each thread's loop has a stride of %1, but the grid has %2, so several threads handle the same "
                      "elements. Use a stride of gridDim.x * blockDim.x.")
                .arg(at(0), threads(cause_.numbers[1]));
        case CauseKind::IgnoresThread:
            return tr("The index ignores threadIdx.%1, so the %2 threads along a block's %1 all write the same "
                      "element.")
                .arg(axis_, at(0));
        case CauseKind::IgnoresBlock:
            return tr("The index ignores blockIdx.%1, so the %2 blocks along the grid's %1 all write the same "
                      "elements.")
                .arg(axis_, at(0));
        default: break;
        }
        return tr("Along %1, each block starts %2 after the previous block, but spans %3 elements. Multiply "
                  "blockIdx.%1 by blockDim.%1.")
            .arg(axis_, elements(cause_.numbers[0]), at(1));
    }

    const Cause& cause_;
    const Scenario& scenario_;
    const Launch& launch_;
    QString axis_, name_;
};

QString list_elements(const std::string& buffer, const std::set<std::int64_t>& indices) {
    constexpr qsizetype most_listed = 5;
    if (indices.size() == 1) return element_name(buffer, *indices.begin());
    QStringList first;
    for (auto index = indices.begin(); index != indices.end() && first.size() < most_listed; ++index)
        first << QString::number(*index);
    if (std::ssize(indices) > most_listed) first << QStringLiteral("…");
    return Causes::tr("%1 of %2 (%3)").arg(elements(indices.size()), text(buffer), first.join(", "));
}

QStringList describe_inputs(const replay::ElementSet& inputs, const QString& element, const Trace& trace) {
    if (inputs.empty()) return {Causes::tr("No buffer's data went into %1.").arg(element)};
    QStringList lines;
    for (const auto& [buffer, indices] : inputs)
        lines << Causes::tr("%1 is made from %2.")
                     .arg(element, list_elements(trace.buffers[buffer].buffer.name, indices));
    return lines;
}

}  // namespace

QString describe_pattern(const Difference& difference) {
    switch (difference.pattern) {
    case DifferencePattern::Shifted:
        return (difference.amount > 0
                    ? Causes::tr("The result is shifted: element i holds what element i + %1 should.")
                    : Causes::tr("The result is shifted: element i holds what element i − %1 should."))
            .arg(number(std::abs(difference.amount)));
    case DifferencePattern::Transposed:
        return Causes::tr("The result is transposed: its rows and columns are swapped.");
    case DifferencePattern::OnlyEdges: return Causes::tr("Only elements on the edges are wrong.");
    case DifferencePattern::OnlyLastOfBlock: return Causes::tr("Only each block's last element along x is wrong.");
    case DifferencePattern::OnlyFromSome:
        return Causes::tr("The result is right for the first %1, and wrong from there on.")
            .arg(elements(difference.amount));
    case DifferencePattern::Irregular: break;
    }
    return {};
}

std::string name_of(DifferencePattern pattern) {
    constexpr std::array names{"irregular", "shifted", "transposed", "edges", "last-of-block", "past-a-size"};
    static_assert(names.size() == static_cast<std::size_t>(DifferencePattern::OnlyFromSome) + 1);
    return names[static_cast<std::size_t>(pattern)];
}

std::string name_of(CauseKind kind) {
    constexpr std::array names{
        "grid-and-block-swapped", "block-too-large",    "grid-axes-swapped",   "grid-too-small",  "arguments-swapped",
        "shared-count-for-bytes", "shared-too-small",   "block-is-not-tile",   "inclusive-guard", "and-for-or",
        "one-wrong-token",        "unsigned-underflow", "missing-guard",       "flat-guard",      "guards-swapped",
        "row-is-height",          "row-is-grid-width",  "wrong-row-length",    "ignores-thread",  "ignores-block",
        "blocks-overlap",         "blocks-leave-gaps",  "loop-stride",         "neighbour",       "ignores-channels",
        "pointer-step",           "bytes-for-count",    "count-for-bytes",     "index-overflow",  "count-for-bytes",
        "count-for-bytes",        "bytes-for-count",    "fence-is-no-barrier", "missing-barrier", "unatomic-update",
        "updated-in-place"};
    static_assert(names.size() == static_cast<std::size_t>(CauseKind::UpdatedInPlace) + 1);
    return names[static_cast<std::size_t>(kind)];
}

QString describe(const Cause& cause, const Scenario& scenario) { return Causes(cause, scenario).in_launch(); }

QString describe_remedy(const Cause& cause, const Scenario& scenario) {
    if (!cause.remedy) return {};
    const Launch& launch = cause.remedy->launch;
    if (cause.edit)
        return Causes::tr("Change %1 to %2 in line %3")
            .arg(text(cause.edit->wrong), text(cause.edit->right), QString::number(cause.line));
    if (cause.kind == CauseKind::InclusiveGuard || cause.kind == CauseKind::AndForOr)
        return Causes::tr("Change %1 to %2").arg(text(cause.name), right_operator(cause));
    if (cause.kind == CauseKind::ArgumentsSwapped) return Causes::tr("Use %1").arg(describe_sizes(*cause.remedy));
    if (launch.block != scenario.launch.block)
        return Causes::tr("Use grid %1 and block %2").arg(shape(launch.grid), shape(launch.block));
    if (launch.grid != scenario.launch.grid) return Causes::tr("Use grid %1").arg(shape(launch.grid));
    return Causes::tr("Use %1 bytes").arg(number(launch.shared_bytes));
}

QString describe_sizes(const Scenario& scenario) {
    QStringList parts;
    for (const std::string& name : scenario.sizes)
        if (scenario.scalars.contains(name)) parts << text(name + " = " + scenario.scalars.at(name));
    parts.removeDuplicates();
    return parts.join(QStringLiteral(", "));
}

QString describe(const SizeAssumption& assumption) {
    QStringList sentences;
    for (const auto& [name, tile] : assumption.multiples)
        sentences << Causes::tr("The kernel is right while %1 is a multiple of %2.").arg(text(name), number(tile));
    for (const auto& [name, formula] : assumption.formulas)
        sentences
            << Causes::tr("One block has to cover all of %1, so %1 was taken to be %2.").arg(text(name), text(formula));
    return sentences.join(' ');
}

QStringList describe_flow(const std::optional<replay::ElementSet>& inputs,
                          const std::optional<replay::ElementSet>& uses, ElementRef element, const Trace& trace) {
    const BufferTrace& traced = trace.buffers[element.buffer];
    const QString name = element_name(traced.buffer.name, element.index);
    QStringList lines;
    if (traced.writes.owners(element.index))
        lines << (inputs ? describe_inputs(*inputs, name, trace)
                         : QStringList{Causes::tr("The inputs of %1 could not be followed.").arg(name)});
    if (!traced.reads.owners(element.index) || !uses) return lines;
    if (uses->empty()) lines << Causes::tr("The value that %1 starts with goes into no result.").arg(name);
    for (const auto& [buffer, indices] : *uses)
        lines << Causes::tr("%1 goes into %2.").arg(name, list_elements(trace.buffers[buffer].buffer.name, indices));
    return lines;
}

QString describe(const AwkwardSizes& awkward, const Outcome& outcome) {
    if (awkward.tried == 0)
        return Causes::tr(
            "No awkward sizes were tried. Trying them needs a block that CUDA allows, and a size argument such as n or "
            "width.");
    if (!awkward.smallest_failure && !outcome.findings.empty())
        return Causes::tr("The %1 awkward sizes showed nothing new. The findings at the current size still stand.")
            .arg(awkward.tried);
    if (!awkward.smallest_failure) return Causes::tr("All %1 awkward sizes ran without a finding.").arg(awkward.tried);
    return Causes::tr("The smallest awkward size that fails is %1.")
        .arg(describe_sizes(awkward.smallest_failure->scenario));
}

QString describe(const Difference& difference, const Outcome& outcome) {
    const BufferTrace& traced = outcome.trace->buffers[difference.buffer];
    const Buffer& buffer = traced.buffer;
    const Reference& reference = *outcome.scenario.reference;
    const ElementSpan differing = difference.differing.touched;
    if (differing.count == 0)
        return Causes::tr("%1 matches the reference %2, within a tolerance of %3.")
            .arg(text(buffer.name), text(reference.name), QString::number(reference.tolerance));
    const std::size_t start = differing.first * buffer.type.bytes;
    const QString writer = difference.first_writers
                               ? Causes::tr("It was written by %1.")
                                     .arg(thread_name(outcome.scenario.launch, difference.first_writers->lowest))
                               : Causes::tr("No thread wrote it.");
    QStringList sentences{writer};
    if (difference.first_inputs)
        sentences << describe_inputs(*difference.first_inputs, element_name(buffer.name, differing.first),
                                     *outcome.trace);
    if (difference.pattern != DifferencePattern::Irregular) sentences << describe_pattern(difference);
    return Causes::tr("%1 differs from the reference %2 in %3. The first is %4, which is %5 but should be %6.")
               .arg(text(buffer.name), text(reference.name), elements(differing.count),
                    element_name(buffer.name, differing.first),
                    value(buffer.type, traced.after->read_values<std::byte>(start, buffer.type.bytes).data()),
                    value(buffer.type, &difference.expected->bytes()[start])) +
           ' ' + sentences.join(' ');
}

}  // namespace gridlens::wording
