#include "ui/files/measurement_sheet.h"

#include <QCryptographicHash>
#include <algorithm>

#include "ui/files/source_file.h"

namespace gridlens::files {

std::optional<Measurement> StoredLaunch::kernel_time(int register_cap) const {
    const auto found = measured.kernel.find(register_cap);
    return found != measured.kernel.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<Timing> StoredLaunch::timing(HostMemory memory) const {
    const std::optional<Measurement> kernel = kernel_time(0);
    if (!kernel) return std::nullopt;
    const Timing& transfers = of.transfers[static_cast<int>(memory)];
    return Timing{memory, transfers.upload, transfers.download, *kernel};
}

std::optional<StoredLaunch> MeasurementSheet::find(const Scenario& scenario, int architecture) const {
    std::string fingerprint;
    for (const MeasuredKernel& kernel : kernels) {
        const auto launch = std::ranges::find(kernel.launches, scenario.launch, &MeasuredLaunch::launch);
        if (kernel.name != scenario.kernel || launch == kernel.launches.end()) continue;
        // The fingerprint is computed last and only once, because hashing the user's own data can be slow.
        if (fingerprint.empty()) fingerprint = fingerprint_of(scenario, architecture);
        if (kernel.fingerprint == fingerprint) return StoredLaunch{kernel, *launch};
    }
    return std::nullopt;
}

std::string fingerprint_of(const Scenario& scenario, int architecture) {
    QCryptographicHash hash(QCryptographicHash::Sha256);
    const auto add = [&](std::initializer_list<QByteArrayView> parts) {
        for (const QByteArrayView part : parts) {
            hash.addData(QByteArray::number(part.size()) + ':');
            hash.addData(part);
        }
    };
    const Source source = with_own_headers(scenario.source);
    add({source.text, scenario.kernel, source.formula.index, std::to_string(source.formula.form),
         source.formula.is_guarded ? "guarded" : ""});
    for (const auto& [name, text] : source.headers) add({"header", name, text});
    // A kernel that tests `__CUDA_ARCH__` compiles to different code for each architecture. Times that were stored
    // without an architecture are for compute capability 7.5.
    if (source.mentions("__CUDA_ARCH__") && architecture != 75) add({"architecture", std::to_string(architecture)});
    for (const std::string& macro : source.macros) add({"macro", macro});
    for (const auto& [name, value] : scenario.scalars) add({"scalar", name, value});
    const auto add_data = [&](const char* kind, const std::string& name, const BufferSpec& spec) {
        add({kind, name, to_string(spec.shape), fill_name(spec.fill), std::to_string(spec.channels)});
        if (spec.fill == Fill::Picture && spec.picture) add({std::to_string(spec.picture->width), spec.picture->rgba});
        if (spec.fill == Fill::Array && spec.array) add({spec.array->item.name, spec.array->bytes});
        if (spec.fill == Fill::Recorded) add({spec.snapshot.data->bytes()});
    };
    for (const auto& [name, spec] : scenario.buffers) add_data("buffer", name, spec);
    for (const auto& [name, spec] : scenario.variables) add_data("variable", name, spec);
    if (scenario.recorded) {
        for (const Bytes& parameter : scenario.recorded->parameters) add({"parameter", parameter});
        for (const auto& [name, data] : scenario.recorded->variables) add({"variable", name, data->bytes()});
    }
    return hash.result().left(16).toHex().toStdString();
}

}  // namespace gridlens::files
