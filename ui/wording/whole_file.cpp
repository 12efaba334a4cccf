#include "ui/wording/whole_file.h"

#include <QCoreApplication>

#include "gpu/lower/compiled_kernel.h"
#include "gpu/model/number_array.h"
#include "gpu/run/kernel_choice.h"
#include "gpu/source/undecoded.h"
#include "gpu/source/whole_file.h"
#include "ui/wording/errors.h"
#include "ui/wording/quantities.h"

namespace gridlens::wording {
namespace {

struct WholeFile {
    Q_DECLARE_TR_FUNCTIONS(WholeFile)
};

}  // namespace

std::optional<Error> host_error(const Outcome& outcome) {
    const std::optional<Error>& error = outcome.kernel->host_error;
    return error ? as_paste_errors(*error, outcome.scenario.source).value_or(*error) : error;
}

QString describe_host_error(const Error& error, const Source& source) {
    const std::map<int, QString> lines = errors_by_line(error, source.name);
    const QString first =
        error.kind() == ErrorKind::MissingHeader || error.values().empty() ? describe(error).section('\n', 0, 0)
        : lines.empty()
            ? text(error.values().front()).section('\n', 0, 0)
            : WholeFile::tr("Line %1: %2").arg(QString::number(lines.begin()->first), lines.begin()->second);
    return WholeFile::tr("The host code does not compile, so the kernel was compiled without it.") + ' ' + first;
}

QString describe_missing_includes(const Source& source) {
    if (source::is_only_for_pytorch(source.text))
        return WholeFile::tr(
            "This is a PyTorch extension. Its kernels are checked, and its host code is left out, so PyTorch is not "
            "needed.");
    if (!source::lacks_stdio(source.text) || !source::is_program(source.text)) return {};
    return WholeFile::tr(
        "gridlens includes the usual C headers for you. To build with nvcc alone, add: #include <cstdio>");
}

QString describe_undecoded(const Source& source) {
    const std::optional<std::string> file = source::undecoded_file(source);
    if (!file) return {};
    return WholeFile::tr(
               "%1 is not in the encoding %2, so some of its text looks wrong. The compiler reads the original bytes, "
               "so the results are not affected.")
        .arg(text(*file), text(source.encoding.empty() ? "UTF-8" : source.encoding));
}

QStringList describe_narrowed_data(const Scenario& scenario, const Signature& signature) {
    QStringList notes;
    for (const Parameter& parameter : signature) {
        const auto spec = scenario.buffers.find(parameter.name);
        if (spec == scenario.buffers.end()) continue;
        const bool holds_bytes = !parameter.type.fields.empty() && parameter.type.fields[0].bytes == 1;
        if (spec->second.fill == Fill::Array ? spec->second.array->is_rounded_by(parameter.type)
                                             : holds_bytes && spec->second.is_deep_picture())
            notes << WholeFile::tr(
                         "The file for %1 has numbers with more precision than %2 can hold, so they were rounded.")
                         .arg(text(parameter.name), text(parameter.type.name));
    }
    return notes;
}

}  // namespace gridlens::wording
