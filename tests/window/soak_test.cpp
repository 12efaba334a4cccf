#include <malloc.h>

#include <QPixmapCache>
#include <QTest>
#include <algorithm>

#include "gpu/device/card.h"
#include "tests/window/monkey.h"
#include "tests/window/suites.h"
#include "ui/files/examples.h"
#include "ui/workspace/shape_table.h"

namespace gridlens::test {
namespace {

struct Mebibytes {
    qint64 host = 0, device = 0;
    qint64 heap = 0;  ///< The part of `host` that is allocated, without the gaps between.
};

/// In one and the same state, so that only what has piled up differs.
Mebibytes memory_in_use(Desk& desk) {
    desk.workspace.set_presenting(false);
    desk.workspace.shapes().set_rival(std::nullopt);
    desk.workspace.show_page(ui::Page::Thread);
    // Recent data is kept, up to a bound. Small vectors take the place of whatever that happens to be.
    for (std::uint32_t size = 1; size <= 32; ++size) {
        desk.open_source("__global__ void k(int* out) { out[threadIdx.x] = 1; }", {1}, {size},
                         {"out=" + std::to_string(size)});
        desk.settle();
    }
    desk.workspace.open(files::example("invert").scenario, {});
    desk.review();
    // The second canvas keeps its context and interop buffer from its first opening on, whenever chance brings that.
    desk.compare_with({{128, 96}, {8, 8}});
    desk.press("Close the second canvas");
    desk.await_costs();
    desk.picture();
    QPixmapCache::clear();
    malloc_trim(0);
    QFile pages("/proc/self/statm");
    Mebibytes used{pages.open(QIODevice::ReadOnly) ? pages.readAll().split(' ').at(1).toLongLong() / 256 : 0};
    used.heap = static_cast<qint64>((mallinfo2().uordblks + mallinfo2().hblkhd) >> 20);
    if (!desk.workspace.has_card()) return used;
    // Spare blocks come and go by the hundreds of MiB, which would hide a leak. Their bound has a test of its own.
    device::Card& card = *desk.workspace.engine()->card;
    card.free_spare_blocks();
    used.device = static_cast<qint64>(card.used_bytes() >> 20);
    return used;
}

void check_nothing_is_stale(Desk& desk) {
    desk.settle();
    const Outcome* outcome = desk.workspace.outcome();
    if (outcome == nullptr) {
        const std::optional<Error>& failure = desk.workspace.failure();
        QVERIFY(failure && failure->problem() != Problem::Internal);
        return;
    }
    QVERIFY(outcome->scenario == desk.workspace.scenario());
    // A new canvas has no old textures, and no frame from before. No events pass, so nothing else changes meanwhile.
    ui::Canvas fresh(desk.workspace);
    fresh.setAttribute(Qt::WA_DontShowOnScreen);
    fresh.resize(desk.canvas.size());
    fresh.show();
    const QImage shown = desk.picture();
    QEvent redraw(QEvent::PaletteChange);
    QCoreApplication::sendEvent(&desk.canvas, &redraw);
    QCOMPARE(desk.picture(), shown);
    desk.canvas.fit();
    QCOMPARE(fresh.grabFramebuffer().convertToFormat(QImage::Format_RGB32), desk.picture());
}

/// Memory is compared only in a run that is long enough for the caches to fill.
constexpr int short_soak = 300, long_soak = 5000;

void soak(EngineChoice engine, int actions) {
    Desk desk(engine);
    // Software OpenGL takes most of the time.
    desk.window.resize(1024, 560);
    Monkey monkey(desk, qEnvironmentVariableIntValue("GRIDLENS_TEST_SEED"));
    std::vector<Mebibytes> used;
    for (int action = 1; action <= actions && !QTest::currentTestFailed(); ++action) {
        monkey.act();
        if (action % 50 == 0) check_nothing_is_stale(desk);
        if (action % 1000 != 0) continue;
        used.push_back(memory_in_use(desk));
        qInfo("after %d actions: %lld MiB on the host, %lld of them allocated, and %lld MiB on the card", action,
              used.back().host, used.back().heap, used.back().device);
    }
    if (QTest::currentTestFailed()) return;
    QCOMPARE(desk.workspace.has_card(), engine == EngineChoice::Gpu);
    if (actions < long_soak) return;
    // The caches of kernels and shaders can take 3,000 actions to fill, and what they hold varies in size.
    const auto growth = [&](qint64 Mebibytes::*part) {
        return used.back().*part - std::max({used[0].*part, used[1].*part, used[2].*part});
    };
    QVERIFY(growth(&Mebibytes::heap) < 32);
    QVERIFY(growth(&Mebibytes::host) < 64);
    QVERIFY(growth(&Mebibytes::device) < 64);
}

}  // namespace

class SoakTests : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void briefly() { soak(EngineChoice::Cpu, short_soak); }

    static void on_the_cpu() { soak(EngineChoice::Cpu, long_soak); }

    static void on_the_card() {
        if (const QString reason = Desk::why_no_card(); !reason.isEmpty()) QSKIP(qPrintable(reason));
        soak(EngineChoice::Gpu, long_soak);
    }
};

std::unique_ptr<QObject> soak_tests() { return std::make_unique<SoakTests>(); }

}  // namespace gridlens::test

#include "soak_test.moc"
