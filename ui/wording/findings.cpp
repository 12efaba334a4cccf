#include "ui/wording/findings.h"

#include <QCoreApplication>
#include <QStringList>

#include "gpu/source/host_lines.h"
#include "ui/wording/quantities.h"

namespace gridlens::wording {
namespace {

class Findings {
    Q_DECLARE_TR_FUNCTIONS(Findings)

public:
    Findings(const Finding& finding, const Launch& launch) : finding_(finding), launch_(launch) {}

    QString operator()(const BrokenLimit& broken) const {
        return tr("%1 CUDA runs no thread, and you see no error unless you call cudaGetLastError(), which returns %2.")
            .arg(limit(broken), cuda_error(broken.limit));
    }

    QString operator()(const Fault& fault) const {
        const QString who = threads(fault.threads);
        const bool reads = fault.kind == rules::BadRead;
        if (is_piece(fault.memory)) return in_piece(fault);
        if (fault.memory == MemoryKind::Nowhere) {
            const QString pattern = reads ? tr("%1 read through a pointer that does not point into any buffer. The "
                                               "first is %2, at address 0x%3.")
                                          : tr("%1 wrote through a pointer that does not point into any buffer. The "
                                               "first is %2, at address 0x%3.");
            return pattern.arg(who, culprit(fault.thread), QString::number(static_cast<qulonglong>(fault.offset), 16));
        }
        const QString name = fault.memory == MemoryKind::Local ? tr("their local memory") : text(fault.name);
        const QString example = element_name(fault.name, finding_.example().index.value_or(0), fault.shape);
        if (fault.kind == rules::UninitialisedRead && !is_shared(fault.memory))
            return tr("%1 read elements of %2 that nothing had written, and cudaMalloc does not clear memory. The "
                      "first is %3, at %4.")
                .arg(who, name, culprit(fault.thread), example);
        if (fault.kind == rules::UninitialisedRead)
            return tr("%1 read elements of %2 that nothing had written, and shared memory does not start as zeros. The "
                      "first is %3, at %4.")
                .arg(who, name, culprit(fault.thread), example);
        if (fault.kind == rules::Misaligned)
            return tr("%1 accessed %2 at a misaligned address: an access of %3 needs an address that is a multiple of "
                      "that size. The first is %4, at byte %5.")
                .arg(who, name, bytes(fault.access_bytes), culprit(fault.thread), number(fault.offset));
        const QString what = (reads ? tr("%1 read outside %2.") : tr("%1 wrote outside %2.")).arg(who, name);
        if (fault.memory == MemoryKind::Local) return what + ' ' + tr("The first is %1.").arg(culprit(fault.thread));
        return what + ' ' +
               tr("It has %1, but %2 tried to access %3.")
                   .arg(elements(fault.region_bytes / fault.element_bytes), culprit(fault.thread), example);
    }

    QString operator()(const EarlyStop& stop) const {
        const QString who = culprit(stop.thread);
        const QString limit = number(stop.limit);
        switch (stop.evidence) {
        case EndlessEvidence::Repeats:
            return tr("This loop can never end for %1: the values that decide whether it ends do not change from one "
                      "iteration to the next.")
                .arg(who);
        case EndlessEvidence::WaitsInVain:
            return tr("This loop waits for another thread to change a value in memory, but no thread did. The launch "
                      "was stopped after %1 had waited for %2 iterations.")
                .arg(who, limit);
        case EndlessEvidence::PastGivenBudget:
            return tr("The launch was stopped, because %1 was still running after %2 loop iterations and function "
                      "calls.")
                .arg(who, limit);
        case EndlessEvidence::Unknown: break;
        }
        const QString advice =
            tr("The kernel may just be slow. Try smaller sizes, or raise the limit with --max-steps.");
        switch (stop.reason) {
        case rules::StepBudget:
            return tr("The launch was stopped, because %1 was still running after %2 loop iterations and function "
                      "calls.")
                       .arg(who, limit) +
                   ' ' + advice;
        case rules::NoProgress:
            return tr("The launch was stopped, because no block finished for %1 s. One of the threads still running "
                      "was %2.")
                       .arg(limit, who) +
                   ' ' + advice;
        case rules::WorkBudget:
            return tr("The launch was stopped, because it did far more work than the exercise needs. One of the "
                      "threads still running was %1.")
                .arg(who);
        case rules::TooDeep:
            return tr("The launch was stopped, because the function calls of %1 are nested deeper than gridlens can "
                      "follow. The limit is %2 calls, and can be lower on a GPU.")
                .arg(who, limit);
        case rules::StackOverflow:
            return tr("The function calls of %1 are nested so deeply that they overflow the thread's %2 bytes of "
                      "stack. On a GPU this corrupts memory or ends the kernel. Use a loop instead of recursion, or "
                      "raise the limit with cudaDeviceSetLimit(cudaLimitStackSize, …).")
                .arg(who, limit);
        default:
            return tr("The launch was stopped at a deadlock: %1 waits for threads that can never arrive.").arg(who);
        }
    }

