// The textbook's twelve figures. Each kernel is pasted, made small and stepped through. What the stage shows is
// compared with a serial model of the algorithm, and with `check --steps`.
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <numeric>

#include "tests/window/stage_reader.h"
#include "tests/window/suites.h"
#include "ui/files/scenario_file.h"

namespace gridlens::test {
namespace {

using Numbers = QList<int>;

/// The `columns` by `rows` values from `first` on, of a matrix of that width.
Numbers patch_of(const Numbers& matrix, int width, int first, int columns, int rows) {
    Numbers patch;
    for (int row = 0; row < rows; ++row) patch << matrix.mid(first + row * width, columns);
    return patch;
}

/// The top left 4 by 4 of the product of two 8 by 8 matrices.
Numbers corner_of_product(const Numbers& left, const Numbers& right) {
    Numbers product(16);
    for (int index = 0; index < 16; ++index)
        for (int k = 0; k < 8; ++k) product[index] += left[index / 4 * 8 + k] * right[k * 8 + index % 4];
    return product;
}

QStringList sorted(QStringList texts) {
    texts.sort();
    return texts;
}

}  // namespace

class StepsTests : public QObject {
    Q_OBJECT

private:
    /// Steps forwards by barrier, and compares each step with the command's report on the same scenario.
    static void compare_with_check(WindowDriver& desk) {
        const QTemporaryDir folder;
        files::write_scenario(desk.session.scenario.current(), folder.filePath("small.gridlens"));
        QProcess check;
        check.start(QCoreApplication::applicationDirPath() + "/gridlens",
                    {"check", folder.filePath("small.gridlens"), "--json", "--engine", "cpu", "--steps", "0"});
        QVERIFY(check.waitForFinished() && check.exitCode() == 0);
        const QJsonArray reported = QJsonDocument::fromJson(check.readAllStandardOutput())["steps"].toArray();
        const StageReader stage(desk);
        if (desk.session.stepping.scene()->shows_rows) desk.press("Rows");
        desk.choose("Step by", "Barrier");
        QCOMPARE(reported.size(), std::ssize(desk.session.stepping.steps()));
        desk.key(Qt::Key_Home);
        for (const auto& step : reported) {
            const QJsonObject memory = step.toObject()["memory"].toObject();
            for (const QString& array : memory.keys()) {
                const ui::CellGrid grid = stage.grids(array.toStdString()).front();
                Numbers expected;
                for (std::size_t slot = 0; slot < grid.size(); ++slot)
                    expected << memory[array][grid.cell_in(slot).element].toInt(-1);
                QCOMPARE(stage.numbers(array.toStdString()), expected);
            }
            QCOMPARE(stage.active_threads(), step.toObject()["active"].toInt());
            desk.key(Qt::Key_Right);
        }
    }

    static void check_clean_and_legible(WindowDriver& desk) {
        QVERIFY(desk.session.run.outcome()->findings.empty());
        const StageReader stage(desk);
        for (const QSize size : {QSize(1024, 768), QSize(1280, 720)}) {
            desk.window.resize(size);
            WindowDriver::wait_for([&] { return desk.window.size() == size; });
            desk.settle();
            QVERIFY(stage.view().stage()->shows_all_values);
            for (const ui::CellGrid& grid : stage.view().stage()->layout.grids)
                QVERIFY(QRectF(stage.view().rect()).contains(grid.bounds()));
        }
    }

private Q_SLOTS:
    static void naive_product() {
        WindowDriver desk;
        StageReader stage(desk);
        stage.open_small("naive_product");
        check_clean_and_legible(desk);
        const Numbers a = stage.numbers("a");
        const Numbers b = stage.numbers("b");
        QVERIFY(std::ranges::all_of(a + b, [](int each) { return each >= 1 && each <= 9; }));
        QCOMPARE(patch_of(stage.numbers("c"), 8, 0, 4, 4), corner_of_product(a, b));
        stage.click("c", 11);
        QCOMPARE(stage.arrows(),
                 sorted({"a[8 9 10 11 12 13 14 15]>sum", "b[3 11 19 27 35 43 51 59]>sum", "sum>c[11]"}));
        desk.key(Qt::Key_Home);
        for (int k = 0, sum = 0; k < 8; ++k, desk.key(Qt::Key_PageDown)) {
            sum += a[8 + k] * b[8 * k + 3];
            QCOMPARE(stage.labels()[k], QStringLiteral("k = %1").arg(k));
            QCOMPARE(stage.numbers("sum"), Numbers{sum});
            QCOMPARE(stage.numbers("c"), Numbers(64, -1));
            QCOMPARE(stage.arrows(),
                     sorted({QStringLiteral("a[%1]>sum").arg(8 + k), QStringLiteral("b[%1]>sum").arg(8 * k + 3)}));
            QVERIFY(stage.caption().lines.join(' ').endsWith(
                QStringLiteral("%1*%2 = %3").arg(a[8 + k]).arg(b[8 * k + 3]).arg(sum)));
        }
        stage.click("a", 17);
        QVERIFY(stage.arrows().join(' ').contains("a[17]>c[17 18 19]"));
        compare_with_check(desk);
    }

