#include <QCoreApplication>
#include <iostream>

#include "app/commands.h"
#include "app/sheet_maker.h"
#include "gpu/run/measurements.h"
#include "gpu/run/runner.h"
#include "ui/course/examples.h"
#include "ui/files/measurement_file.h"
#include "ui/paint/default_picture.h"

namespace gridlens::app {
namespace {

struct Measure {
    Q_DECLARE_TR_FUNCTIONS(Measure)
};

void tell(const QString& line) { std::cout << line.toStdString() << '\n' << std::flush; }

}  // namespace

int measure(const MeasureOptions& options) {
    const QString output = QString::fromStdString(options.output);
    // If the user forgets the output argument, the first kernel takes its place and must not be overwritten.
    if (!files::is_measurement_file(output)) throw Error(ErrorKind::NotForMeasurements, {options.output});
    Runner runner(EngineChoice::Gpu, ui::draw_default_picture);
    files::MeasurementSheet sheet = files::start_sheet(runner);
    std::vector<course::Example> all = course::examples();
    for (const std::string& file : options.files) {
        LaunchOptions launch;
        launch.file = file;
        all.push_back({{}, {}, QString::fromStdString(file), launch.scenario(runner)});
    }
    for (const course::Example& each : all) {
        const std::size_t shapes = files::add_to_sheet(
            sheet, runner, each.scenario,
            &each == &all.front() ? files::ScheduleChoice::Presets : files::ScheduleChoice::OwnShape);
        tell(shapes != 0 ? Measure::tr("%1: %2 shapes").arg(each.title, QString::number(shapes))
                         : Measure::tr("%1: no shape can be timed").arg(each.title));
    }
    for (const Experiment experiment : all_experiments)
        sheet.experiments[experiment] = run_experiment(runner, experiment).value();
    files::write_measurements(sheet, output);
    tell(Measure::tr("Wrote %1, with times from the %2.").arg(output, QString::fromStdString(sheet.card)));
    return exit_clean;
}

}  // namespace gridlens::app
