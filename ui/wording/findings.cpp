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
        return tr("%1 CUDA runs no thread, and says nothing until cudaGetLastError() returns %2.")
            .arg(limit(broken), cuda_error(broken.limit));
    }

    QString operator()(const Fault& fault) const {
        const QString who = threads(fault.threads);
        const bool reads = fault.kind == rules::BadRead;
        if (fault.memory == MemoryKind::Nowhere) {
            const QString pattern =
                reads ? tr("%1 read through a pointer that leads to no buffer. The first is %2, at address 0x%3.")
                      : tr("%1 wrote through a pointer that leads to no buffer. The first is %2, at address 0x%3.");
            return pattern.arg(who, culprit(fault.thread), QString::number(static_cast<qulonglong>(fault.offset), 16));
        }
        const QString name = fault.memory == MemoryKind::Local ? tr("their local memory") : text(fault.name);
        const QString example = element_name(fault.name, finding_.example().index.value_or(0), fault.shape);
        if (fault.kind == rules::UnsetRead && !is_shared(fault.memory))
            return tr("%1 read from %2 where nothing had been written; cudaMalloc does not clear memory. The first is "
                      "%3, at %4.")
                .arg(who, name, culprit(fault.thread), example);
        if (fault.kind == rules::UnsetRead)
            return tr("%1 read from the shared %2 where nothing had been written; it does not start as zeros. The "
                      "first is %3, at %4.")
                .arg(who, name, culprit(fault.thread), example);
        if (fault.kind == rules::Misaligned)
            return tr("%1 accessed %2 at an address that is not a multiple of the %3 moved. The first is %4, at byte "
                      "%5.")
                .arg(who, name, bytes(fault.access_bytes), culprit(fault.thread), number(fault.offset));
        const QString what = (reads ? tr("%1 read outside %2.") : tr("%1 wrote outside %2.")).arg(who, name);
        if (fault.memory == MemoryKind::Local) return what + ' ' + tr("The first is %1.").arg(culprit(fault.thread));
        return what + ' ' +
               tr("It has %1, but %2 went for %3.")
                   .arg(elements(fault.region_bytes / fault.element_bytes), culprit(fault.thread), example);
    }

    QString operator()(const Stop& stop) const {
        const QString who = culprit(stop.thread);
        const QString limit = number(stop.limit);
        switch (stop.evidence) {
        case Endlessness::Repeats:
            return tr("This loop can never end for %1: from turn to turn, nothing changes that decides whether it "
                      "does.")
                .arg(who);
        case Endlessness::WaitsInVain:
            return tr("This loop waits for another thread to change a value in memory, and none did. The launch was "
                      "stopped after %1 had spent %2 turns on it.")
                .arg(who, limit);
        case Endlessness::PastGivenBudget:
            return tr("The launch was stopped, because %1 was still going after %2 loop turns and calls.")
                .arg(who, limit);
        case Endlessness::Unknown: break;
        }
        const QString advice = tr("It may only be long. Try smaller sizes, or allow more with --max-steps.");
        switch (stop.reason) {
        case rules::StepBudget:
            return tr("The launch was stopped, because %1 was still going after %2 loop turns and calls.")
                       .arg(who, limit) +
                   ' ' + advice;
        case rules::NoProgress:
            return tr("The launch was stopped, because no block finished for %1 s. Among those still going was %2.")
                       .arg(limit, who) +
                   ' ' + advice;
        case rules::WorkBudget:
            return tr("The launch was stopped, because it took far more work than the exercise needs. Among those "
                      "still going was %1.")
                .arg(who);
        case rules::TooDeep:
            return tr("The launch was stopped, because the calls of %1 nest deeper than gridlens can follow. Its limit "
                      "is %2 calls, and can be lower on a card.")
                .arg(who, limit);
        case rules::StackOverflow:
            return tr("The calls of %1 nest so deep that they need more than the %2 bytes of stack that a thread has. "
                      "On a card this corrupts memory or ends the kernel. Use a loop, or raise the limit with "
                      "cudaDeviceSetLimit(cudaLimitStackSize, …).")
                .arg(who, limit);
        default: return tr("The launch was stopped, because %1 waits for threads that can never arrive.").arg(who);
        }
    }

    QString operator()(const Trapped& trapped) const {
        const QString who = threads(trapped.threads);
        if (trapped.condition.empty()) return tr("%1 hit a trap. The first is %2.").arg(who, culprit(trapped.thread));
        return tr("%1 failed an assert. The first is %2, on “%3”.")
            .arg(who, culprit(trapped.thread), text(trapped.condition));
    }

    QString operator()(const Gap& gap) const {
        if (gap.never_touched) return tr("No thread read or wrote %1.").arg(text(gap.buffer));
        return tr("No thread touched %1 of the %2 in %3. The first is %4.")
            .arg(number(gap.untouched.count), elements(gap.elements), text(gap.buffer),
                 element_name(gap.buffer, gap.untouched.first));
    }

    QString operator()(const Race& race) const {
        const QString element = element_name(race.name, race.element, race.shape);
        const auto side = [&](const Racer& racer) {
            return tr("%1 at line %2").arg(culprit(racer.thread), QString::number(racer.where.line));
        };
        const QString pair =
            !race.second ? tr("One of those at %1 is %2.").arg(element, side(race.first))
            : race.second->writes
                ? tr("%1 is written by %2, and by %3.").arg(element, side(race.first), side(*race.second))
                : tr("%1 is written by %2, and read by %3.").arg(element, side(race.first), side(*race.second));
        const QString whole =
            tr("Threads meet in no fixed order at %1 of %2.").arg(elements(race.elements), text(race.name));
        const bool lacks_scope = race.first.is_atomic_in_block || (race.second && race.second->is_atomic_in_block);
        if (lacks_scope && race.second && !launch_.block_around(race.first.thread).contains(race.second->thread))
            return QStringList{whole, pair,
                               tr("A function such as atomicAdd_block is atomic only among the threads of one block.")}
                .join(' ');
        return QStringList{whole, pair, idiom(race.idiom)}.join(' ').trimmed();
    }

    QString operator()(const SplitBarrier& split) const {
        const QString start =
            tr("Only part of a block reaches this __syncthreads(): %1 in all.").arg(threads(split.threads));
        if (split.absent) return start + ' ' + tr("The first to end without it is %1.").arg(culprit(*split.absent));
        return start + ' ' +
               tr("While %1 waits here, others wait at line %2.")
                   .arg(culprit(split.thread), QString::number(split.other_barrier.line));
    }