    static void tiled_product() {
        WindowDriver desk;
        StageReader stage(desk);
        stage.open_small("tiled_product");
        check_clean_and_legible(desk);
        const Numbers a = stage.numbers("a");
        const Numbers b = stage.numbers("b");
        QCOMPARE(patch_of(stage.numbers("c"), 8, 0, 4, 4), corner_of_product(a, b));
        QCOMPARE(stage.labels(), (QStringList{"t = 0", "t = 0", "t = 1", "t = 1", "line 18"}));
        stage.click("c", 10);
        for (const int tile : {1, 0}) {
            desk.key(Qt::Key_Left);
            QCOMPARE(stage.numbers("ta"), patch_of(a, 8, 4 * tile, 4, 4));
            QCOMPARE(stage.numbers("tb"), patch_of(b, 8, 32 * tile, 4, 4));
            QCOMPARE(stage.arrows(), sorted({tile == 0 ? "a[8 9 10 11]>ta[4 5 6 7]" : "a[12 13 14 15]>ta[4 5 6 7]",
                                             tile == 0 ? "b[2 10 18 26]>tb[2 6 10 14]" : "b[34 42 50 58]>tb[2 6 10 14]",
                                             "ta[4 5 6 7]>sum", "tb[2 6 10 14]>sum"}));
            desk.key(Qt::Key_PageUp);
        }
        compare_with_check(desk);
    }

    static void tiled_transpose() {
        WindowDriver desk;
        StageReader stage(desk);
        stage.open_small("tiled_transpose");
        check_clean_and_legible(desk);
        const Numbers in = stage.numbers("in");
        const Numbers out = stage.numbers("out");
        for (int y = 0; y < 4; ++y)
            for (int x = 0; x < 4; ++x) QCOMPARE(out[y * 8 + x], in[x * 8 + y]);
        QCOMPARE(patch_of(stage.numbers("tile"), 5, 4, 1, 4), Numbers(4, -1));
        stage.click("out", 3);
        QCOMPARE(stage.arrows(), sorted({"in[24]>tile[15]", "tile[15]>out[3]"}));
        compare_with_check(desk);
    }

    static void convolution_in_one_dimension() {
        WindowDriver desk;
        StageReader stage(desk);
        stage.open_small("convolution_1d");
        check_clean_and_legible(desk);
        const Numbers with_halo = stage.numbers("in").mid(6, 12);
        const Numbers mask = stage.numbers("mask");
        QCOMPARE(stage.numbers("tile"), with_halo);
        for (int index = 0; index < 8; ++index)
            QCOMPARE(stage.numbers("out")[8 + index],
                     std::inner_product(mask.begin(), mask.end(), with_halo.begin() + index, 0));
        stage.click("out", 15);
        QCOMPARE(stage.arrows(), sorted({"in[13 14 15 16 17]>tile[7 8 9 10 11]", "tile[7 8 9 10 11]>sum",
                                         "mask[0 1 2 3 4]>sum", "sum>out[15]"}));
        // Another block's output leads to that block.
        stage.click("out", 0);
        QCOMPARE(stage.numbers("tile"), (Numbers{0, 0} + stage.numbers("in").first(10)));
        QCOMPARE(stage.arrows(),
                 sorted({"in[0 1 2]>tile[2 3 4]", "tile[0 1 2 3 4]>sum", "mask[0 1 2 3 4]>sum", "sum>out[0]"}));
        compare_with_check(desk);
    }

    static void convolution_in_two_dimensions() {
        WindowDriver desk;
        StageReader stage(desk);
        stage.open_small("convolution_2d");
        check_clean_and_legible(desk);
        const Numbers mask = stage.numbers("mask");
        Numbers tile(6, 0);
        for (int row = 0; row < 5; ++row) tile << 0 << stage.numbers("in").mid(qsizetype{8} * row, 5);
        QCOMPARE(stage.numbers("tile"), tile);
        for (int index = 0; index < 16; ++index) {
            const Numbers window = patch_of(tile, 6, index / 4 * 6 + index % 4, 3, 3);
            QCOMPARE(stage.numbers("out")[index / 4 * 8 + index % 4],
                     std::inner_product(mask.begin(), mask.end(), window.begin(), 0));
        }
        stage.click("out", 0);
        QCOMPARE(stage.arrows(), sorted({"in[0 1 8 9]>tile[7 8 13 14]", "tile[0 1 2 6 7 8 12 13 14]>sum",
                                         "mask[0 1 2 3 4 5 6 7 8]>sum", "sum>out[0]"}));
        compare_with_check(desk);
    }