    QString operator()(const Trapped& trapped) const {
        const QString who = threads(trapped.threads);
        switch (trapped.misuse) {
        case rules::BadFree:
            return tr("%1 freed a pointer that did not come from malloc or new, or that had been freed already. The "
                      "first is %2.")
                .arg(who, culprit(trapped.thread));
        case rules::NoSuchTexture:
            return tr("%1 used a texture or surface object that was never created, or has been destroyed. The first is "
                      "%2.")
                .arg(who, culprit(trapped.thread));
        case rules::OutsideSurface:
            return tr("%1 accessed a surface outside its bounds, which aborts the kernel. The first is %2. A surface's "
                      "x coordinate counts bytes, not elements.")
                .arg(who, culprit(trapped.thread));
        case rules::NotCooperative:
            return tr(
                "grid.sync() aborts the kernel, because the launch is not a cooperative one. Use "
                "cudaLaunchCooperativeKernel in place of <<<…>>>.");
        case rules::NoMisuse: break;
        }
        if (trapped.condition.empty())
            return tr("%1 hit a trap, such as __trap(), which aborts the kernel. The first is %2.")
                .arg(who, culprit(trapped.thread));
        return tr("%1 failed an assert. The first is %2, where “%3” was false.")
            .arg(who, culprit(trapped.thread), text(trapped.condition));
    }

    QString operator()(const replay::BadSubscript& bad) const {
        const QString name = text(bad.name);
        const QString last = number(bad.shape[bad.axis] - 1);
        if (bad.axis + 1 == bad.shape.rank())
            return tr("The local array %1 has subscripts from 0 to %2, but %3 used %4. On a GPU, this reads or "
                      "overwrites the thread's other variables.")
                .arg(name, last, culprit(bad.thread), number(bad.subscript));
        return tr("An inner subscript of %1 goes from 0 to %2, but %3 used %4. So the access leaves its row, and lands "
                  "at %5.")
            .arg(name, last, culprit(bad.thread), number(bad.subscript),
                 element_name(bad.name, bad.element, bad.shape));
    }

    QString operator()(const replay::CornerFault& fault) const {
        const QString who = thread_name(launch_, fault.thread);
        const QString element = element_name(fault.buffer, fault.index);
        if (fault.meant)
            return tr("The index overflows: %1 accessed %2 instead of %3.")
                .arg(who, element, element_name(fault.buffer, *fault.meant));
        return tr("%1 has %2, but %3 tried to access %4.")
            .arg(text(fault.buffer), elements(fault.elements), who, element);
    }

    QString operator()(const replay::RowWrap& wrap) const {
        return tr("A row of %1 has columns 0 to %2, but %3 accessed column %4 of row %5. That is an element at the "
                  "other end of the neighbouring row. Check the column at the left and right edges.")
            .arg(text(wrap.buffer), number(wrap.row_length - 1), culprit(wrap.thread), number(wrap.column),
                 number(wrap.row));
    }

    QString operator()(const UnsetVariable& unset) const {
        return tr("%1 is read before it is set, for example by %2, and its value affects the result. Local variables "
                  "do "
                  "not start as zeros, so give it a value where it is declared.")
            .arg(unset.element ? element_name(unset.name, *unset.element) : text(unset.name), culprit(unset.thread));
    }

    QString operator()(const AbsentLane& absent) const {
        return tr("In this shuffle, %1 reads lane %2, which takes no part: it is not in the mask, has exited, or does "
                  "not "
                  "exist. The value is undefined, and it affects the result.")
            .arg(culprit(absent.thread), number(absent.lane));
    }

