#include "ui/wording/causes.h"

#include <QCoreApplication>
#include <QStringList>

#include "ui/wording/quantities.h"

namespace gridlens::wording {
namespace {

QString tighter(const Cause& cause) { return cause.name == "<=" ? QStringLiteral("<") : QStringLiteral(">="); }

class Causes {
    Q_DECLARE_TR_FUNCTIONS(Causes)

public:
    Causes(const Cause& cause, const Scenario& scenario)
        : cause_(cause),
          scenario_(scenario),
          launch_(scenario.launch),
          axis_(QChar('x' + cause.axis)),
          name_(text(cause.name)) {}

    [[nodiscard]] QString in_launch() const {
        switch (cause_.kind) {
        case CauseKind::GridAndBlockSwapped:
            return tr("Grid and block are swapped: the launch has a grid of %1 and a block of %2. The grid comes first "
                      "in <<<grid, block>>>.")
                .arg(shape(launch_.grid), shape(launch_.block));
        case CauseKind::BlockTooLarge:
            return tr("One block cannot hold all the threads. Use a smaller block, and more of them.");
        case CauseKind::GridAxesSwapped:
            return tr("The grid's x and y are swapped: it is %1, but the data needs %2.")
                .arg(shape(launch_.grid), shape(scenario_.fitted_grid()));
        case CauseKind::GridTooSmall:
            if (scenario_.covered_size().rank() == 1)
                return tr("The grid covers %1 of %2: round up to %3.")
                    .arg(at(0), elements(cause_.numbers[1]), blocks(cause_.numbers[2]));
            return tr("Along %1, the grid covers %2 of %3: round up to %4.")
                .arg(axis_, at(0), elements(cause_.numbers[1]), blocks(cause_.numbers[2]));
        case CauseKind::ArgumentsSwapped:
            return tr("Width and height are swapped: the kernel is given %1 × %2, but the data is %2 × %1.")
                .arg(at(0), at(1));
        case CauseKind::SharedCountForBytes:
            return tr("Shared memory is given in bytes, but %1 is a count of elements: at %2 bytes each they need %3.")
                .arg(at(0), at(1), at(2));
        case CauseKind::SharedTooSmall:
            return tr("The launch gives %1 bytes of shared memory, but the block needs %2.").arg(at(0), at(2));
        case CauseKind::BlockIsNotTile:
            return tr("The block is %1, but the kernel is written for the shared %2, which is %3.")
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
            return tr("The test at line %1 lets one too many through: its two sides are equal there. Use %2 for %3.")
                .arg(QString::number(cause_.line), tighter(cause_), name_);
        case CauseKind::MissingGuard:
            return tr("No guard stops the spare threads: there are %1 along %2, for only %3. Test the index against "
                      "the size first.")
                .arg(at(0), axis_, elements(cause_.numbers[1]));
        case CauseKind::FlatGuard:
            return tr("Only the flat index is guarded. A thread at %1 = %2 is past a row of %3, and lands in the next "
                      "row. Test x and y each.")
                .arg(axis_, at(0), at(1));
        case CauseKind::GuardsSwapped:
            return tr("Width and height are swapped in the guard: threads work on %2 columns and %1 rows, but the data "
                      "has %1 columns and %2 rows.")
                .arg(at(0), at(1));
        case CauseKind::Neighbour:
            return tr("The thread for element %1 reaches for %2, a neighbour that it does not have. Guard the edges.")
                .arg(at(0), at(1));
        case CauseKind::UnsignedUnderflow:
            return tr("An unsigned index went below zero: −%1 wraps round to %2. Guard the first elements, or use a "
                      "signed index.")
                .arg(at(0), at(1));
        case CauseKind::MissingBarrier:
            if (cause_.numbers[0] == cause_.numbers[1])
                return tr("A __syncthreads() is missing: line %1 reads what other threads write in that same line. Put "
                          "one between each write and the reads before and after it.")
                    .arg(cause_.numbers[0]);
            return (cause_.numbers[2] != 0 ? tr("A __syncthreads() is missing after the writes at line %1, before line "
                                                "%2 uses those elements.")
                                           : tr("A __syncthreads() is missing after the reads at line %1, before line "
                                                "%2 overwrites those elements."))
                .arg(cause_.numbers[0])
                .arg(cause_.numbers[1]);
        case CauseKind::UnatomicUpdate:
            return tr("Several threads read the same element of %1, change it and write it back, so updates get lost. "
                      "Use an atomic, such as atomicAdd.")
                .arg(name_);
        case CauseKind::UpdatedInPlace:
            return tr("Threads read elements of %1 that other blocks overwrite, and blocks cannot wait for each other. "
                      "Write to a second buffer.")
                .arg(name_);
        default: return in_index();
        }
    }

