#include <QComboBox>
#include <QDir>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QTest>

#include "tests/window/suites.h"
#include "tests/window/window_driver.h"
#include "ui/files/whole_file.h"
#include "ui/session/document.h"

namespace gridlens::test {
namespace {

const QString add = QStringLiteral(R"(__global__ void add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}
)");

QPlainTextEdit& editor(WindowDriver& desk) { return desk.find<QPlainTextEdit>("kernel source"); }

void type_at_start(WindowDriver& desk, const QString& text) {
    editor(desk).setFocus();
    editor(desk).moveCursor(QTextCursor::Start);
    QTest::keyClicks(&editor(desk), text);
    desk.settle();
}

void fill_in(WindowDriver& desk, const QString& argument, const QString& value) {
    auto& field = desk.find<QLineEdit>(argument);
    field.setFocus();
    field.selectAll();
    QTest::keyClicks(&field, value);
    QTest::keyClick(&field, Qt::Key_Return);
    desk.settle();
}

}  // namespace

class EditingTests : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void a_pasted_kernel_starts_from_its_own_shape() {
        WindowDriver desk;
        desk.paste(add);
        QCOMPARE(desk.session.scenario.current().launch, (Launch{{4}, {256}}));
        QVERIFY(desk.text_of("verdict").contains("No findings"));
        QVERIFY(desk.text_of("arguments").contains("guessed"));

        fill_in(desk, "n", "16");
        QCOMPARE(desk.session.run.trace()->buffers[2].buffer.shape, Dim3{16});
        QCOMPARE(desk.session.run.trace()->launch.grid, Dim3{1});
        fill_in(desk, "c", "12");
        fill_in(desk, "n", "14");
        QCOMPARE(desk.session.run.trace()->buffers[0].buffer.shape, Dim3{14});
        QCOMPARE(desk.session.run.trace()->buffers[2].writes.out_of_bounds_threads, 2U);
        fill_in(desk, "n", "x");
        QCOMPARE(desk.session.scenario.current().scalars.at("n"), "14");
    }