    QString operator()(const UnusedInput& unused) const {
        if (unused.kind == UnusedInput::ReadOverAndOver)
            return tr("%1 of the %2 in %3 are never read, while the same few go into one result over and over. The "
                      "index may lack the thread's index, or a loop's counter.")
                .arg(unsigned_number(unused.count), elements(unused.of), text(unused.buffer));
        if (unused.kind == UnusedInput::UnreadStart)
            return tr("The kernel reads all of %1 except the %2 with index 0 along one axis. A loop may start at 1, or "
                      "a guard may have > for >=.")
                .arg(text(unused.buffer), elements(unused.count));
        const QString pattern = unused.kind == UnusedInput::Dropped
                                    ? tr("Of the %2 that were checked in %3, %1 are loaded but never reach a result. "
                                         "The first is %4. This line is the last that holds them.")
                                    : tr("The last %1 of the %2 in %3 are never read, from %4 on, although other "
                                         "elements are read by several threads.");
        return pattern.arg(unsigned_number(unused.count), elements(unused.of), text(unused.buffer),
                           element_name(unused.buffer, unused.first));
    }

    QString operator()(const Gap& gap) const {
        if (gap.never_touched) return tr("No thread read or wrote %1.").arg(text(gap.buffer));
        return tr("The kernel never read or wrote %1 of the %2 in %3. The first is %4.")
            .arg(number(gap.untouched.count), elements(gap.elements), text(gap.buffer),
                 element_name(gap.buffer, gap.untouched.first));
    }

    QString operator()(const Race& race) const {
        const QString element = element_name(race.name, race.element, race.shape);
        const auto side = [&](const RacingAccess& racer) {
            return tr("%1 at line %2").arg(culprit(racer.thread), QString::number(racer.where.line));
        };
        const QString pair = !race.second
                                 ? tr("One of the threads that access %1 is %2.").arg(element, side(race.first))
                             : race.second->writes ? tr("For example, %1 is written by %2, and also by %3.")
                                                         .arg(element, side(race.first), side(*race.second))
                                                   : tr("For example, %1 is written by %2, and read by %3.")
                                                         .arg(element, side(race.first), side(*race.second));
        const QString whole = tr("Threads race on %1 of %2: their accesses can happen in any order.")
                                  .arg(elements(race.elements), text(race.name));
        if (race.first.is_async_copy)
            return QStringList{
                whole, pair,
                tr("The write is an asynchronous copy, which may still be under way. Its thread must "
                   "commit it and wait for it, and other threads need a __syncthreads() after that wait.")}
                .join(' ');
        const bool lacks_scope = race.first.is_atomic_in_block || (race.second && race.second->is_atomic_in_block);
        if (lacks_scope && race.second && !launch_.block_around(race.first.thread).contains(race.second->thread))
            return QStringList{whole, pair,
                               tr("A function such as atomicAdd_block is atomic only among the threads of one block.")}
                .join(' ');
        return QStringList{whole, pair, idiom(race.idiom)}.join(' ').trimmed();
    }

    QString operator()(const DivergentBarrier& split) const {
        const QString start = tr("Only part of a block reaches this __syncthreads() (%1 in all), but every thread of "
                                 "the block must reach it.")
                                  .arg(threads(split.threads));
        if (split.absent)
            return start + ' ' +
                   tr("The first thread that ends without reaching it is %1.").arg(culprit(*split.absent));
        return start + ' ' +
               tr("While %1 waits here, other threads wait at line %2.")
                   .arg(culprit(split.thread), QString::number(split.other_barrier.line));
    }

private:
    static QString idiom(RaceIdiom kind) {
        switch (kind) {
        case RaceIdiom::None: return {};
        case RaceIdiom::Fence:
            return tr(
                "The kernel uses a fence and a flag, which may put these accesses in order. This launch is too large "
                "for gridlens to check that, so try a smaller one.");
        case RaceIdiom::VolatileInWarp:
            return tr(
                "Both accesses are volatile and in the same warp, but the threads of a warp need not run in lockstep. "
                "Add __syncwarp() between the accesses.");
        case RaceIdiom::ReadsAtomic:
            return tr("The write is atomic but the read is not, so the read may see any intermediate value.");
        case RaceIdiom::SameConstant:
            return tr("All these threads store the same constant, so the result is the same in any order.");
        case RaceIdiom::Unclassified: break;
        }
        return tr("The accesses follow a well-known pattern, so this may be intended.");
    }

    [[nodiscard]] QString culprit(ThreadNumber thread) const { return thread_name(launch_, thread); }