    static void reductions_in_shared_memory_data() {
        QTest::addColumn<QString>("name");
        QTest::newRow("interleaved") << "interleaved_sum";
        QTest::newRow("sequential") << "sequential_sum";
    }

    static void reductions_in_shared_memory() {
        QFETCH(QString, name);
        const bool is_interleaved = name == "interleaved_sum";
        WindowDriver desk;
        StageReader stage(desk);
        stage.open_small(name);
        check_clean_and_legible(desk);
        Numbers part = stage.numbers("in").first(8);
        QStringList arrows{"in[0 1 2 3 4 5 6 7]>part@0[0 1 2 3 4 5 6 7]"};
        desk.key(Qt::Key_Home);
        for (int row = 1; row <= 3; ++row) {
            QCOMPARE(stage.numbers("part", row), Numbers(8, -1));
            desk.key(Qt::Key_Right);
            const int distance = is_interleaved ? 1 << (row - 1) : 8 >> row;
            for (int pair = 0; pair < 8 >> row; ++pair) {
                const int index = is_interleaved ? 2 * distance * pair : pair;
                part[index] += part[index + distance];
                for (const int from : {index, index + distance})
                    arrows << QStringLiteral("part@%1[%2]>part@%3[%4]").arg(row - 1).arg(from).arg(row).arg(index);
            }
            QCOMPARE(stage.labels()[row], (is_interleaved ? "stride = " : "half = ") + QString::number(distance));
            QCOMPARE(stage.numbers("part", row), part);
            QCOMPARE(stage.active_threads(), 8 >> row);
        }
        desk.key(Qt::Key_End);
        QCOMPARE(stage.arrows(), sorted(arrows << "part@3[0]>out[0]"));
        desk.session.stepping.go_to_step(2);
        desk.session.stepping.choose_thread(5);
        QCOMPARE(stage.caption().lines.front(),
                 is_interleaved ? "Thread 5 is idle, because t%(2*stride) == 0 is false: 5%(2*2) == 0."
                                : "Thread 5 is idle, because t < half is false: 5 < 2.");
        desk.key(Qt::Key_End);
        QCOMPARE(stage.numbers("out").front(), part.front());
        compare_with_check(desk);
    }

    static void reduction_by_shuffles() {
        WindowDriver desk;
        StageReader stage(desk);
        stage.open_small("shuffle_sum");
        check_clean_and_legible(desk);
        Numbers value = stage.numbers("in");
        QCOMPARE(stage.grids("value").size(), 6U);
        QCOMPARE(stage.numbers("value"), value);
        const QStringList arrows = stage.arrows();
        for (int row = 1; row <= 5; ++row) {
            const int offset = 32 >> row;
            const Numbers before = value;
            // A lane past the end of the warp gives the caller its own value.
            for (int lane = 0; lane < 32; ++lane) value[lane] += before[lane + offset < 32 ? lane + offset : lane];
            QCOMPARE(stage.numbers("value", row), value);
            QCOMPARE(stage.grids("value")[row].label, QStringLiteral("offset = %1").arg(offset));
            for (int lane = 0; lane < offset; ++lane)
                QVERIFY(arrows.contains(
                    QStringLiteral("value@%1[%2]>value@%3[%4]").arg(row - 1).arg(lane + offset).arg(row).arg(lane)));
        }
        QCOMPARE(arrows.size(), 1 + 2 * 31 + 1);
        QCOMPARE(stage.numbers("total"), Numbers{value.front()});
        compare_with_check(desk);
    }

    static void hillis_steele_scan() {
        WindowDriver desk;
        StageReader stage(desk);
        stage.open_small("hillis_steele_scan");
        check_clean_and_legible(desk);
        Numbers sums = stage.numbers("in");
        for (int row = 1; row <= 3; ++row) {
            for (int index = 7; index >= 1 << (row - 1); --index) sums[index] += sums[index - (1 << (row - 1))];
            QCOMPARE(stage.numbers("temp", row), sums);
        }
        Numbers inclusive = stage.numbers("in");
        std::inclusive_scan(inclusive.begin(), inclusive.end(), inclusive.begin());
        QCOMPARE(stage.numbers("out"), inclusive);
        // The odd rows are the second half of the double buffer.
        stage.click("out", 2);
        QCOMPARE(stage.arrows(), sorted({"in[0 1 2]>temp@0[0 1 2]", "temp@0[0]>temp@1[8]", "temp@0[1]>temp@1[10]",
                                         "temp@0[2]>temp@1[10]", "temp@1[8]>temp@2[2]", "temp@1[10]>temp@2[2]",
                                         "temp@2[2]>temp@3[10]", "temp@3[10]>out[2]"}));
        compare_with_check(desk);
    }

