#include <QCoreApplication>
#include <iostream>

#include "app/commands.h"
#include "gpu/run/runner.h"
#include "ui/files/default_picture.h"
#include "ui/files/examples.h"
#include "ui/files/measurement_file.h"
#include "ui/files/sheet_maker.h"

namespace gridlens::app {
namespace {

struct Measure {
    Q_DECLARE_TR_FUNCTIONS(Measure)
};

void tell(const QString& line) { std::cout << line.toStdString() << '\n' << std::flush; }

}  // namespace

int measure(const MeasureOptions& options) {
    const QString output = QString::fromStdString(options.output);
    // A forgotten first argument must not write over a kernel.
    if (!files::is_measurement_file(output)) throw Error(Problem::NotForMeasurements, {options.output});
    Runner runner(EngineChoice::Gpu, files::draw_default_picture);
    files::MeasurementSheet sheet = files::start_sheet(runner);
    std::vector<files::Example> all = files::examples();
    for (const std::string& file : options.files) {
        LaunchOptions launch;
        launch.file = file;
        all.push_back({{}, {}, QString::fromStdString(file), launch.scenario(runner)});
    }
    for (const files::Example& each : all) {
        const std::size_t shapes = files::add_to_sheet(
            sheet, runner, each.scenario, &each == &all.front() ? files::Recorded::Presets : files::Recorded::OwnShape);
        tell(shapes != 0 ? Measure::tr("%1: %2 shapes").arg(each.title, QString::number(shapes))
                         : Measure::tr("%1: no shape can be timed").arg(each.title));
    }
    for (const Experiment experiment : all_experiments)
        sheet.experiments[experiment] = runner.run_experiment(experiment).value();
    files::write_measurements(sheet, output);
    tell(Measure::tr("Wrote %1, from the %2.").arg(output, QString::fromStdString(sheet.card)));
    return exit_clean;
}

}  // namespace gridlens::app