    static void a_broken_text_keeps_the_last_picture_as_stale() {
        WindowDriver desk;
        type_at_start(desk, "__device__ int broken = nothing; ");
        QVERIFY(desk.text_of("findings").contains("Line 1: identifier \"nothing\" is undefined"));
        QCOMPARE(desk.session.run.trace()->buffers[1].writes.touched.count, 786'432U);
        desk.press("preset 8x8");
        QCOMPARE(desk.session.run.trace()->launch.block, (Dim3{8, 8}));
        QVERIFY(desk.session.scenario.draft_error());
        while (editor(desk).document()->isUndoAvailable()) QTest::keySequence(&editor(desk), QKeySequence::Undo);
        desk.settle();
        QVERIFY(!desk.session.scenario.draft_error() && !desk.session.document.is_modified());
        QCOMPARE(desk.session.run.trace()->launch.block, (Dim3{8, 8}));
    }

    static void find_goes_round() {
        WindowDriver desk;
        desk.paste(add);
        QTest::keySequence(&desk.window, QKeySequence::Find);
        auto& search = desk.find<QLineEdit>("Find");
        QTest::keyClicks(&search, "idx");
        const int first = editor(desk).textCursor().position();
        QCOMPARE(editor(desk).textCursor().selectedText(), "Idx");
        QTest::keyClick(&search, Qt::Key_Return);
        QVERIFY(editor(desk).textCursor().position() != first);
        QTest::keyClick(&search, Qt::Key_Return);
        QCOMPARE(editor(desk).textCursor().position(), first);
    }

    static void a_tutorials_program_is_repaired_with_one_click() {
        WindowDriver desk;
        const QString pasted =
            QStringLiteral("先写核函数：\n") + QString(add).replace("x;", "x；") +
            "namespace more { __global__ void nothing() {} }\nint main() { add<<<4, 64>>>(0, 0, 0, 256); }\n";
        desk.paste(pasted);
        QVERIFY(desk.text_of("findings").contains("Line 1: “先写核函数：” is prose"));
        QVERIFY(desk.text_of("findings").contains("Line 3: ； is a full-width character"));
        desk.press("Repair");
        QVERIFY(editor(desk).toPlainText().startsWith("// 先写核函数：\n" + add));
        QCOMPARE(desk.session.run.trace()->launch, (Launch{{4}, {64}}));
        QCOMPARE(desk.find<QComboBox>("Kernel").count(), 2);
        editor(desk).undo();
        QCOMPARE(editor(desk).toPlainText(), pasted);
    }

    static void a_formula_is_repaired_unguarded_and_chosen_by_clicks() {
        WindowDriver desk;
        desk.paste("int i = blockIdx * blockDim.x + threadIdx.x;\nint i = threadIdx.x;");
        desk.press("Add .x");
        QVERIFY(editor(desk).toPlainText().startsWith("int i = blockIdx.x * blockDim.x"));
        QVERIFY(desk.find<QPlainTextEdit>("End of the wrapping kernel").toPlainText().contains("if (i < n) data[i]"));
        QVERIFY(desk.session.run.outcome()->findings.empty());
        desk.press("guard");
        QCOMPARE(desk.session.run.trace()->buffers[0].writes.out_of_bounds_threads, 24U);
        QTest::keyClick(&desk.find<QComboBox>("Form"), Qt::Key_Down);
        desk.settle();
        QVERIFY(desk.text_of("findings").contains("Race"));
    }

    static void host_lines_set_the_launch_and_a_fix_mends_it() {
        WindowDriver desk;
        desk.paste(add + "int n = 1000; int t = 256; int b = n / t; add<<<b, t>>>(d_A, d_B, d_C, n);");
        desk.review();
        QVERIFY(
            desk.text_of("findings")
                .contains(
                    "The grid has threads for only 768 of the 1,000 elements. Round the grid size up to 4 blocks."));
        desk.press("Use grid 4");
        QVERIFY(desk.session.run.outcome()->findings.empty());

        desk.paste("dim3 block(100);\ndim3 grid(1000 / block.x);\nelsewhere<<<grid, block>>>(data);");
        QCOMPARE(desk.session.run.trace()->launch, (Launch{{10}, {100}}));
        QVERIFY(editor(desk).toPlainText().startsWith(add));
        QVERIFY(desk.text_of("findings").contains("These calls were not run: elsewhere."));
    }

    static void a_race_that_the_optimiser_hides_shows_in_the_pause() {
        WindowDriver desk;
        desk.paste(
            "__global__ void k(const float* in, float* out) { __shared__ float kept;\nkept = in[threadIdx.x]; "
            "out[threadIdx.x] = kept; }");
        desk.review();
        QVERIFY(desk.text_of("findings").contains("Only the debug build (-G) shows this"));
    }

    static void awkward_sizes_open_the_smallest_that_fails() {
        WindowDriver desk;
        desk.paste(QString(add).remove("if (i < n)") + "add<<<(1024 + 255) / 256, 256>>>(a, b, c, 1024);");
        QVERIFY(desk.session.run.outcome()->findings.empty());
        desk.press("awkward");
        WindowDriver::wait_for([&] {
            return desk.text_of("findings").contains("smallest awkward size that fails is n = 1.") &&
                   !desk.session.run.busy();
        });
        QCOMPARE(desk.session.run.trace()->buffers[2].buffer.shape, Dim3{1});
        desk.press("Back to the earlier size");
        QCOMPARE(desk.session.run.trace()->buffers[2].buffer.shape, Dim3{1024});
    }

    static void the_inspector_works_out_the_index_and_steps_through_a_thread() {
        WindowDriver desk;
        desk.session.view.reveal({ElementRef{1, 21 * 1024 + 37}});
        desk.settle();
        QVERIFY(desk.text_of("story").contains("x = blockIdx.x*blockDim.x + threadIdx.x\n  = 2*16 + 5 = 37"));
        QVERIFY(desk.text_of("story").contains("Write, line 8 · 2 of 2"));
        desk.press("Previous access");
        QVERIFY(desk.text_of("story").contains("in[21*1024 + 37] = in[21541]"));

        desk.paste(add);
        desk.session.view.reveal({.thread = ThreadId{{3}, {240}}});
        desk.settle();
        QVERIFY(desk.text_of("story").contains("The guard at line 3 stopped it"));
        QVERIFY(desk.text_of("story").contains("1008 < 1000 is false"));
    }

    static void threads_are_coloured_by_a_variable() {
        WindowDriver desk;
        desk.paste("__global__ void k(int* out) { int odd = threadIdx.x % 2; out[threadIdx.x] = odd; }");
        desk.choose("View", "Threads");
        QCOMPARE(desk.colour_of({0, 0}), desk.colour_of({1, 0}));
        desk.choose("Colour by", "variable odd");
        QCOMPARE(desk.colour_of({2, 0}), desk.colour_of({0, 0}));
        QVERIFY(desk.colour_of({1, 0}) != desk.colour_of({0, 0}));
        QCOMPARE(desk.find<QComboBox>("Colour by").currentText(), "Colour by the variable odd");
        desk.choose("Colour by", "Block");
        QCOMPARE(desk.colour_of({0, 0}), desk.colour_of({1, 0}));
    }

    static void a_click_on_a_shared_race_opens_its_array_between_the_right_barriers() {
        WindowDriver desk;
        desk.paste(
            R"(__global__ void k(float* out) { __shared__ float tile[16][17]; int x = threadIdx.x, y = threadIdx.y;
            tile[y][x] = x; __syncthreads();
            tile[y][x] += tile[x][y];
            out[y * 16 + x] = x; })");
        desk.review();
        desk.press("Show");
        WindowDriver::wait_for([&] { return desk.text_of("story").contains("line 3"); });
        QCOMPARE(desk.session.view.current().shared.barriers, 1U);
        QCOMPARE(desk.session.run.trace()->buffers[desk.session.view.current().buffer].buffer.shape, (Dim3{17, 16}));
        QVERIFY(desk.text_of("inspector").startsWith("tile[0][1]"));
        QCOMPARE(desk.find<QComboBox>("All who touched it").count(), 3);
    }