    static void blelloch_scan() {
        WindowDriver desk;
        StageReader stage(desk);
        stage.open_small("blelloch_scan");
        check_clean_and_legible(desk);
        Numbers tree = stage.numbers("in");
        Numbers exclusive(16);
        std::exclusive_scan(tree.begin(), tree.end(), exclusive.begin(), 0);
        std::size_t row = 0;
        for (int offset = 1; offset < 16; offset *= 2) {
            for (int right = 2 * offset - 1; right < 16; right += 2 * offset) tree[right] += tree[right - offset];
            QCOMPARE(stage.numbers("temp", ++row), tree);
        }
        tree[15] = 0;
        QCOMPARE(stage.numbers("temp", ++row), tree);
        for (int offset = 8; offset >= 1; offset /= 2) {
            for (int right = 2 * offset - 1; right < 16; right += 2 * offset)
                tree[right] += std::exchange(tree[right - offset], tree[right]);
            QCOMPARE(stage.numbers("temp", ++row), tree);
        }
        QCOMPARE(stage.numbers("out"), exclusive);
        stage.click("out", 1);
        QCOMPARE(stage.arrows(),
                 sorted({"in[0]>temp@0[0]", "temp@5[15]>temp@6[7]", "temp@6[7]>temp@7[3]", "temp@7[3]>temp@8[1]",
                         "temp@8[0]>temp@9[1]", "temp@8[1]>temp@9[1]", "temp@9[1]>out[1]"}));
        compare_with_check(desk);
    }

    static void histogram_of_text() {
        WindowDriver desk;
        StageReader stage(desk);
        stage.open_small("text_histogram");
        check_clean_and_legible(desk);
        const QString text = stage.texts("text").join(QString()).first(8);
        Numbers bins(7);
        for (const QChar letter : text) ++bins[(letter.unicode() - 'a') / 4];
        QCOMPARE(stage.numbers("own"), bins);
        QCOMPARE(stage.numbers("bins"), bins);
        const auto fullest = std::ranges::max_element(bins) - bins.begin();
        QVERIFY(bins[fullest] > 1);
        stage.click("bins", fullest);
        QString queue = QStringLiteral("own[%1]: 0").arg(fullest);
        QStringList letters;
        for (int thread = 0; thread < 8; ++thread) {
            if ((text[thread].unicode() - 'a') / 4 != fullest) continue;
            letters << QString::number(thread);
            queue += QStringLiteral(" T%1 › %2").arg(thread).arg(letters.size());
        }
        QCOMPARE(stage.caption().lines.front(), queue);
        QStringList pointing;
        for (const QString& arrow : stage.arrows().filter(QStringLiteral("]~own[%1]").arg(fullest)))
            pointing << arrow.section('[', 1).section(']', 0, 0).split(' ');
        QCOMPARE(sorted(pointing), letters);
        QCOMPARE(stage.arrows().filter(">"), QStringList{QStringLiteral("own[%1]>bins[%1]").arg(fullest)});
        compare_with_check(desk);
    }

    static void sparse_matrix_times_vector() {
        WindowDriver desk;
        StageReader stage(desk);
        stage.open_small("sparse_product");
        check_clean_and_legible(desk);
        const Numbers starts = stage.numbers("starts");
        const Numbers columns = stage.numbers("columns");
        for (int row = 0; row < 8; ++row) {
            int sum = 0;
            QStringList entries;
            QStringList lookups;
            for (int entry = starts[row]; entry < starts[row + 1]; ++entry) {
                sum += stage.numbers("values")[entry] * stage.numbers("x")[columns[entry]];
                entries << QString::number(entry);
                lookups << QStringLiteral("values[%1]*x[%2]").arg(entry).arg(columns[entry]);
            }
            QCOMPARE(stage.numbers("y")[row], sum);
            stage.click("y", row);
            QVERIFY(stage.arrows().contains(QStringLiteral("starts[%1]~columns[%2]").arg(row).arg(entries.join(' '))));
            QVERIFY(stage.arrows().contains(QStringLiteral("values[%1]>sum").arg(entries.join(' '))));
            QVERIFY(stage.caption().lines.front().contains(lookups.join(" + ")));
        }
        compare_with_check(desk);
    }

