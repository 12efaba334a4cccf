#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QTabBar>
#include <QTest>
#include <QTreeView>

#include "tests/window/suites.h"
#include "tests/window/window_driver.h"
#include "ui/course/examples.h"
#include "ui/session/document.h"
#include "ui/session/program_model.h"

namespace gridlens::test {
namespace {

const QString two_launches = QStringLiteral(R"(__global__ void scale(int* data, int n, int factor) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) data[i] = (data[i] + 1) * factor;
}
int main(int count, char** words) {
    int n = atoi(words[1]), factor, *d_data;
    scanf("%d", &factor);
    cudaMalloc(&d_data, n * sizeof(int));
    cudaMemset(d_data, 0, n * sizeof(int));
    scale<<<(n + 31) / 32, 32>>>(d_data, n, factor);
    scale<<<(n + 63) / 64, 64>>>(d_data, n, 2);
    cudaMemcpy(&n, d_data, sizeof n, cudaMemcpyDeviceToHost);
    printf("<b>%d</b>", n);
}
)");

void await_end(WindowDriver& desk) {
    WindowDriver::wait_for([&] { return desk.session.program.state() == ui::ProgramModel::State::Idle; });
    desk.settle();
}

void run_two_launches(WindowDriver& desk) {
    QTest::keyClicks(&desk.find<QLineEdit>("The program's arguments"), "100");
    desk.session.program.input = "7";
    desk.press("run program");
    await_end(desk);
}

QStringList rows(WindowDriver& desk) {
    const QAbstractItemModel& model = *desk.find<QTreeView>("The program's steps").model();
    QStringList all;
    for (int row = 0; row < model.rowCount(); ++row)
        all << QStringList{model.index(row, 0).data().toString(), model.index(row, 1).data().toString(),
                           model.index(row, 2).data().toString()}
                   .join(' ');
    return all;
}

void click_row(WindowDriver& desk, int row) {
    auto& view = desk.find<QTreeView>("The program's steps");
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(view.model()->index(row, 1)).center());
    desk.settle();
}

int first_result(const WindowDriver& desk) {
    return desk.session.run.trace()->buffers[0].after->read_values<int>(0, 1).front();
}

}  // namespace

