// Each panel here stands alone, with only the models that it takes and no main window.
#include <QAbstractButton>
#include <QComboBox>
#include <QSignalSpy>
#include <QSpinBox>
#include <QTest>

#include "gpu/run/runner.h"
#include "tests/window/suites.h"
#include "ui/course/examples.h"
#include "ui/paint/charts/bar_chart.h"
#include "ui/paint/default_picture.h"
#include "ui/session/inspection.h"
#include "ui/session/run_model.h"
#include "ui/session/scenario_model.h"
#include "ui/session/selection_model.h"
#include "ui/session/view_model.h"
#include "ui/session/worker.h"
#include "ui/views/common/shape_panel.h"
#include "ui/views/owners/view_bar.h"

namespace gridlens::test {

class PanelTests : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void the_shape_panel_needs_only_a_scenario() {
        ui::ScenarioModel scenario;
        const ui::ShapePanel panel(scenario);
        scenario.open(course::example("invert").scenario, {});
        const QSignalSpy runs(&scenario, &ui::ScenarioModel::run_needed);
        panel.findChild<QSpinBox*>("blockDim.x")->setValue(64);
        QCOMPARE(runs.size(), 1);
        QCOMPARE(scenario.current().launch.block.x, 64U);
        QCOMPARE(panel.findChild<QSpinBox*>("gridDim.x")->value(), 1024 / 64);
    }

    static void the_view_bar_follows_a_run() {
        ui::Worker worker(std::make_unique<Runner>(EngineChoice::Cpu, ui::draw_default_picture), {});
        ui::ScenarioModel scenario;
        ui::RunModel run(worker, scenario);
        ui::SelectionModel selection(scenario, run);
        ui::ViewModel view(scenario, run, selection);
        ui::Inspection inspection({worker, run, selection, view});
        const ui::ViewBar bar({run, view, inspection});
        scenario.open(course::example("add-16").scenario, {});
        QTRY_VERIFY_WITH_TIMEOUT(run.trace() != nullptr, 30'000);
        QCOMPARE(view.current().direction, Direction::Writes);
        for (QComboBox* box : bar.findChildren<QComboBox*>())
            if (box->currentText() == "c") QTest::keyClick(box, Qt::Key_Up);
        QCOMPARE(view.current().buffer, 1U);
        QCOMPARE(view.current().direction, Direction::Reads);
    }

    // The view is reset to the first buffer, which the trace of a kernel without buffers does not have.
    static void panels_hear_of_another_kernel_only_with_its_trace() {
        ui::Worker worker(std::make_unique<Runner>(EngineChoice::Cpu, ui::draw_default_picture), {});
        ui::ScenarioModel scenario;
        const ui::RunModel run(worker, scenario);
        scenario.open(course::example("hello").scenario, {});
        QTRY_VERIFY_WITH_TIMEOUT(run.trace() != nullptr, 30'000);
        QVERIFY(run.trace()->buffers.empty());
        std::optional<std::size_t> buffers;
        connect(&scenario, &ui::ScenarioModel::kernel_changed, [&] { buffers = run.trace()->buffers.size(); });
        scenario.edit_source({"other.cu", "__global__ void other(int* out) { out[threadIdx.x] = 1; }"});
        QTRY_VERIFY_WITH_TIMEOUT(buffers.has_value(), 30'000);
        QCOMPARE(*buffers, 1U);
    }

    static void a_chart_paints_without_a_widget() {
        ui::BarChart chart;
        chart.show_bars({{"long", 2, "2"}, {"short", 1, "1"}});
        chart.lay_out(400, QFont());
        QImage image(chart.width(), chart.height(), QImage::Format_RGB32);
        image.fill(Qt::white);
        QPainter painter(&image);
        chart.paint(painter);
        const auto length_at = [&](int y) {
            const auto* row = reinterpret_cast<const QRgb*>(image.constScanLine(y));
            return std::count(row, row + image.width(), ui::Colours::current().transfer.rgb());
        };
        QVERIFY(length_at(chart.height() / 4) > 200);
        QVERIFY(std::abs(length_at(chart.height() / 4) - 2 * length_at(chart.height() * 3 / 4)) <= 4);
    }
};

std::unique_ptr<QObject> panel_tests() { return std::make_unique<PanelTests>(); }

}  // namespace gridlens::test

#include "panel_test.moc"