    static void differences_from_a_reference_are_lit() {
        WindowDriver desk;
        desk.paste(add +
                   "void serial(const float* a, const float* b, float* c, int n) { for (int i = 0; i < n; ++i) c[i] = "
                   "a[i] + b[i] + (i == 300); }");
        auto& menu = desk.find<QMenu>("references");
        Q_EMIT menu.aboutToShow();
        menu.actions().at(1)->trigger();
        desk.review();
        QVERIFY(desk.text_of("findings").contains("in 1 element. The first is c[300]"));
        QVERIFY(desk.text_of("findings").contains("written by block 1, thread 44"));
        desk.press("Show");
        const ui::Scene scene = ui::Scene::of(ui::CanvasModels::of(desk.session)).value();
        QVERIFY(qGray(desk.colour_of(*scene.data()->cell_of(301))) <
                qGray(desk.colour_of(*scene.data()->cell_of(300))) / 2);
    }

    static void a_changed_file_reloads_unless_edits_would_be_lost() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("a.cu");
        files::write_file(path, add.toUtf8().replace("\n", "\r\n"));
        WindowDriver desk;
        desk.session.document.open(path);
        files::write_file(path, ("// second\n" + add).toUtf8().replace("\n", "\r\n"));
        WindowDriver::wait_for([&] { return editor(desk).toPlainText().startsWith("// second"); });
        type_at_start(desk, "/* mine */");
        QTest::keySequence(&desk.window, QKeySequence::Save);
        QVERIFY(files::read_file(path, 1).startsWith("/* mine */// second\r\n"));

        type_at_start(desk, "/* unsaved */");
        files::write_file(path, ("// third\n" + add).toUtf8());
        WindowDriver::wait_for([&] { return desk.text_of("findings").contains("changed on disk"); });
        QVERIFY(editor(desk).toPlainText().startsWith("/* unsaved */"));
        desk.press("Reload");
        QVERIFY(editor(desk).toPlainText().startsWith("// third"));
    }

    static void a_file_that_is_not_utf_8_asks_for_its_encoding() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("old.cu");
        const QByteArray in_big5 = "// \xa4\xa4\xa4\xe5\n" + add.toUtf8();
        files::write_file(path, in_big5);
        WindowDriver desk;
        desk.session.document.open(path);
        WindowDriver::wait_for([&] { return desk.text_of("findings").contains("Which encoding"); });
        desk.press("Big5");
        WindowDriver::wait_for([&] { return editor(desk).toPlainText().startsWith(QStringLiteral("// 中文")); });
        QVERIFY(!desk.text_of("findings").contains("Which encoding"));
        type_at_start(desk, "/* mine */");
        QTest::keySequence(&desk.window, QKeySequence::Save);
        QCOMPARE(files::read_file(path, 1), "/* mine */" + in_big5);
    }

    static void a_saved_scenario_opens_as_it_was() {
        const QTemporaryDir folder;
        WindowDriver desk;
        desk.paste(add);
        fill_in(desk, "n", "77");
        desk.press("preset 10");
        const Scenario saved = desk.session.scenario.current();
        desk.session.document.save(folder.filePath("a.gridlens"));
        desk.open("blur");
        desk.session.document.open(folder.filePath("a.gridlens"));
        desk.settle();
        QVERIFY(desk.session.scenario.current() == saved && !desk.session.document.is_modified());
    }

    static void unsaved_edits_outlive_the_program() {
        const QDir backups(qEnvironmentVariable("XDG_DATA_HOME") + "/gridlens/unsaved");
        {
            WindowDriver desk;
            desk.paste("// half done\n" + add + "{");
            WindowDriver::wait_for([&] { return !backups.entryList({"*.gridlens"}).isEmpty(); });
            // Another window must leave a living one's copy alone.
            QVERIFY(!WindowDriver().session.document.abandoned());
        }
        WindowDriver desk;
        desk.press("Restore");
        QCOMPARE(editor(desk).toPlainText(), "// half done\n" + add + "{");
        QVERIFY(desk.session.document.is_modified());
    }

    static void cleanup() { QDir(qEnvironmentVariable("XDG_DATA_HOME") + "/gridlens").removeRecursively(); }
};

std::unique_ptr<QObject> editing_tests() { return std::make_unique<EditingTests>(); }

}  // namespace gridlens::test

#include "editing_test.moc"
