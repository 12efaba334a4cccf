#include "ui/files/sheet_maker.h"

#include <QDate>
#include <algorithm>

#include "gpu/run/block_shapes.h"
#include "gpu/run/runner.h"

namespace gridlens::files {
namespace {

MeasuredKernel& entry_for(MeasurementSheet& sheet, Runner& runner, const Outcome& outcome) {
    const std::string fingerprint = fingerprint_of(outcome.scenario, outcome.architecture);
    const auto known = std::ranges::find(sheet.kernels, fingerprint, &MeasuredKernel::fingerprint);
    if (known != sheet.kernels.end()) return *known;
    return sheet.kernels.emplace_back(MeasuredKernel{
        outcome.scenario.kernel,
        fingerprint,
        {runner.time(outcome, HostMemory::Pageable).value(), runner.time(outcome, HostMemory::Pinned).value()}});
}

std::map<int, Measurement> time_with_each_cap(Runner& runner, const Outcome& outcome) {
    std::map<int, Measurement> times{{0, runner.time_kernel(outcome).value()}};
    const std::optional<Resources> resources = runner.profile(outcome).resources;
    for (const int cap : offered_register_caps)
        if (resources && cap < static_cast<int>(resources->registers))
            times[cap] = runner.time_kernel(outcome, cap).value();
    return times;
}

}  // namespace

MeasurementSheet start_sheet(Runner& runner) {
    if (!runner.status().card) throw Error(Problem::NoCardInUse);
    return {runner.status().info->name, QDate::currentDate().toString(Qt::ISODate).toStdString()};
}

std::size_t add_to_sheet(MeasurementSheet& sheet, Runner& runner, const Scenario& scenario, Recorded recorded) {
    const std::vector<Dim3> presets = preset_shapes(work_rank(scenario));
    std::vector<Dim3> shapes{scenario.launch.block};
    for (const std::vector<Dim3>& more : {presets, sensible_shapes(work_rank(scenario))})
        for (const Dim3 block : more)
            if (std::ranges::count(shapes, block) == 0) shapes.push_back(block);

    std::size_t timed = 0;
    for (const Dim3 block : shapes) {
        const Outcome outcome = runner.run(with_block(scenario, block), {BuildChoice::Both});
        if (outcome.untimed) continue;
        ++timed;
        if (sheet.find(outcome.scenario, outcome.architecture)) continue;
        const bool is_own = block == scenario.launch.block;
        const bool is_preset = std::ranges::count(presets, block) != 0;
        MeasuredLaunch measured{outcome.scenario.launch, time_with_each_cap(runner, outcome)};
        if (is_own || is_preset) measured.timeline = runner.record_timeline(outcome);
        if (is_own || (is_preset && recorded == Recorded::Presets)) measured.schedule = runner.record_schedule(outcome);
        entry_for(sheet, runner, outcome).launches.push_back(std::move(measured));
    }
    return timed;
}

}  // namespace gridlens::files
