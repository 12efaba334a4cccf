#include "app/sheet_maker.h"

#include <QDate>
#include <algorithm>

#include "gpu/run/block_shapes.h"
#include "gpu/run/measurements.h"
#include "gpu/run/profile.h"
#include "gpu/run/runner.h"

namespace gridlens::files {
namespace {

MeasuredKernel& entry_for(MeasurementSheet& sheet, Runner& runner, const Outcome& outcome) {
    const std::string fingerprint = fingerprint_of(outcome.scenario, outcome.architecture);
    const auto known = std::ranges::find(sheet.kernels, fingerprint, &MeasuredKernel::fingerprint);
    if (known != sheet.kernels.end()) return *known;
    return sheet.kernels.emplace_back(MeasuredKernel{outcome.scenario.kernel,
                                                     fingerprint,
                                                     {time_launch(runner, outcome, HostMemory::Pageable).value(),
                                                      time_launch(runner, outcome, HostMemory::Pinned).value()}});
}

std::map<int, Measurement> time_with_each_cap(Runner& runner, const Outcome& outcome) {
    std::map<int, Measurement> times{{0, time_kernel(runner, outcome).value()}};
    const std::optional<KernelResources> resources = profile_launch(runner, outcome).resources;
    for (const int cap : offered_register_caps)
        if (resources && cap < static_cast<int>(resources->registers))
            times[cap] = time_kernel(runner, outcome, cap).value();
    return times;
}

}  // namespace

MeasurementSheet start_sheet(Runner& runner) {
    if (!runner.engines().status().card) throw Error(ErrorKind::NoCardInUse);
    return {runner.engines().status().info->name, QDate::currentDate().toString(Qt::ISODate).toStdString()};
}

std::size_t add_to_sheet(MeasurementSheet& sheet, Runner& runner, const Scenario& scenario, ScheduleChoice recorded) {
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
        if (is_own || is_preset) measured.timeline = record_timeline(runner, outcome);
        if (is_own || (is_preset && recorded == ScheduleChoice::Presets))
            measured.schedule = record_schedule(runner, outcome);
        entry_for(sheet, runner, outcome).launches.push_back(std::move(measured));
    }
    return timed;
}

}  // namespace gridlens::files
