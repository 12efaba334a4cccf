#include "ui/wording/verdicts.h"

#include <QCoreApplication>
#include <QStringList>

#include "ui/wording/causes.h"
#include "ui/wording/errors.h"
#include "ui/wording/findings.h"
#include "ui/wording/quantities.h"

namespace gridlens::wording {
namespace {

struct Verdicts {
    Q_DECLARE_TR_FUNCTIONS(Verdicts)
};

QString describe_failure(const Verdict& verdict) {
    const QString count = unsigned_number(verdict.count);
    switch (verdict.kind) {
    case Verdict::Faulty: return describe(*verdict.finding, verdict.failing->launch);
    case Verdict::WrongResult:
        return Verdicts::tr("The result is wrong in %1. The first is %2.")
            .arg(elements(verdict.result->wrong().count),
                 element_name(verdict.result->buffer().name, verdict.result->wrong().first));
    case Verdict::Serial:
        return Verdicts::tr(
                   "The result is right, but the work is not shared among the threads: one thread accesses memory %1 "
                   "times, while the solution's busiest thread needs only %2.")
            .arg(count, unsigned_number(verdict.limit));
    case Verdict::TooManySectors:
        return Verdicts::tr(
                   "The result is right, but the kernel moves %1 sectors of global memory, and at most %2 are allowed.")
            .arg(count, unsigned_number(verdict.limit));
    default:
        return Verdicts::
            tr("The result is right, but the kernel takes %1 wavefronts in shared memory, and at most %2 are allowed.")
                .arg(count, unsigned_number(verdict.limit));
    }
}

/// `in[4] = 0.5, in[5] = 0.25`, with only the first few of each buffer.
QString list_inputs(const replay::ElementSet& inputs, const std::vector<Buffer>& buffers) {
    constexpr std::size_t most_listed = 4;
    QStringList parts;
    for (const auto& [index, indices] : inputs) {
        const Buffer& buffer = buffers[index];
        std::size_t listed = 0;
        for (const std::int64_t element : indices) {
            if (listed++ == most_listed) break;
            parts << element_name(buffer.name, element) + " = " +
                         value(buffer.type, &buffer.data->bytes()[element * buffer.type.bytes]);
        }
        if (indices.size() > most_listed)
            parts << Verdicts::tr("%1 more up to %2")
                         .arg(unsigned_number(indices.size() - most_listed),
                              element_name(buffer.name, *indices.rbegin()));
    }
    return parts.isEmpty() ? Verdicts::tr("no input") : parts.join(QStringLiteral(", "));
}

}  // namespace

QStringList describe(const ResultComparison& result) {
    const Buffer& buffer = result.buffer();
    const Difference& difference = result.difference;
    const std::size_t start = result.wrong().first * buffer.type.bytes;
    QStringList lines{Verdicts::tr("%1 is %2, but should be %3.")
                          .arg(element_name(buffer.name, result.wrong().first),
                               value(buffer.type, &result.found[start]),
                               value(buffer.type, &difference.expected->bytes()[start]))};
    if (difference.pattern != DifferencePattern::Irregular) lines.back() += ' ' + describe_pattern(difference);
    if (!difference.first_writers)
        lines << Verdicts::tr("No thread wrote it.");
    else if (difference.first_inputs)
        lines << Verdicts::tr("It was made from %1.").arg(list_inputs(*difference.first_inputs, result.buffers));
    if (result.expected_inputs && (!difference.first_writers || result.expected_inputs != difference.first_inputs))
        lines << Verdicts::tr("The expected value is made from %1.")
                     .arg(list_inputs(*result.expected_inputs, result.buffers));
    else if (result.expected_inputs)
        lines << Verdicts::tr("Those are the right inputs, so look at the arithmetic.");
    return lines;
}

std::string_view name_of(Verdict::Kind kind) {
    constexpr std::array<std::string_view, 10> names{"passed",       "cannot-run", "other-parameters", "fault",
                                                     "wrong-result", "traffic",    "traffic",          "serial",
                                                     "not-graded",   "skipped"};
    return names[kind];
}

QString headline(const Verdict& verdict) {
    switch (verdict.kind) {
    case Verdict::Passed: return Verdicts::tr("Passed");
    case Verdict::CannotRun:
        return verdict.error->kind() == ErrorKind::CompileFailed ? Verdicts::tr("Does not compile")
                                                                 : Verdicts::tr("Cannot run");
    case Verdict::OtherParameters: return Verdicts::tr("Other parameters");
    case Verdict::Faulty: return headline(*verdict.finding);
    case Verdict::WrongResult: return Verdicts::tr("Wrong result");
    case Verdict::TooManySectors:
    case Verdict::TooManyWavefronts: return Verdicts::tr("Too much traffic");
    case Verdict::Serial: return Verdicts::tr("Not parallel");
    case Verdict::NotGraded: return Verdicts::tr("Not graded");
    case Verdict::Skipped: break;
    }
    return Verdicts::tr("Skipped");
}

QString describe(const Verdict& verdict) {
    if (verdict.kind == Verdict::Passed) return Verdicts::tr("All %1 cases pass.").arg(verdict.passed_cases);
    if (verdict.kind == Verdict::OtherParameters)
        return Verdicts::tr("The kernel's parameters must keep the names and types that the exercise gave them.");
    if (verdict.kind == Verdict::NotGraded)
        return Verdicts::tr("Not graded, because of a problem with this computer, not with the answer. %1")
            .arg(describe(*verdict.error).section('\n', 0, 1).simplified());
    if (verdict.error && verdict.error->kind() == ErrorKind::MissingHeader)
        return Verdicts::
            tr("The answer includes %1, but an answer is graded by itself and can use only the exercise's own headers.")
                .arg(text(verdict.error->values()[1]));
    if (verdict.error) return describe(*verdict.error).section('\n', 0, 1).simplified();
    const QString sizes = describe_sizes(*verdict.failing);
    return sizes.isEmpty() ? describe_failure(verdict)
                           : Verdicts::tr("With %1: %2").arg(sizes, describe_failure(verdict));
}

}  // namespace gridlens::wording