    [[nodiscard]] QString limit(const BrokenLimit& broken) const {
        const QString axis(QChar('x' + broken.axis));
        const QString value = unsigned_number(broken.value);
        const QString most = unsigned_number(broken.maximum);
        switch (broken.limit) {
        case LaunchLimit::EmptyBlock:
            return tr("The block's %1 dimension is 0, but every dimension must be at least 1.").arg(axis);
        case LaunchLimit::EmptyGrid:
            return tr("The grid's %1 dimension is 0, but every dimension must be at least 1.").arg(axis);
        case LaunchLimit::BlockThreads:
            if (launch_.block.rank() == 1) return tr("The block has %1 threads, but the limit is %2.").arg(value, most);
            return tr("A block of %1 has %2 threads, but the limit is %3.").arg(shape(launch_.block), value, most);
        case LaunchLimit::BlockAxis:
            return tr("The block's %1 dimension is %2, but the limit is %3.").arg(axis, value, most);
        case LaunchLimit::GridAxis:
            return tr("The grid's %1 dimension is %2, but the limit is %3.").arg(axis, value, most);
        case LaunchLimit::SharedBytes:
            return tr("A block asks for %1 bytes of shared memory, but the limit is %2.").arg(value, most) +
                   (launch_.shared_bytes == 0 ? QString()
                                              : ' ' + tr("Host code can raise the limit with cudaFuncSetAttribute and "
                                                         "cudaFuncAttributeMaxDynamicSharedMemorySize."));
        case LaunchLimit::OptedSharedBytes:
            return tr("A block asks for %1 bytes of dynamic shared memory, but cudaFuncSetAttribute allows this kernel "
                      "%2 at most.")
                .arg(value, most);
        case LaunchLimit::Registers:
            return tr("Each thread of this kernel needs %1 registers, so an SM has enough for a block of %2 threads, "
                      "but this block has %3.")
                .arg(number(broken.registers), most, value);
        case LaunchLimit::CooperativeBlocks:
            return tr("For grid.sync(), all %1 blocks must run at the same time, but the GPU has room for only %2.")
                .arg(value, most);
        case LaunchLimit::LaunchBounds: break;
        }
        return tr("The block has %1 threads, but the kernel's __launch_bounds__ allow %2.").arg(value, most);
    }

    [[nodiscard]] QString in_piece(const Fault& fault) const {
        const QString who = threads(fault.threads);
        const QString first = culprit(fault.thread);
        if (fault.is_freed)
            return tr("%1 used memory from malloc or new after it had been freed. The first is %2.").arg(who, first);
        const QString piece =
            (fault.memory == MemoryKind::HeapBlock ? tr("a block of %1 from malloc or new") : tr("an allocation of %1"))
                .arg(bytes(fault.region_bytes));
        const QString pattern = fault.kind == rules::BadRead    ? tr("%1 read outside %2.")
                                : fault.kind == rules::BadWrite ? tr("%1 wrote outside %2.")
                                : fault.kind == rules::Misaligned
                                    ? tr("%1 accessed %2 at a misaligned address.")
                                    : tr("%1 read a part of %2 that nothing had written.");
        return pattern.arg(who, piece) + ' ' + tr("The first is %1, at byte %2.").arg(first, number(fault.offset));
    }

    static QString cuda_error(LaunchLimit limit) {
        if (limit == LaunchLimit::CooperativeBlocks) return QStringLiteral("cudaErrorCooperativeLaunchTooLarge");
        if (limit == LaunchLimit::Registers) return QStringLiteral("cudaErrorLaunchOutOfResources");
        if (limit >= LaunchLimit::SharedBytes) return QStringLiteral("cudaErrorInvalidValue");
        return tr("cudaErrorInvalidConfiguration (in CUDA 13, cudaErrorInvalidValue)");
    }