private:
    static QString idiom(Idiom kind) {
        switch (kind) {
        case Idiom::None: return {};
        case Idiom::Fence:
            return tr(
                "The kernel has a fence and a flag, which may order them. This launch is too large to follow those; "
                "try a smaller one.");
        case Idiom::VolatileInWarp:
            return tr("Both are volatile and in one warp, but lanes need not run in step: __syncwarp() makes sure.");
        case Idiom::ReadsAtomic:
            return tr("The write is atomic and the read is not, so it may see any value on the way.");
        case Idiom::SameConstant: return tr("All store the same constant, so the result is the same in any order.");
        case Idiom::Unnamed: break;
        }
        return tr("They follow a known idiom, so this may be meant.");
    }

    [[nodiscard]] QString culprit(ThreadNumber thread) const { return thread_name(launch_, thread); }

    [[nodiscard]] QString limit(const BrokenLimit& broken) const {
        const QString axis(QChar('x' + broken.axis));
        const QString value = unsigned_number(broken.value);
        const QString most = unsigned_number(broken.maximum);
        switch (broken.limit) {
        case LaunchLimit::EmptyBlock: return tr("The block's %1 is 0, but every size must be at least 1.").arg(axis);
        case LaunchLimit::EmptyGrid: return tr("The grid's %1 is 0, but every size must be at least 1.").arg(axis);
        case LaunchLimit::BlockThreads:
            if (launch_.block.rank() == 1) return tr("The block has %1 threads, but the limit is %2.").arg(value, most);
            return tr("A block of %1 has %2 threads, but the limit is %3.").arg(shape(launch_.block), value, most);
        case LaunchLimit::BlockAxis: return tr("The block's %1 is %2, but the limit is %3.").arg(axis, value, most);
        case LaunchLimit::GridAxis: return tr("The grid's %1 is %2, but the limit is %3.").arg(axis, value, most);
        case LaunchLimit::SharedBytes:
            return tr("A block asks for %1 bytes of shared memory, but the limit is %2.").arg(value, most) +
                   (launch_.shared_bytes == 0 ? QString()
                                              : ' ' + tr("Host code can opt in to more, with cudaFuncSetAttribute and "
                                                         "cudaFuncAttributeMaxDynamicSharedMemorySize."));
        case LaunchLimit::OptedSharedBytes:
            return tr("A block asks for %1 bytes of dynamic shared memory, but cudaFuncSetAttribute allows this kernel "
                      "%2 at most.")
                .arg(value, most);
        case LaunchLimit::Registers:
            return tr("Each thread of this kernel needs %1 registers, so an SM has enough for a block of %2 threads, "
                      "but this block has %3.")
                .arg(number(broken.registers), most, value);
        case LaunchLimit::LaunchBounds: break;
        }
        return tr("The block has %1 threads, but the kernel's __launch_bounds__ allow %2.").arg(value, most);
    }

    static QString cuda_error(LaunchLimit limit) {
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
        return std::get<Fault>(finding.detail).kind == rules::BadRead ? Findings::tr("Read out of bounds")
                                                                      : Findings::tr("Write out of bounds");
    case FindingKind::Misaligned: return Findings::tr("Misaligned access");
    case FindingKind::NoEnd: return Findings::tr("The kernel does not end");
    case FindingKind::Stopped: return Findings::tr("The kernel was stopped");
    case FindingKind::StackOverflow: return Findings::tr("The stack overflows");
    case FindingKind::Trap: return Findings::tr("The kernel gave up");
    case FindingKind::Race: return Findings::tr("Race");
    case FindingKind::PossibleRace: return Findings::tr("Possible race");
    case FindingKind::Uninitialized:
        return is_shared(std::get<Fault>(finding.detail).memory) ? Findings::tr("Unset shared memory")
                                                                 : Findings::tr("Unset device memory");
    case FindingKind::DivergentBarrier: return Findings::tr("Barrier that some threads miss");
    case FindingKind::Gap: break;
    }
    return Findings::tr("Elements left out");
}

