#include <QClipboard>
#include <QGuiApplication>
#include <QSpinBox>
#include <QTest>

#include "tests/window/responsiveness.h"
#include "tests/window/suites.h"
#include "ui/views/owners/canvas/overlay.h"

namespace gridlens::test {

class ShapeTests : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void a_preset_refits_the_grid_and_shows_the_arithmetic() {
        WindowDriver desk;
        desk.press("preset 20x20");
        QCOMPARE(desk.session.run.trace()->launch, (Launch{{52, 39}, {20, 20}}));
        QCOMPARE(desk.find<QSpinBox>("gridDim.y").value(), 39);
        QCOMPARE(desk.text_of("counts"), "811,200 threads in 2,028 blocks\n26,364 warps, 24,768 threads idle");
        desk.press("copy launch");
        QCOMPARE(QGuiApplication::clipboard()->text(),
                 "int width = 1024, height = 768;\ndim3 block(20, 20);\ndim3 grid(\n  (width + 19) / 20,   // 52\n"
                 "  (height + 19) / 20); // 39\ninvert<<<grid, block>>>(\n  in, out, width, height);\n");
    }

    static void typing_arrows_and_wheel_each_rerun() {
        WindowDriver desk(EngineChoice::Cpu, "add-1000");
        auto& field = desk.find<QSpinBox>("blockDim.x");
        field.setFocus();
        field.selectAll();
        QTest::keyClicks(&field, "96");
        desk.settle();
        QCOMPARE(desk.session.run.trace()->launch, (Launch{{11}, {96}}));
        QTest::keyClick(&field, Qt::Key_Up);
        desk.settle();
        QCOMPARE(desk.session.run.trace()->launch.block.x, 97U);
        desk.scroll(field, {5, 5}, -2);
        QCOMPARE(desk.session.run.trace()->launch.block.x, 95U);
    }

    static void a_grid_set_by_hand_stays_until_fitted_again() {
        WindowDriver desk(EngineChoice::Cpu, "add-1000");
        QTest::keyClick(&desk.find<QSpinBox>("gridDim.x"), Qt::Key_Down);
        desk.press("preset 128");
        QCOMPARE(desk.session.run.trace()->launch, (Launch{{3}, {128}}));
        QVERIFY(desk.text_of("findings")
                    .contains("The kernel never read or wrote 616 of the 1,000 elements in c. The first is c[384]."));
        desk.press("fit");
        QCOMPARE(desk.session.run.trace()->launch.grid.x, 8U);
        QVERIFY(desk.text_of("verdict").contains("Every element of c was written by exactly one thread."));
    }

    static void the_grid_fits_along_the_axes_that_the_scenario_names() {
        WindowDriver desk(EngineChoice::Cpu, "by-column");
        desk.press("preset 16x16");
        QCOMPARE(desk.session.run.trace()->launch.grid, (Dim3{48, 64}));
    }

    static void an_illegal_shape_is_explained_and_can_be_left() {
        WindowDriver desk;
        const QImage before = desk.picture();
        desk.press("preset 32x33");
        const QString message = desk.canvas.overlay().message();
        QVERIFY2(message.contains("1,056 threads, but the limit is 1,024") &&
                     message.contains("cudaErrorInvalidConfiguration"),
                 qPrintable(message));
        QCOMPARE(desk.session.run.trace(), nullptr);
        desk.find<QSpinBox>("blockDim.y").setValue(0);
        desk.settle();
        QVERIFY(desk.canvas.overlay().message().contains("The block's y dimension is 0"));
        desk.press("preset 16x16");
        QCOMPARE(desk.canvas.overlay().message(), QString());
        QCOMPARE(desk.picture(), before);
    }

    static void a_launch_past_our_own_limit_names_it() {
        WindowDriver desk;
        desk.find<QSpinBox>("gridDim.x").setValue(2'000'000'000);
        desk.settle();
        QVERIFY(desk.canvas.overlay().message().contains("gridlens traces at most"));
    }

    static void a_hundred_quick_changes_end_on_the_last_picture() {
        WindowDriver desk;
        check_a_hundred_quick_changes(desk);
    }
};

std::unique_ptr<QObject> shape_tests() { return std::make_unique<ShapeTests>(); }

}  // namespace gridlens::test

#include "shape_test.moc"