    const Finding& finding_;
    const Launch& launch_;
};

}  // namespace

QString headline(const Finding& finding) {
    switch (finding.kind()) {
    case FindingKind::IllegalLaunch: return Findings::tr("Illegal launch");
    case FindingKind::OutOfBounds:
        return finding.direction() == Direction::Reads ? Findings::tr("Read out of bounds")
                                                       : Findings::tr("Write out of bounds");
    case FindingKind::Misaligned: return Findings::tr("Misaligned access");
    case FindingKind::NoEnd: return Findings::tr("The kernel does not end");
    case FindingKind::Stopped: return Findings::tr("The kernel was stopped");
    case FindingKind::StackOverflow: return Findings::tr("The stack overflows");
    case FindingKind::Trap: return Findings::tr("The kernel aborted");
    case FindingKind::Race: return Findings::tr("Race");
    case FindingKind::PossibleRace: return Findings::tr("Possible race");
    case FindingKind::Uninitialized:
        if (finding.is_from_log) return Findings::tr("Uninitialised variable");
        return is_shared(std::get<Fault>(finding.detail).memory) ? Findings::tr("Uninitialised shared memory")
                                                                 : Findings::tr("Uninitialised device memory");
    case FindingKind::DivergentBarrier: return Findings::tr("Barrier that some threads miss");
    case FindingKind::AbsentLane: return Findings::tr("Shuffle from an absent lane");
    case FindingKind::RowWrap: return Findings::tr("Index wraps into another row");
    case FindingKind::UnusedInput: return Findings::tr("Input that has no effect");
    case FindingKind::Gap: break;
    }
    return Findings::tr("Elements left out");
}

QString describe(const Finding& finding, const Launch& launch) {
    QString message = as_written(std::visit(Findings(finding, launch), finding.detail));
    if (!finding.only_in_debug_build) return message;
    return message + ' ' + Findings::tr("Only the debug build (-G) shows this, because the optimiser hides it.");
}

QString describe_logged_blocks(std::uint32_t logged, const Launch& launch) {
    if (logged == 0) return Findings::tr("Values were not followed in this launch.");
    if (logged == launch.grid.count()) return Findings::tr("Values were followed in every block.");
    return Findings::tr(
               "Values were followed in %1 of %2 blocks, starting with the first, the last along each axis and an "
               "inner one.")
        .arg(number(logged), unsigned_number(launch.grid.count()));
}

QString describe_writes(const BufferTrace& buffer) {
    const OwnerMap& writes = buffer.writes;
    const QString name = text(buffer.buffer.name);
    if (writes.shared.count != 0)
        return Findings::tr("More than one thread wrote to %1 of %2. The first is %3.")
            .arg(elements(writes.shared.count), name, element_name(buffer.buffer.name, writes.shared.first));
    if (writes.touched.count == buffer.buffer.shape.count())
        return Findings::tr("Every element of %1 was written by exactly one thread.").arg(name);
    return Findings::tr("The kernel wrote %1 of %2, each from exactly one thread.")
        .arg(elements(writes.touched.count), name);
}

QString describe_host_lines(const Scenario& scenario, const Signature& signature) {
    if (scenario.recorded) return {};
    const source::HostLaunch host = source::read_host_launch(scenario.source, scenario.kernel, signature);
    const auto listed = [](const std::vector<std::string>& names) {
        QStringList list;
        for (const std::string& name : names) list << text(name);
        return list.join(QStringLiteral(", "));
    };
    QStringList sentences;
    if (host.block || !host.grid[0].empty())
        sentences << Findings::tr("The launch of %1 was read from the host code.").arg(text(scenario.kernel));
    if (!host.not_run.empty()) sentences << Findings::tr("These calls were not run: %1.").arg(listed(host.not_run));
    if (!host.not_understood.empty())
        sentences << Findings::tr("gridlens could not evaluate: %1.").arg(listed(host.not_understood));
    return sentences.join(' ');
}

QString describe_guesses(const Scenario& scenario) {
    const Guesses& guesses = scenario.guesses;
    QStringList parts;
    for (const std::string& name : guesses.arguments) {
        const auto buffer = scenario.buffers.find(name);
        parts << text(name + '=' +
                      (buffer != scenario.buffers.end() ? to_string(buffer->second.shape) : scenario.scalars.at(name)));
    }
    if (guesses.block) parts << Findings::tr("block %1").arg(text(to_string(scenario.launch.block)));
    if (guesses.grid) parts << Findings::tr("grid %1").arg(text(to_string(scenario.launch.grid)));
    if (guesses.shared) parts << Findings::tr("%1 of shared memory").arg(bytes(scenario.launch.shared_bytes));
    if (guesses.template_arguments) parts << text(scenario.kernel);
    return parts.isEmpty() ? QString() : Findings::tr("Guessed: %1.").arg(as_written(parts.join(QStringLiteral(", "))));
}

}  // namespace gridlens::wording