class ProgramTests : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void a_program_runs_only_when_asked_and_lists_its_steps() {
        WindowDriver desk;
        QVERIFY(!desk.find<QWidget>("program").isVisible());
        desk.paste(two_launches);
        QVERIFY(desk.text_of("program").contains("This file has a main()"));
        QVERIFY(!desk.session.program.transcript());
        run_two_launches(desk);
        QCOMPARE(rows(desk),
                 (QStringList{"8 ▲ Allocate d_data, 400 bytes", "9 Set d_data, 400 bytes", "10 scale <<<4, 32>>>",
                              "11 scale <<<2, 64>>>", "12 Copy d_data → host, 4 bytes"}));
        QCOMPARE(desk.find<QPlainTextEdit>("program output").toPlainText(), "<b>16</b>");
        QVERIFY(desk.text_of("findings").contains("Never freed, line 8"));
        QVERIFY(!desk.session.scenario.current().guesses.any());
        QCOMPARE(first_result(desk), 7);
        desk.session.scenario.open(course::examples().front().scenario, {});
        QVERIFY(!desk.find<QWidget>("program").isVisible());
    }

    static void a_project_has_a_tab_for_each_file_and_its_launches_can_be_edited() {
        const QTemporaryDir folder;
        const auto write = [&](const char* name, const char* text) {
            files::write_file(folder.filePath(name), text);
            return folder.filePath(name);
        };
        const QString fill_source =
            "__device__ int start();\n__global__ void fill(int* out) { out[threadIdx.x] = start(); }\n"
            "void launch(int* out) { fill<<<1, 4>>>(out); }\n";
        WindowDriver desk;
        desk.window.files().open_all({write("fill.cu", qPrintable(fill_source)),
                                      write("start.cu", "__device__ int start() { return 7; }\n"),
                                      write("main.cpp",
                                            "#include <cuda_runtime.h>\nvoid launch(int*);\nint main() { int* out; "
                                            "cudaMalloc(&out, 16);\nlaunch(out); cudaFree(out); }\n")});
        auto& tabs = desk.find<QTabBar>("files");
        const auto shown = [&] { return tabs.tabText(tabs.currentIndex()); };
        const auto click_tab = [&](int index) {
            QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(index).center());
            QCoreApplication::processEvents();
            desk.settle();
        };
        QCOMPARE(tabs.count(), 3);
        QCOMPARE(shown(), "main.cpp");
        QVERIFY(!desk.session.scenario.draft_error() && !desk.session.run.failure());
        desk.press("run program");
        await_end(desk);
        QCOMPARE(rows(desk).value(1), "fill.cu:3 fill <<<1, 4>>>");
        QCOMPARE(shown(), "fill.cu");
        QCOMPARE(first_result(desk), 7);
        desk.show_steps();
        QVERIFY(desk.session.stepping.recording() != nullptr);

        desk.paste(QString(fill_source).replace("= start()", "= start() + 1"));
        QCOMPARE(first_result(desk), 8);
        desk.session.project.may_leave = [] { return false; };
        click_tab(2);
        QCOMPARE(shown(), "fill.cu •");
        QVERIFY(desk.window.files().save());
        desk.session.project.may_leave = [] { return true; };
        click_tab(2);
        QVERIFY(desk.session.scenario.draft().text.starts_with("#include") && desk.session.run.trace() == nullptr);
        click_tab(0);
        QCOMPARE(first_result(desk), 8);
        desk.open("invert");
        QVERIFY(tabs.isHidden() && !desk.session.program.is_offered());
    }

    static void a_run_without_launches_keeps_none_from_before() {
        WindowDriver desk;
        desk.paste(two_launches);
        run_two_launches(desk);
        QVERIFY(desk.session.scenario.current().recorded);
        desk.paste(QString(two_launches).replace("    scale<<<", "    // scale<<<"));
        desk.press("run program");
        await_end(desk);
        QVERIFY(!desk.session.scenario.current().recorded && desk.session.run.trace() != nullptr);
        QCOMPARE(rows(desk).size(), 3);
        QVERIFY(!desk.text_of("findings").contains("These calls were not run"));
    }

    static void a_click_opens_a_launch_that_can_be_reshaped_edited_and_saved() {
        WindowDriver desk;
        desk.paste(two_launches);
        run_two_launches(desk);
        click_row(desk, 3);
        QCOMPARE(desk.session.run.trace()->launch, (Launch{{2}, {64}}));
        QCOMPARE(first_result(desk), 16);
        for (const ui::Page page : {ui::Page::Warp, ui::Page::Spaces, ui::Page::Occupancy, ui::Page::Blocks,
                                    ui::Page::Shapes, ui::Page::Timeline})
            desk.show_page(page);
        desk.session.scenario.set_block({16});
        desk.settle();
        QCOMPARE(desk.session.run.trace()->launch, (Launch{{7}, {16}}));

        desk.paste(QString(two_launches).replace("+ 1)", "+ 2)"));
        QCOMPARE(first_result(desk), 18);
        QVERIFY(desk.text_of("program").contains("changed since"));
        click_row(desk, 2);
        QVERIFY(desk.session.scenario.draft().text.find("+ 2)") != std::string::npos);
        QCOMPARE(first_result(desk), 14);

        const QTemporaryDir folder;
        desk.session.document.save(folder.filePath("launch.gridlens"));
        desk.open("invert");
        desk.session.document.open(folder.filePath("launch.gridlens"));
        desk.settle();
        QCOMPARE(first_result(desk), 14);
    }

    static void a_launch_keeps_its_texture_its_heap_and_its_many_allocations_in_a_file() {
        WindowDriver desk;
        desk.paste(R"(__device__ int* kept;
__global__ void keep() { kept = new int(700); }
__global__ void sum(int* out, cudaTextureObject_t texture, int** rows) { *out = *kept + 10 * tex1D<float>(texture, 1) + *rows[69]; }
int main() {
    int *out, *rows[70], **table, one = 1;
    for (int*& row : rows) { cudaMalloc(&row, 4); cudaMemcpy(row, &one, 4, cudaMemcpyHostToDevice); }
    cudaMalloc(&out, 4); cudaMalloc(&table, sizeof rows); cudaMemcpy(table, rows, sizeof rows, cudaMemcpyHostToDevice);
    const auto format = cudaCreateChannelDesc<float>();
    const float texels[] = {2, 4};
    cudaResourceDesc resource{}; cudaTextureDesc how{}; cudaTextureObject_t texture;
    cudaMallocArray(&resource.res.array.array, &format, 2);
    cudaMemcpy2DToArray(resource.res.array.array, 0, 0, texels, 8, 8, 1, cudaMemcpyHostToDevice);
    how.filterMode = cudaFilterModeLinear;
    cudaCreateTextureObject(&texture, &resource, &how, nullptr);
    keep<<<1, 1>>>();
    sum<<<1, 1>>>(out, texture, table);
    cudaDeviceSynchronize(); cudaDeviceReset();
})");
        desk.press("run program");
        await_end(desk);
        const auto row = static_cast<int>(rows(desk).indexOf(QRegularExpression(".*sum.*")));
        auto& view = desk.find<QTreeView>("The program's steps");
        view.scrollTo(view.model()->index(row, 1));
        click_row(desk, row);
        QCOMPARE(first_result(desk), 731);

        const QTemporaryDir folder;
        desk.session.document.save(folder.filePath("launch.gridlens"));
        for (const QString& path : {folder.filePath("launch.gridlens"), QStringLiteral(":/cases/format-7.gridlens")}) {
            desk.open("invert");
            desk.session.document.open(path);
            desk.settle();
            QVERIFY(desk.session.scenario.current().buffers.contains(pool_buffer));
            QVERIFY(!has_any(desk.session.run.outcome()->findings, Severity::Error));
            QCOMPARE(first_result(desk), 731);
        }
    }

    static void a_program_that_hangs_holds_nothing_up_and_can_be_stopped() {
        WindowDriver desk;
        desk.paste(QString(two_launches)
                       .replace("    cudaMemcpy", "    for (volatile int turn = 0;; turn = 1) {}\n    cudaMemcpy")
                       .replace("atoi(words[1])", "100")
                       .replace("scanf(\"%d\", &factor)", "factor = 7"));
        desk.press("run program");
        WindowDriver::wait_for([&] { return rows(desk).size() == 4; });
        click_row(desk, 3);
        QCOMPARE(first_result(desk), 16);
        QCOMPARE(desk.find<QPushButton>("run program").text(), "■ Stop");
        desk.press("run program");
        await_end(desk);
        QCOMPARE(rows(desk).size(), 4);
        QVERIFY(desk.text_of("findings").contains("Stopped, line 12"));
    }

    static void a_program_that_cannot_be_built_says_why() {
        WindowDriver desk;
        desk.paste(QString(two_launches).replace("scanf(", "void ask(const char*, int*); ask("));
        desk.press("run program");
        await_end(desk);
        QVERIFY(desk.text_of("findings").contains("ask(char const*, int*)"));
    }
};

std::unique_ptr<QObject> program_tests() { return std::make_unique<ProgramTests>(); }

}  // namespace gridlens::test

#include "program_test.moc"
#include "ui/files/whole_file.h"
#include "ui/shell/file_commands.h"
