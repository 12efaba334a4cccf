#include "ui/wording/program.h"

#include <QCoreApplication>
#include <algorithm>
#include <csignal>

#include "ui/wording/causes.h"
#include "ui/wording/quantities.h"
#include "ui/wording/whole_file.h"

namespace gridlens::wording {
namespace {

using record::HostFinding;
using record::HostFindingKind;
using record::MemoryType;
using record::NamedMemory;
using record::RuntimeCall;

struct Program {
    Q_DECLARE_TR_FUNCTIONS(Program)
};

QString kind_of(MemoryType memory) {
    switch (memory) {
    case MemoryType::Host: return Program::tr("host memory");
    case MemoryType::Device: return Program::tr("device memory");
    case MemoryType::Managed: return Program::tr("managed memory");
    case MemoryType::Pinned: return Program::tr("pinned memory");
    case MemoryType::Registered: return Program::tr("registered memory");
    case MemoryType::Variable: break;
    }
    return Program::tr("a device variable");
}

QString name_of(const NamedMemory& operand) {
    if (!operand.name.empty()) return text(operand.name);
    if (operand.line == 0) return kind_of(operand.memory);
    return Program::tr("the %1 from line %2").arg(kind_of(operand.memory), QString::number(operand.line));
}

QString briefly(const NamedMemory& operand) {
    return operand.memory == MemoryType::Host ? Program::tr("host") : name_of(operand);
}

QString release_of(MemoryType memory) {
    return memory == MemoryType::Pinned       ? "cudaFreeHost"
           : memory == MemoryType::Registered ? "cudaHostUnregister"
                                              : "cudaFree";
}

QString describe_copy(const HostFinding& finding) {
    const QString name = name_of(finding.operand);
    switch (finding.mistake) {
    case HostFindingKind::CopyTooLong:
        return Program::tr("This call accesses %1 bytes, but %2 has only %3 bytes from the given pointer to its end.")
            .arg(unsigned_number(finding.amount), name, unsigned_number(finding.limit));
    case HostFindingKind::CopyPitch:
        return Program::tr("Each row in this call has %1 bytes, which is more than the pitch of %2 given for %3.")
            .arg(unsigned_number(finding.amount), unsigned_number(finding.limit), name);
    case HostFindingKind::CopyWantsDevice:
        return Program::tr("This call needs a pointer to device memory, but was given a pointer to host memory.");
    case HostFindingKind::CopyWantsHost:
        return Program::tr(
                   "The direction of this copy says that %1 is host memory, but it is on the device. Check the "
                   "direction and the order of the arguments: the destination comes first, then the source.")
            .arg(name);
    case HostFindingKind::CopyOfFreed:
        return Program::tr("This call uses %1, which was freed at line %2.")
            .arg(name, QString::number(finding.other_line));
    case HostFindingKind::NotAVariable:
        return Program::tr(
            "The symbol in this copy is not a __device__ or __constant__ variable. Pass the variable itself, without & "
            "or quotes.");
    default: break;
    }
    if (finding.amount == 0) return Program::tr("This call was given a null pointer.");
    return Program::tr("Address 0x%1 does not point to enough valid host memory for this call.")
        .arg(finding.amount, 0, 16);
}

QString describe_free(const HostFinding& finding) {
    const QString name = name_of(finding.operand);
    const MemoryType memory = finding.operand.memory;
    if (finding.mistake == HostFindingKind::FreedTwice)
        return Program::tr("This frees %1, which was already freed at line %2.")
            .arg(name, QString::number(finding.other_line));
    if (finding.mistake == HostFindingKind::FreeInside)
        return Program::tr("This pointer points %1 past the start of %2. Only the start of an allocation can be freed.")
            .arg(bytes(finding.amount), name);
    if (memory == MemoryType::Host)
        return Program::tr(
            "This pointer was not allocated by CUDA. Release memory from malloc with free, and memory from new with "
            "delete.");
    if (memory == MemoryType::Variable) return Program::tr("%1 is a variable, and cannot be freed.").arg(name);
    return Program::tr("This call cannot free %1. For %2, use %3.").arg(name, kind_of(memory), release_of(memory));
}

QString describe_pointer(const HostFinding& finding) {
    const QString kernel = text(finding.kernel);
    if (finding.mistake == HostFindingKind::UsedAfterFree)
        return Program::tr("%1 uses %2, which was freed at line %3.")
            .arg(kernel, name_of(finding.operand), QString::number(finding.other_line));
    if (finding.parameter.empty())
        return Program::tr(
                   "%1 uses a pointer that is stored in its data and points to host memory. Copying a struct to the "
                   "device does not copy what its pointers point to.")
            .arg(kernel);
    return Program::tr(
               "%1 was given host memory for %2, but a kernel cannot access ordinary host memory. Allocate device "
               "memory with cudaMalloc, and copy the data there.")
        .arg(kernel, text(finding.parameter));
}

QString describe_crash(const HostFinding& finding) {
    if (finding.mistake == HostFindingKind::HostTouchesDevice && finding.other_line != 0)
        return Program::tr("The program crashed, because host code accessed %1, which was freed at line %2.")
            .arg(name_of(finding.operand), QString::number(finding.other_line));
    if (finding.mistake == HostFindingKind::HostTouchesDevice)
        return Program::tr(
                   "The program crashed, because host code accessed %1. Host code cannot use device memory directly, "
                   "so copy the data with cudaMemcpy.")
            .arg(name_of(finding.operand));
    switch (finding.amount) {
    case SIGSEGV:
        return Program::tr(
            "The program crashed in host code, because of an invalid address or a stack overflow (SIGSEGV).");
    case SIGABRT:
        return Program::tr(
            "The program aborted in host code (SIGABRT). The usual cause is a failed assert or an uncaught exception.");
    case SIGFPE:
        return Program::tr(
            "The program crashed in host code (SIGFPE). The usual cause is an integer division by zero.");
    default: return Program::tr("The program was ended by signal %1.").arg(finding.amount);
    }
}

QString describe_earlier_work(const HostFinding& finding) {
    const QString line = QString::number(finding.other->where.line);
    if (finding.other->kind == RuntimeCall::Library)
        return Program::tr("the call of %1 at line %2").arg(text(finding.kernel), line);
    if (finding.other->kind == RuntimeCall::Launch)
        return Program::tr("the launch of %1 at line %2").arg(text(finding.kernel), line);
    return (finding.other->kind == RuntimeCall::Set ? Program::tr("the cudaMemset at line %1")
                                                    : Program::tr("the copy at line %1"))
        .arg(line);
}

QString describe_stream_race(const HostFinding& finding) {
    const QString name = name_of(finding.operand);
    const QString own = finding.mistake == HostFindingKind::HostTouchesPending
                            ? Program::tr("Host code uses %1 here, at byte %2.")
                        : finding.mistake == HostFindingKind::HostChangedPending
                            ? Program::tr("Before this call, host code changed %1, at byte %2.")
                        : finding.writes ? Program::tr("This call writes %1, at byte %2.")
                                         : Program::tr("This call reads %1, at byte %2.");
    const QString other = finding.other->writes ? Program::tr("On a GPU, %1 may still be writing there.")
                                                : Program::tr("On a GPU, %1 may still be reading there.");
    const QString advice = finding.mistake == HostFindingKind::StreamsRace
                               ? Program::tr(
                                     "The two calls are in different streams, so they can run in any order. Use one "
                                     "stream, or make this stream wait with cudaStreamWaitEvent().")
                               : Program::tr(
                                     "That call only queues its work, and returns at once. Wait for the work to finish "
                                     "first, for example with cudaDeviceSynchronize().");
    return QStringList{own.arg(name, unsigned_number(finding.amount)), other.arg(describe_earlier_work(finding)),
                       advice}
        .join(' ');
}

QString describe_warning(const HostFinding& finding) {
    const QString name = name_of(finding.operand);
    if (finding.mistake == HostFindingKind::FillIsNoByte)
        return Program::tr(
                   "cudaMemset sets each byte, and %1 does not fit in a byte. So every byte of %2 becomes %3. To "
                   "set whole numbers, copy them from the host, or write them in a kernel.")
            .arg(number(static_cast<std::int32_t>(finding.amount)), name, unsigned_number(finding.amount & 0xFF));
    if (finding.mistake == HostFindingKind::FillReadAsNumber)
        return Program::tr(
                   "cudaMemset sets each byte of %1 to %2, but %3 reads numbers of %4 bytes there, which are not "
                   "%2. To set whole numbers, copy them from the host, or write them in a kernel.")
            .arg(name, unsigned_number(finding.amount), text(finding.kernel), unsigned_number(finding.limit));
    if (finding.mistake == HostFindingKind::UnsetOperand)
        return Program::tr(
                   "%1 reads uninitialised data for its operand %2: nothing had been written to that part of %3.")
            .arg(text(finding.kernel), text(finding.parameter), name);
    if (finding.mistake == HostFindingKind::UnsetCopy)

        return Program::tr("This call copies uninitialised data: nothing had been written to that part of %1.")
            .arg(name);
    if (finding.mistake == HostFindingKind::Leak)
        return Program::tr(
                   "The program never calls %1 for %2 (%3). The driver frees the memory at exit, so the leak matters "
                   "only if the program allocates in a loop or runs for a long time.")
            .arg(release_of(finding.operand.memory), name, bytes(finding.amount));
    const QString cause = Program::tr("The program ends without waiting for %1.").arg(text(finding.kernel));
    const QString effect =
        finding.amount != 0
            ? Program::tr(
                  "A kernel's printf output appears only when the host waits for the GPU, so this output is lost.")
            : Program::tr(
                  "A launch returns at once, so the kernel may not have run, and its errors are never reported.");
    return QStringList{cause, effect, Program::tr("Call cudaDeviceSynchronize() after the launch.")}.join(' ');
}

QString describe_once(const HostFinding& finding) {
    if (finding.other) return describe_stream_race(finding);
    if (finding.severity() == Severity::Warning) return describe_warning(finding);
    if (finding.mistake <= HostFindingKind::NotAVariable)
        return describe_copy(finding) + ' ' + Program::tr("The call changed no memory.");
    switch (finding.mistake) {
    case HostFindingKind::HostPointer:
    case HostFindingKind::UsedAfterFree: return describe_pointer(finding);
    case HostFindingKind::OperandTooSmall:
        return Program::tr(
                   "%1 needs %2 bytes for its operand %3, but %4 has only %5 bytes from the given pointer to its end. "
                   "Check the sizes that the call was given. The call changed no memory.")
            .arg(text(finding.kernel), unsigned_number(finding.amount), text(finding.parameter),
                 name_of(finding.operand), unsigned_number(finding.limit));
    case HostFindingKind::HostTouchesDevice:
    case HostFindingKind::Crash: return describe_crash(finding);
    case HostFindingKind::Stopped: return Program::tr("The program was stopped before it finished.");
    default: return describe_free(finding);
    }
}

}  // namespace

QString headline(const RuntimeCall& step) {
    switch (step.kind) {
    case RuntimeCall::Allocate:
        return step.to.memory == MemoryType::Registered ? Program::tr("Register") : Program::tr("Allocate");
    case RuntimeCall::Free: return Program::tr("Free");
    case RuntimeCall::Copy: return Program::tr("Copy");
    case RuntimeCall::Set: return Program::tr("Set");
    case RuntimeCall::Wait: return Program::tr("Wait");
    case RuntimeCall::Reset: return Program::tr("Reset");
    case RuntimeCall::Library: return text(step.function);
    case RuntimeCall::Launch: break;
    }
    return step.is_library_launch() ? QStringLiteral("Thrust/CUB") : text(step.report->outcome.kernel_name);
}

QString describe(const RuntimeCall& step) {
    QStringList parts;
    if (step.kind == RuntimeCall::Launch) {
        const Launch& launch = step.report->outcome.scenario.launch;
        parts << shape(launch.grid).remove(' ') << shape(launch.block).remove(' ');
        if (launch.shared_bytes != 0) parts << QString::number(launch.shared_bytes);
        parts = QStringList{"<<<" + parts.join(QStringLiteral(", ")) + ">>>"};
        if (step.repeats) parts << Program::tr("a repeat");
        if (step.parent) parts << Program::tr("launched by a kernel");
    } else if (step.kind == RuntimeCall::Copy) {
        parts << briefly(step.from) + QStringLiteral(" → ") + briefly(step.to);
    } else if (step.kind == RuntimeCall::Allocate) {
        if (!step.to.name.empty()) parts << text(step.to.name);
        if (step.to.name.empty() || step.to.memory != MemoryType::Device) parts << kind_of(step.to.memory);
    } else if (step.kind == RuntimeCall::Free || step.kind == RuntimeCall::Set) {
        parts << name_of(step.to);
    }
    if (step.bytes != 0 && step.kind != RuntimeCall::Free) parts << bytes(step.bytes);
    if (step.is_refused) parts << Program::tr("refused");
    return parts.join(QStringLiteral(", "));
}

QString headline(const HostFinding& finding) {
    if (finding.mistake <= HostFindingKind::NotAVariable) return Program::tr("Bad copy");
    switch (finding.mistake) {
    case HostFindingKind::HostPointer: return Program::tr("Host memory given to a kernel");
    case HostFindingKind::UsedAfterFree: return Program::tr("Used after it was freed");
    case HostFindingKind::HostTouchesDevice:
    case HostFindingKind::Crash: return Program::tr("The program crashed");
    case HostFindingKind::StreamsRace: return Program::tr("Two streams race");
    case HostFindingKind::HostTouchesPending:
    case HostFindingKind::HostChangedPending: return Program::tr("The host did not wait");
    case HostFindingKind::Stopped: return Program::tr("Stopped");
    case HostFindingKind::Leak: return Program::tr("Never freed");
    case HostFindingKind::MissingSync: return Program::tr("Never waited for");
    case HostFindingKind::OperandTooSmall: return Program::tr("A library call goes out of bounds");
    case HostFindingKind::UnsetOperand:
    case HostFindingKind::UnsetCopy: return Program::tr("Uninitialised device memory");
    case HostFindingKind::FillIsNoByte:
    case HostFindingKind::FillReadAsNumber: return Program::tr("cudaMemset sets bytes");
    default: return Program::tr("Bad free");
    }
}

QString describe(const HostFinding& finding) {
    const QString once = describe_once(finding) + (finding.cause ? ' ' + describe(*finding.cause, {}) : QString());
    return finding.count == 1
               ? once
               : once + ' ' + Program::tr("This happened %1 times at this line.").arg(unsigned_number(finding.count));
}

QString describe_line(const record::Transcript& transcript, const SourceLine& where) {
    return transcript.project.files.size() + transcript.project.host_files.size() > 1
               ? Program::tr("%1 of %2").arg(QString::number(where.line), text(where.file))
               : QString::number(where.line);
}

QString describe_ending(const record::Transcript& transcript) {
    if (!transcript.exit_code) return Program::tr("The program was stopped.");
    return Program::tr("The program ended with exit code %1.").arg(*transcript.exit_code);
}

QStringList notes_on(const record::Transcript& transcript) {
    QStringList notes;
    if (transcript.asks_event_times)
        notes << Program::tr(
            "The times that the program measured show how long gridlens took to check its kernels, not how fast they "
            "run on a GPU.");
    if (const auto repeats =
            std::ranges::count_if(transcript.steps, [](const RuntimeCall& step) { return step.repeats.has_value(); });
        repeats != 0)
        notes << Program::tr(
                     "Launches that were not checked again: %1. Each repeats an earlier launch that was checked, and "
                     "makes exactly the same accesses.")
                     .arg(number(repeats));
    const auto is_sampled = [](const RuntimeCall& step) {
        return step.report && step.report->outcome.trace && step.report->outcome.trace->sampled_blocks;
    };
    if (const auto sampled = std::ranges::count_if(transcript.steps, is_sampled); sampled != 0)
        notes << Program::tr(
                     "Launches that were too long to check in full: %1. Races and uninitialised reads were looked for "
                     "only "
                     "in their first and last blocks, and gaps not at all. “gridlens record --check-all” checks every "
                     "block.")
                     .arg(number(sampled));
    if (transcript.has_other_random_numbers)
        notes << Program::tr(
            "The random numbers from cuRAND have the right distribution, but are not the ones that NVIDIA's library "
            "would give.");
    if (transcript.output_is_cut)
        notes << Program::tr("The program printed more than %1, so some of its output is missing.")
                     .arg(bytes(record::Transcript::most_output_bytes));
    for (const Source& file : transcript.project.all_files()) notes << describe_undecoded(file);
    if (transcript.project.is_one_file()) notes << describe_missing_includes(transcript.project.files.front());
    notes.removeAll(QString());
    return notes;
}

QStringList describe_pointers(const Scenario& scenario, const Signature& signature) {
    QStringList sentences;
    for (const Parameter& parameter : scenario.recorded ? signature : Signature()) {
        if (!parameter.is_pointer) continue;
        const auto target = scenario.recorded->pointers.find(parameter.name);
        if (target == scenario.recorded->pointers.end()) {
            if (!scenario.buffers.contains(parameter.name))
                sentences << Program::tr("The pointer %1 does not point to device memory.")
                                 .arg(as_written(text(parameter.name)));
        } else if (!parameter.is_texture && target->second != PointerTarget{parameter.name}) {
            sentences << Program::tr("The pointer %1 points to %2, counting from the start of the allocation.")
                             .arg(as_written(text(parameter.name)),
                                  as_written(element_name(target->second.buffer,
                                                          target->second.offset / std::int64_t{parameter.type.bytes})));
        }
    }
    return sentences;
}

}  // namespace gridlens::wording
