#pragma once

#include <QElapsedTimer>
#include <QSignalSpy>
#include <QTest>

#include "tests/window/window_driver.h"

// What both engines must do for the window to feel instant.
namespace gridlens::test {

inline void check_a_hundred_quick_changes(WindowDriver& desk) {
    desk.press("preset 20x20");
    const QImage expected = desk.picture();
    const QSignalSpy results(&desk.session.run, &ui::RunModel::outcome_changed);
    for (std::uint32_t change = 99; change > 0; --change) {
        desk.session.scenario.set_block({1 + change % 31, 1 + change % 17});
        QTest::qWait(static_cast<int>(change % 10 == 0 ? 60 : change % 3));
    }
    desk.session.scenario.set_block({20, 20});
    desk.settle();
    const qsizetype delivered = results.size();
    QTest::qWait(300);
    QCOMPARE(results.size(), delivered);
    QCOMPARE(desk.picture(), expected);
}

/// Starts a launch that spins, uses the window meanwhile, and then goes back to one that ends.
inline void check_window_answers_while_a_kernel_runs(WindowDriver& desk) {
    // Only block 0 ever ends.
    desk.open_source(R"(__global__ void k(const int* in, volatile int* out) {
            for (int i = 0; i < 4; i += blockIdx.x == 0) out[threadIdx.x] = in[threadIdx.x];
        })",
                     {1}, {256}, {"in=256", "out=256"});
    desk.settle();
    desk.picture();
    desk.session.scenario.set_grid({3072});
    QTest::qWait(300);
    QVERIFY(desk.session.run.busy());
    QVERIFY(desk.text_of("activity").startsWith("Running"));

    QElapsedTimer clock;
    clock.start();
    desk.point_at({7, 1});
    QVERIFY(desk.text_of("inspector").startsWith("out[71]"));
    desk.session.view.show_buffer(0);
    desk.picture();
    desk.point_at({7, 1});
    QVERIFY(desk.text_of("inspector").startsWith("in[71]"));
    QVERIFY2(clock.elapsed() < 1000 && desk.session.run.busy(), qPrintable(QString::number(clock.elapsed())));
    qInfo("answered in %lld ms", clock.restart());

    desk.session.scenario.set_grid({1});
    desk.settle();
    QVERIFY(desk.session.run.outcome()->findings.empty());
    QVERIFY2(clock.elapsed() < 1000, qPrintable(QString::number(clock.elapsed())));
    qInfo("cancelled and ran again in %lld ms", clock.elapsed());
}

}  // namespace gridlens::test
