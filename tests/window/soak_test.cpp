#include <QTest>

#include "gpu/device/card.h"
#include "tests/window/monkey.h"
#include "tests/window/suites.h"
#include "ui/course/examples.h"
#include "ui/session/shape_table.h"

namespace gridlens::test {
namespace {

/// Brings the window into one and the same state, so that only what has piled up can differ, and counts what is alive.
QString live_objects(WindowDriver& desk) {
    desk.session.presentation.set_presenting(false);
    desk.session.shapes.set_second_shape(std::nullopt);
    desk.session.presentation.show_page(ui::Page::Thread);
    // The latest buffers' data is kept, up to a bound, and a card has a copy of each. This fills that cache.
    for (std::uint32_t size = 1; size <= 32; ++size) {
        desk.open_source("__global__ void k(int* out) { out[threadIdx.x] = 1; }", {1}, {size},
                         {"out=" + std::to_string(size)});
        desk.settle();
    }
    desk.session.scenario.open(course::example("invert").scenario, {});
    desk.review();
    // The second canvas keeps its context and interop buffer from its first opening on, whenever chance brings that.
    desk.compare_with({{128, 96}, {8, 8}});
    desk.press("Close the second canvas");
    desk.await_costs();
    desk.picture();
    // The pauses before timing and before a backup must pass, and then their jobs end.
    QTest::qWait(400);
    WindowDriver::wait_for([] { return live_count(LiveKind::Job) == 0; });
    desk.settle();
    // Spare blocks are kept on purpose. Their bound has a test of its own.
    if (desk.session.worker.has_card()) desk.session.worker.engine()->card->free_spare_blocks();
    QString counts = QStringLiteral("%1 traces, %2 storages, %3 device allocations, %4 textures");
    for (const LiveKind kind : {LiveKind::Trace, LiveKind::Storage, LiveKind::DeviceAllocation, LiveKind::Texture})
        counts = counts.arg(live_count(kind).load());
    return counts;
}

void check_nothing_is_stale(WindowDriver& desk) {
    desk.settle();
    const Outcome* outcome = desk.session.run.outcome();
    if (outcome == nullptr) {
        const std::optional<Error>& failure = desk.session.run.failure();
        QVERIFY(failure && failure->kind() != ErrorKind::Internal);
        return;
    }
    QVERIFY(outcome->scenario == desk.session.scenario.current());
    // A new canvas has no old textures, and no frame from before. No events pass, so nothing else changes meanwhile.
    ui::Canvas fresh(ui::CanvasModels::of(desk.session));
    fresh.setAttribute(Qt::WA_DontShowOnScreen);
    fresh.resize(desk.canvas.size());
    fresh.show();
    const QImage shown = desk.picture();
    QEvent redraw(QEvent::PaletteChange);
    QCoreApplication::sendEvent(&desk.canvas, &redraw);
    QCOMPARE(desk.picture(), shown);
    desk.canvas.fit();
    QCOMPARE(fresh.surface()->grabFramebuffer().convertToFormat(QImage::Format_RGB32), desk.picture());
}

constexpr int short_soak = 300, long_soak = 5000;

void use_at_random(EngineChoice engine, int actions) {
    WindowDriver desk(engine);
    // Software OpenGL takes most of the time.
    desk.window.resize(1024, 560);
    const QString at_first = live_objects(desk);
    qInfo("alive in the fixed state: %s", qPrintable(at_first));
    QVERIFY(live_count(LiveKind::Trace) > 0 && live_count(LiveKind::Texture) > 0);
    QCOMPARE(live_count(LiveKind::DeviceAllocation) > 0, engine == EngineChoice::Gpu);
    Monkey monkey(desk, qEnvironmentVariableIntValue("GRIDLENS_TEST_SEED"));
    for (int action = 1; action <= actions && !QTest::currentTestFailed(); ++action) {
        monkey.act();
        if (action % 50 == 0) check_nothing_is_stale(desk);
        if (action % 1000 == 0 || action == actions) QCOMPARE(live_objects(desk), at_first);
    }
    QCOMPARE(desk.session.worker.has_card(), engine == EngineChoice::Gpu);
}

void soak(EngineChoice engine, int actions) {
    use_at_random(engine, actions);
    // Once the window has closed, nothing at all is left.
    for (const LiveKind kind :
         {LiveKind::Trace, LiveKind::Storage, LiveKind::DeviceAllocation, LiveKind::Texture, LiveKind::Job})
        QCOMPARE(live_count(kind).load(), 0);
}

}  // namespace

class SoakTests : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void briefly() { soak(EngineChoice::Cpu, short_soak); }

    static void on_the_cpu() { soak(EngineChoice::Cpu, long_soak); }

    static void on_the_card() {
        if (const QString reason = WindowDriver::why_no_card(); !reason.isEmpty()) QSKIP(qPrintable(reason));
        soak(EngineChoice::Gpu, long_soak);
    }
};

std::unique_ptr<QObject> soak_tests() { return std::make_unique<SoakTests>(); }

}  // namespace gridlens::test

#include "gpu/model/live_objects.h"
#include "soak_test.moc"