    static void any_kernel_can_be_stepped_through() {
        WindowDriver desk;
        desk.show_steps();
        ui::Stepping& stepping = desk.session.stepping;
        const StageReader stage(desk);
        for (const QFileInfo& file : QDir(":/cases/right").entryInfoList({"*.cu"})) {
            desk.session.document.open(file.filePath());
            desk.settle();
            QVERIFY2(stepping.recording() != nullptr, qPrintable(file.fileName()));
            for (const steps::Grain grain : {steps::Grain::Line, steps::Grain::Turn, steps::Grain::Barrier}) {
                stepping.set_grain(grain);
                for (const std::size_t quarter : {0, 1, 2, 4}) {
                    stepping.go_to_step(stepping.steps().size() * quarter / 4);
                    QVERIFY(!stage.caption().lines.isEmpty());
                    for (const ui::CellGrid& grid : stage.view().stage()->layout.grids)
                        QVERIFY2(QRectF(stage.view().rect()).contains(grid.bounds()), qPrintable(file.fileName()));
                }
            }
        }
    }

    static void a_large_buffer_shows_the_part_that_the_block_touches() {
        WindowDriver desk;
        desk.click({37, 21});
        desk.show_steps();
        const StageReader stage(desk);
        const ui::CellGrid out = stage.grids("out").front();
        QCOMPARE(out.size(), 256U);
        QCOMPARE(out.cell_in(0).element, 16 * 1024 + 32);
        const std::int64_t pixel = desk.session.selection.current().pick.element->index;
        QCOMPARE(stage.arrows(), QStringList{QStringLiteral("in[%1]>out[%1]").arg(pixel)});
    }

    static void a_fragment_shows_the_lane_that_holds_each_element() {
        WindowDriver desk;
        desk.paste(R"x(#include <mma.h>
using namespace nvcuda;
__global__ void fragments(const half* a, unsigned* out) {
    __shared__ __align__(16) half tile[64];
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
    wmma::load_matrix_sync(left, a, 16);
    tile[threadIdx.x] = tile[threadIdx.x + 32] = left.x[0];
    __syncwarp();
    unsigned row = __cvta_generic_to_shared(tile + threadIdx.x % 8 * 8), plain, turned;
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(plain) : "r"(row));
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.trans.shared.b16 {%0}, [%1];" : "=r"(turned) : "r"(row));
    out[threadIdx.x] = plain ^ turned;
})x");
        QCOMPARE(desk.session.run.trace()->launch.block, Dim3{32});
        desk.show_steps();
        ui::Stepping& stepping = desk.session.stepping;
        stepping.set_grain(steps::Grain::Line);
        const StageReader stage(desk);
        const auto go_to_line = [&](int line) {
            const steps::BlockRun& run = stepping.recording()->run;
            const auto moves_data = [&](const steps::Access& access) {
                return run.where(access.line).line == line && run.arrays[access.cell.array].is_memory();
            };
            const steps::Time time = std::ranges::find_if(run.accesses, moves_data)->line;
            stepping.go_to_step(std::ranges::find(stepping.steps(), time, &steps::Step::begin) -
                                stepping.steps().begin());
            desk.settle();
        };
        go_to_line(6);
        QCOMPARE(stage.grids("a").front().row_length, 16);
        QCOMPARE(stage.numbers("a").mid(16, 16), (Numbers{4, 4, 5, 5, 6, 6, 7, 7, 4, 4, 5, 5, 6, 6, 7, 7}));
        QVERIFY(stage.caption().lines.front().contains("which lane holds"));
        go_to_line(10);
        QCOMPARE(stage.numbers("tile").mid(24, 8), (Numbers{12, 12, 13, 13, 14, 14, 15, 15}));
        go_to_line(11);
        QCOMPARE(stage.numbers("tile").mid(24, 8), (Numbers{1, 5, 9, 13, 17, 21, 25, 29}));
    }

    static void playing_goes_from_the_first_step_to_the_last() {
        WindowDriver desk;
        StageReader(desk).open_small("tiled_transpose");
        desk.key(Qt::Key_Space);
        QCOMPARE(desk.text_of("step number"), "Step 1 of 2");
        QTRY_VERIFY(!desk.session.stepping.is_playing());
        QCOMPARE(desk.text_of("step number"), "Step 2 of 2");
    }
};

std::unique_ptr<QObject> steps_tests() { return std::make_unique<StepsTests>(); }

}  // namespace gridlens::test

#include "steps_test.moc"