QString describe(const Finding& finding, const Launch& launch) {
    QString message = std::visit(Findings(finding, launch), finding.detail);
    if (!finding.only_as_written) return message;
    return message + ' ' + Findings::tr("The optimiser hides this; the code as written does it.");
}

QString describe_writes(const BufferTrace& buffer) {
    const OwnerMap& writes = buffer.writes;
    const QString name = text(buffer.buffer.name);
    if (writes.shared.count != 0)
        return Findings::tr("More than one thread wrote to %1 of %2. The first is %3.")
            .arg(elements(writes.shared.count), name, element_name(buffer.buffer.name, writes.shared.first));
    if (writes.touched.count == buffer.buffer.shape.count())
        return Findings::tr("Every element of %1 was written by exactly one thread.").arg(name);
    return Findings::tr("One thread each wrote to %1 of %2.").arg(elements(writes.touched.count), name);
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
        sentences << Findings::tr("The host lines set the launch of %1.").arg(text(scenario.kernel));
    if (!host.not_run.empty()) sentences << Findings::tr("Not run: %1.").arg(listed(host.not_run));
    if (!host.not_understood.empty())
        sentences << Findings::tr("Could not be worked out: %1.").arg(listed(host.not_understood));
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
    return parts.isEmpty() ? QString() : Findings::tr("Guessed: %1.").arg(parts.join(QStringLiteral(", ")));
}

}  // namespace gridlens::wording