    [[nodiscard]] QString in_index() const {
        switch (cause_.kind) {
        case CauseKind::RowIsHeight:
            return tr("Width and height are swapped: the index moves by %1 per row, which goes by the height, but a "
                      "row of "
                      "%2 has %3.")
                .arg(at(0), name_, elements(cause_.numbers[1]));
        case CauseKind::RowIsGridWidth:
            return tr("The row length is wrong: the index moves by %1 per row, which is the grid's width, but a row of "
                      "%2 has %3.")
                .arg(at(0), name_, elements(cause_.numbers[1]));
        case CauseKind::WrongRowLength:
            return tr("The row length is wrong: the index moves by %1 per row, but a row of %2 has %3.")
                .arg(at(0), name_, elements(cause_.numbers[1]));
        case CauseKind::LoopStride:
            return tr("Each thread's loop moves on by %1, but the grid has %2, so threads come to each other's "
                      "elements. Step by gridDim.x * blockDim.x.")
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
        return tr("Each block along %1 starts %2 after the last, but covers %3. Multiply blockIdx.%1 by blockDim.%1.")
            .arg(axis_, elements(cause_.numbers[0]), at(1));
    }

    const Cause& cause_;
    const Scenario& scenario_;
    const Launch& launch_;
    QString axis_, name_;
};

}  // namespace

std::string name_of(CauseKind kind) {
    constexpr std::array names{"grid-and-block-swapped",
                               "block-too-large",
                               "grid-axes-swapped",
                               "grid-too-small",
                               "arguments-swapped",
                               "shared-count-for-bytes",
                               "shared-too-small",
                               "block-is-not-tile",
                               "inclusive-guard",
                               "unsigned-underflow",
                               "missing-guard",
                               "flat-guard",
                               "guards-swapped",
                               "row-is-height",
                               "row-is-grid-width",
                               "wrong-row-length",
                               "ignores-thread",
                               "ignores-block",
                               "blocks-overlap",
                               "blocks-leave-gaps",
                               "loop-stride",
                               "neighbour",
                               "missing-barrier",
                               "unatomic-update",
                               "updated-in-place"};
    static_assert(names.size() == static_cast<std::size_t>(CauseKind::UpdatedInPlace) + 1);
    return names[static_cast<std::size_t>(kind)];
}

QString describe(const Cause& cause, const Scenario& scenario) { return Causes(cause, scenario).in_launch(); }

QString describe_remedy(const Cause& cause, const Scenario& scenario) {
    if (!cause.remedy) return {};
    const Launch& launch = cause.remedy->launch;
    if (cause.kind == CauseKind::InclusiveGuard)
        return Causes::tr("Change %1 to %2").arg(text(cause.name), tighter(cause));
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

QString describe(const AwkwardSizes& awkward) {
    if (awkward.tried == 0)
        return Causes::tr(
            "No awkward sizes were tried: that needs a legal block, and a size argument such as n or width.");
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
        return Causes::tr("%1 equals that of %2, within %3.")
            .arg(text(buffer.name), text(reference.name), QString::number(reference.tolerance));
    const std::size_t start = differing.first * buffer.type.bytes;
    const QString writer = difference.first_writers
                               ? Causes::tr("It was written by %1.")
                                     .arg(thread_name(outcome.scenario.launch, difference.first_writers->lowest))
                               : Causes::tr("No thread wrote it.");
    return Causes::tr("%1 differs from that of %2 in %3. The first is %4, which is %5 and should be %6.")
               .arg(text(buffer.name), text(reference.name), elements(differing.count),
                    element_name(buffer.name, differing.first),
                    value(buffer.type, traced.after->read_values<std::byte>(start, buffer.type.bytes).data()),
                    value(buffer.type, &(*difference.expected)[start])) +
           ' ' + writer;
}

}  // namespace gridlens::wording
