#include <algorithm>
#include <iostream>

#include "app/commands.h"
#include "app/progress_line.h"
#include "gpu/run/block_shapes.h"
#include "gpu/run/runner.h"
#include "ui/files/measurement_file.h"
#include "ui/paint/default_picture.h"
#include "ui/reports/sweep_report.h"
#include "ui/wording/findings.h"

namespace gridlens::app {

int sweep(const SweepOptions& options) {
    const RunOptions run_options = options.launch.run_options();
    const BuildTarget target = options.launch.target();
    const auto sheet = options.launch.measurements
                           ? files::read_measurements(QString::fromStdString(*options.launch.measurements))
                           : files::built_in_measurements();
    Runner runner(options.launch.engine_choice(), ui::draw_default_picture);
    runner.target().set(target);
    const Scenario scenario = options.launch.scenario(runner);
    std::vector<Dim3> blocks = sensible_shapes(std::max(work_rank(scenario), scenario.launch.block.rank()));
    if (std::ranges::count(blocks, scenario.launch.block) == 0) blocks.push_back(scenario.launch.block);

    const bool has_card = runner.engines().status().card != nullptr;
    reports::SweepReport report{scenario.kernel,
                                has_card ? EngineKind::Gpu : EngineKind::Cpu,
                                {},
                                has_card ? runner.engines().status().info->name : sheet->card,
                                has_card ? std::string() : sheet->date,
                                wording::describe_guesses(with_block(scenario, scenario.launch.block))};
    std::atomic<std::size_t> done = 0;
    ProgressLine progress([&] { return std::to_string(done) + '/' + std::to_string(blocks.size()); });
    for (const Dim3 block : blocks) {
        done = report.shapes.size();
        const Scenario shaped = with_block(scenario, block);
        ShapeResult& result = report.shapes.emplace_back(try_shape(runner, shaped, run_options));
        if (has_card || result.has_error() || run_options.build == BuildChoice::Debug) continue;
        if (const auto stored = sheet->find(shaped, runner.target().architecture()))
            result.time = stored->kernel_time(target.register_cap);
    }
    progress.finish();
    std::ranges::stable_sort(report.shapes, comes_before);
    std::cout << (options.json  ? reports::to_json(report)
                  : options.csv ? reports::to_csv(report)
                                : reports::to_text(report).toStdString());
    return std::ranges::any_of(report.shapes, &ShapeResult::has_error) ? exit_found_error : exit_clean;
}

}  // namespace gridlens::app
