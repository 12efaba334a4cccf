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
            .arg(elements(verdict.count), element_name(verdict.buffer, static_cast<std::int64_t>(verdict.limit)));
    case Verdict::Serial:
        return Verdicts::tr(
                   "The result is right, but the work is not shared among the threads: one of them accesses memory %1 "
                   "times, where %2 are enough.")
            .arg(count, unsigned_number(verdict.limit));
    case Verdict::TooManySectors:
        return Verdicts::tr("The result is right, but it moves %1 sectors of global memory, and %2 are allowed.")
            .arg(count, unsigned_number(verdict.limit));
    default:
        return Verdicts::tr("The result is right, but it takes %1 wavefronts in shared memory, and %2 are allowed.")
            .arg(count, unsigned_number(verdict.limit));
    }
}

}  // namespace

std::string_view name_of(Verdict::Kind kind) {
    constexpr std::array<std::string_view, 10> names{"passed",       "cannot-run", "other-parameters", "fault",
                                                     "wrong-result", "traffic",    "traffic",          "serial",
                                                     "not-graded",   "skipped"};
    return names[kind];
}

QString describe(const Verdict& verdict) {
    if (verdict.kind == Verdict::Passed) return Verdicts::tr("All %1 cases pass.").arg(verdict.passed_cases);
    if (verdict.kind == Verdict::OtherParameters)
        return Verdicts::tr("The kernel's parameters must keep the names and types that the exercise gave them.");
    if (verdict.kind == Verdict::NotGraded)
        return Verdicts::tr("Not graded, because this machine failed, and not the answer. %1")
            .arg(describe(*verdict.error).section('\n', 0, 1).simplified());
    if (verdict.error && verdict.error->problem() == Problem::MissingHeader)
        return Verdicts::tr("The answer includes %1, but it is judged alone, with only the exercise's own headers.")
            .arg(text(verdict.error->values()[1]));
    if (verdict.error) return describe(*verdict.error).section('\n', 0, 1).simplified();
    const QString sizes = describe_sizes(*verdict.failing);
    return sizes.isEmpty() ? describe_failure(verdict)
                           : Verdicts::tr("With %1: %2").arg(sizes, describe_failure(verdict));
}

}  // namespace gridlens::wording
