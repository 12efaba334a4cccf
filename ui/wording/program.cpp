#include "ui/wording/program.h"

#include <QCoreApplication>
#include <csignal>

#include "ui/wording/quantities.h"
#include "ui/wording/whole_file.h"

namespace gridlens::wording {
namespace {

using record::HostFinding;
using record::Memory;
using record::Mistake;
using record::Operand;
using record::Step;

struct Program {
    Q_DECLARE_TR_FUNCTIONS(Program)
};

QString kind_of(Memory memory) {
    switch (memory) {
    case Memory::Host: return Program::tr("host memory");
    case Memory::Device: return Program::tr("device memory");
    case Memory::Managed: return Program::tr("managed memory");
    case Memory::Pinned: return Program::tr("pinned memory");
    case Memory::Registered: return Program::tr("registered memory");
    case Memory::Variable: break;
    }
    return Program::tr("a device variable");
}

QString name_of(const Operand& operand) {
    if (!operand.name.empty()) return text(operand.name);
    if (operand.line == 0) return kind_of(operand.memory);
    return Program::tr("the %1 from line %2").arg(kind_of(operand.memory), QString::number(operand.line));
}

QString briefly(const Operand& operand) {
    return operand.memory == Memory::Host ? Program::tr("host") : name_of(operand);
}

QString release_of(Memory memory) {
    return memory == Memory::Pinned ? "cudaFreeHost" : memory == Memory::Registered ? "cudaHostUnregister" : "cudaFree";
}

QString describe_copy(const HostFinding& finding) {
    const QString name = name_of(finding.operand);
    switch (finding.mistake) {
    case Mistake::CopyTooLong:
        return Program::tr("This call covers %1 bytes, but %2 has only %3 from there on.")
            .arg(unsigned_number(finding.amount), name, unsigned_number(finding.limit));
    case Mistake::CopyPitch:
        return Program::tr("A row of this call has %1 bytes, more than the pitch of %2 given for %3.")
            .arg(unsigned_number(finding.amount), unsigned_number(finding.limit), name);
    case Mistake::CopyWantsDevice: return Program::tr("This call needs device memory where it was given the host's.");
    case Mistake::CopyWantsHost:
        return Program::tr(
                   "By its direction, this copy takes %1 for host memory, but that is on the device. The destination "
                   "comes first, and then the source.")
            .arg(name);
    case Mistake::CopyOfFreed:
        return Program::tr("This call uses %1, which was freed at line %2.")
            .arg(name, QString::number(finding.other_line));
    case Mistake::NotAVariable:
        return Program::tr(
            "The symbol of this copy is no __device__ or __constant__ variable. Give the variable itself, without & or "
            "quotes.");
    default: break;
    }
    if (finding.amount == 0) return Program::tr("This call was given a null pointer.");
    return Program::tr("The host has no memory of this size at address 0x%1.").arg(finding.amount, 0, 16);
}

QString describe_free(const HostFinding& finding) {
    const QString name = name_of(finding.operand);
    const Memory memory = finding.operand.memory;
    if (finding.mistake == Mistake::FreedTwice)
        return Program::tr("This frees %1, which was already freed at line %2.")
            .arg(name, QString::number(finding.other_line));
    if (finding.mistake == Mistake::FreeInside)
        return Program::tr("This pointer lies %1 into %2. Only an allocation's start can be freed.")
            .arg(bytes(finding.amount), name);
    if (memory == Memory::Host)
        return Program::tr(
            "This pointer did not come from CUDA. What malloc gives goes to free, and what new gives to delete.");
    if (memory == Memory::Variable) return Program::tr("%1 is a variable, and cannot be freed.").arg(name);
    return Program::tr("This call cannot free %1. For %2, use %3.").arg(name, kind_of(memory), release_of(memory));
}

QString describe_pointer(const HostFinding& finding) {
    const QString kernel = text(finding.kernel);
    if (finding.mistake == Mistake::UsedAfterFree)
        return Program::tr("%1 uses %2, which was freed at line %3.")
            .arg(kernel, name_of(finding.operand), QString::number(finding.other_line));
    if (finding.parameter.empty())
        return Program::tr(
                   "%1 follows a pointer to host memory that it found in its data. Copying a struct does not copy what "
                   "it points to.")
            .arg(kernel);
    return Program::tr(
               "%1 was given host memory for %2, which a kernel cannot reach. Give it memory from cudaMalloc, and copy "
               "the data there.")
        .arg(kernel, text(finding.parameter));
}

QString describe_crash(const HostFinding& finding) {
    if (finding.mistake == Mistake::HostTouchesDevice && finding.other_line != 0)
        return Program::tr("The program crashed, because host code touched %1, which was freed at line %2.")
            .arg(name_of(finding.operand), QString::number(finding.other_line));
    if (finding.mistake == Mistake::HostTouchesDevice)
        return Program::tr(
                   "The program crashed, because host code touched %1. The host reaches device memory only through "
                   "cudaMemcpy.")
            .arg(name_of(finding.operand));
    switch (finding.amount) {
    case SIGSEGV:
        return Program::tr("The program crashed in host code, on a bad address or with its stack full (SIGSEGV).");
    case SIGABRT:
        return Program::tr(
            "The program aborted in host code, as on a failed assert or an uncaught exception (SIGABRT).");
    case SIGFPE: return Program::tr("The program crashed in host code, as on a division by zero (SIGFPE).");
    default: return Program::tr("The program was ended by signal %1.").arg(finding.amount);
    }
}

QString describe_earlier_work(const HostFinding& finding) {
    const QString line = QString::number(finding.other->where.line);
    if (finding.other->kind == Step::Launch)
        return Program::tr("the launch of %1 at line %2").arg(text(finding.kernel), line);
    return (finding.other->kind == Step::Set ? Program::tr("the cudaMemset at line %1")
                                             : Program::tr("the copy at line %1"))
        .arg(line);
}

QString describe_stream_race(const HostFinding& finding) {
    const QString name = name_of(finding.operand);
    const QString own = finding.mistake == Mistake::HostTouchesPending
                            ? Program::tr("Host code uses %1 here, at byte %2.")
                        : finding.mistake == Mistake::HostChangedPending
                            ? Program::tr("Before this call, host code changed %1, at byte %2.")
                        : finding.writes ? Program::tr("This call writes %1, at byte %2.")
                                         : Program::tr("This call reads %1, at byte %2.");
    const QString other = finding.other->writes ? Program::tr("On a card, %1 may still be writing there.")
                                                : Program::tr("On a card, %1 may still be reading there.");
    const QString advice = finding.mistake == Mistake::StreamsRace
                               ? Program::tr(
                                     "The two are in different streams, and nothing orders them. Use one stream, or "
                                     "let this one wait with cudaStreamWaitEvent().")
                               : Program::tr(
                                     "That call only queues its work, and returns at once. Wait for it first, as with "
                                     "cudaDeviceSynchronize().");
    return QStringList{own.arg(name, unsigned_number(finding.amount)), other.arg(describe_earlier_work(finding)),
                       advice}
        .join(' ');
}

QString describe_warning(const HostFinding& finding) {
    const QString name = name_of(finding.operand);
    if (finding.mistake == Mistake::UnsetCopy)
        return Program::tr("This copies from %1, where nothing had been written.").arg(name);
    if (finding.mistake == Mistake::Leak)
        return Program::tr(
                   "No %1 is called for %2 (%3). The driver frees it at exit, so this matters where code allocates in "
                   "a loop or keeps running.")
            .arg(release_of(finding.operand.memory), name, bytes(finding.amount));
    const QString cause = Program::tr("The program ends without waiting for %1.").arg(text(finding.kernel));
    const QString effect =
        finding.amount != 0
            ? Program::tr("What a kernel prints appears only at the next wait, so its text is lost.")
            : Program::tr("A launch returns at once, so the kernel may not have run, and its errors go unseen.");
    return QStringList{cause, effect, Program::tr("Call cudaDeviceSynchronize() after it.")}.join(' ');
}

QString describe_once(const HostFinding& finding) {
    if (finding.other) return describe_stream_race(finding);
    if (finding.severity() == Severity::Warning) return describe_warning(finding);
    if (finding.mistake <= Mistake::NotAVariable)
        return describe_copy(finding) + ' ' + Program::tr("Nothing was changed.");
    switch (finding.mistake) {
    case Mistake::HostPointer:
    case Mistake::UsedAfterFree: return describe_pointer(finding);
    case Mistake::HostTouchesDevice:
    case Mistake::Crash: return describe_crash(finding);
    case Mistake::Stopped: return Program::tr("The program was stopped before it had ended.");
    default: return describe_free(finding);
    }
}

}  // namespace

QString headline(const Step& step) {
    switch (step.kind) {
    case Step::Allocate:
        return step.to.memory == Memory::Registered ? Program::tr("Register") : Program::tr("Allocate");
    case Step::Free: return Program::tr("Free");
    case Step::Copy: return Program::tr("Copy");
    case Step::Set: return Program::tr("Set");
    case Step::Wait: return Program::tr("Wait");
    case Step::Reset: return Program::tr("Reset");
    case Step::Launch: break;
    }
    return text(step.report->outcome.kernel_name);
}

QString describe(const Step& step) {
    QStringList parts;
    if (step.kind == Step::Launch) {
        const Launch& launch = step.report->outcome.scenario.launch;
        parts << shape(launch.grid).remove(' ') << shape(launch.block).remove(' ');
        if (launch.shared_bytes != 0) parts << QString::number(launch.shared_bytes);
        parts = QStringList{"<<<" + parts.join(QStringLiteral(", ")) + ">>>"};
    } else if (step.kind == Step::Copy) {
        parts << briefly(step.from) + QStringLiteral(" → ") + briefly(step.to);
    } else if (step.kind == Step::Allocate) {
        if (!step.to.name.empty()) parts << text(step.to.name);
        if (step.to.name.empty() || step.to.memory != Memory::Device) parts << kind_of(step.to.memory);
    } else if (step.kind == Step::Free || step.kind == Step::Set) {
        parts << name_of(step.to);
    }
    if (step.bytes != 0 && step.kind != Step::Free) parts << bytes(step.bytes);
    if (step.is_refused) parts << Program::tr("refused");
    return parts.join(QStringLiteral(", "));
}

QString headline(const HostFinding& finding) {
    if (finding.mistake <= Mistake::NotAVariable) return Program::tr("Bad copy");
    switch (finding.mistake) {
    case Mistake::HostPointer: return Program::tr("Host memory given to a kernel");
    case Mistake::UsedAfterFree: return Program::tr("Used after it was freed");
    case Mistake::HostTouchesDevice:
    case Mistake::Crash: return Program::tr("The program crashed");
    case Mistake::StreamsRace: return Program::tr("Two streams race");
    case Mistake::HostTouchesPending:
    case Mistake::HostChangedPending: return Program::tr("The host did not wait");
    case Mistake::Stopped: return Program::tr("Stopped");
    case Mistake::Leak: return Program::tr("Never freed");
    case Mistake::MissingSync: return Program::tr("Never waited for");
    case Mistake::UnsetCopy: return Program::tr("Unset device memory");
    default: return Program::tr("Bad free");
    }
}

QString describe(const HostFinding& finding) {
    const QString once = describe_once(finding);
    return finding.count == 1
               ? once
               : once + ' ' + Program::tr("This line does so %1 times.").arg(unsigned_number(finding.count));
}

QString describe_ending(const record::Transcript& transcript) {
    if (!transcript.exit_code) return Program::tr("The program was stopped.");
    return Program::tr("The program ended with exit code %1.").arg(*transcript.exit_code);
}

QStringList notes_on(const record::Transcript& transcript) {
    QStringList notes;
    if (transcript.asks_event_times)
        notes << Program::tr("The times that the program measured are those of checking its kernels, not a card's.");
    if (transcript.output_is_cut)
        notes << Program::tr("The program printed more than %1, so some of that is missing.")
                     .arg(bytes(record::Transcript::most_output_bytes));
    if (const QString undecoded = describe_undecoded(transcript.source); !undecoded.isEmpty()) notes << undecoded;
    if (const QString missing = describe_missing_includes(transcript.source); !missing.isEmpty()) notes << missing;
    return notes;
}

QStringList describe_pointers(const Scenario& scenario, const Signature& signature) {
    QStringList sentences;
    for (const Parameter& parameter : scenario.recorded ? signature : Signature()) {
        if (!parameter.is_pointer) continue;
        const auto target = scenario.recorded->pointers.find(parameter.name);
        if (target == scenario.recorded->pointers.end()) {
            if (!scenario.buffers.contains(parameter.name))
                sentences << Program::tr("The pointer %1 leads to no device memory.").arg(text(parameter.name));
        } else if (target->second != PointerTarget{parameter.name}) {
            sentences << Program::tr("The pointer %1 leads to %2, counting from the start of the allocation.")
                             .arg(text(parameter.name),
                                  element_name(target->second.buffer,
                                               target->second.offset / std::int64_t{parameter.type.bytes}));
        }
    }
    return sentences;
}

}  // namespace gridlens::wording
