#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTest>
#include <QTreeView>

#include "tests/window/desk.h"
#include "tests/window/suites.h"
#include "ui/files/examples.h"
#include "ui/workspace/document.h"
#include "ui/workspace/program.h"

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

void await_end(Desk& desk) {
    Desk::wait_for([&] { return desk.workspace.program().state() == ui::Program::State::Idle; });
    desk.settle();
}

void run_two_launches(Desk& desk) {
    QTest::keyClicks(&desk.find<QLineEdit>("The program's arguments"), "100");
    desk.workspace.program().input = "7";
    desk.press("run program");
    await_end(desk);
}

QStringList rows(Desk& desk) {
    const QAbstractItemModel& model = *desk.find<QTreeView>("The program's steps").model();
    QStringList all;
    for (int row = 0; row < model.rowCount(); ++row)
        all << QStringList{model.index(row, 0).data().toString(), model.index(row, 1).data().toString(),
                           model.index(row, 2).data().toString()}
                   .join(' ');
    return all;
}

void click_row(Desk& desk, int row) {
    auto& view = desk.find<QTreeView>("The program's steps");
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(view.model()->index(row, 1)).center());
    desk.settle();
}

int first_result(const Desk& desk) { return desk.workspace.trace()->buffers[0].after->read_values<int>(0, 1).front(); }

}  // namespace

class ProgramTests : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void a_program_runs_only_when_asked_and_lists_its_steps() {
        Desk desk;
        QVERIFY(!desk.find<QWidget>("program").isVisible());
        desk.paste(two_launches);
        QVERIFY(desk.text_of("program").contains("This file has a main()"));
        QVERIFY(!desk.workspace.program().transcript());
        run_two_launches(desk);
        QCOMPARE(rows(desk),
                 (QStringList{"8 ▲ Allocate d_data, 400 bytes", "9 Set d_data, 400 bytes", "10 scale <<<4, 32>>>",
                              "11 scale <<<2, 64>>>", "12 Copy d_data → host, 4 bytes"}));
        QCOMPARE(desk.find<QPlainTextEdit>("program output").toPlainText(), "<b>16</b>");
        QVERIFY(desk.text_of("findings").contains("Never freed, line 8"));
        QVERIFY(!desk.workspace.scenario().guesses.any());
        QCOMPARE(first_result(desk), 7);
        desk.workspace.open(files::examples().front().scenario, {});
        QVERIFY(!desk.find<QWidget>("program").isVisible());
    }

    static void a_run_without_launches_keeps_none_from_before() {
        Desk desk;
        desk.paste(two_launches);
        run_two_launches(desk);
        QVERIFY(desk.workspace.scenario().recorded);
        desk.paste(QString(two_launches).replace("    scale<<<", "    // scale<<<"));
        desk.press("run program");
        await_end(desk);
        QVERIFY(!desk.workspace.scenario().recorded && desk.workspace.trace() != nullptr);
        QCOMPARE(rows(desk).size(), 3);
        QVERIFY(!desk.text_of("findings").contains("Not run"));
    }

    static void a_click_opens_a_launch_that_can_be_reshaped_edited_and_saved() {
        Desk desk;
        desk.paste(two_launches);
        run_two_launches(desk);
        click_row(desk, 3);
        QCOMPARE(desk.workspace.trace()->launch, (Launch{{2}, {64}}));
        QCOMPARE(first_result(desk), 16);
        for (const ui::Page page : {ui::Page::Warp, ui::Page::Spaces, ui::Page::Occupancy, ui::Page::Blocks,
                                    ui::Page::Shapes, ui::Page::Timeline})
            desk.show_page(page);
        desk.workspace.set_block({16});
        desk.settle();
        QCOMPARE(desk.workspace.trace()->launch, (Launch{{7}, {16}}));

        desk.paste(QString(two_launches).replace("+ 1)", "+ 2)"));
        QCOMPARE(first_result(desk), 18);
        QVERIFY(desk.text_of("program").contains("changed since"));
        click_row(desk, 2);
        QVERIFY(desk.workspace.draft().text.find("+ 2)") != std::string::npos);
        QCOMPARE(first_result(desk), 14);

        const QTemporaryDir folder;
        desk.workspace.document().save(folder.filePath("launch.gridlens"));
        desk.open("invert");
        desk.workspace.document().open(folder.filePath("launch.gridlens"));
        desk.settle();
        QCOMPARE(first_result(desk), 14);
    }

    static void a_program_that_hangs_holds_nothing_up_and_can_be_stopped() {
        Desk desk;
        desk.paste(QString(two_launches)
                       .replace("    cudaMemcpy", "    for (volatile int turn = 0;; turn = 1) {}\n    cudaMemcpy")
                       .replace("atoi(words[1])", "100")
                       .replace("scanf(\"%d\", &factor)", "factor = 7"));
        desk.press("run program");
        Desk::wait_for([&] { return rows(desk).size() == 4; });
        click_row(desk, 3);
        QCOMPARE(first_result(desk), 16);
        QCOMPARE(desk.find<QPushButton>("run program").text(), "■ Stop");
        desk.press("run program");
        await_end(desk);
        QCOMPARE(rows(desk).size(), 4);
        QVERIFY(desk.text_of("findings").contains("Stopped, line 12"));
    }

    static void a_program_that_cannot_be_built_says_why() {
        Desk desk;
        desk.paste(QString(two_launches).replace("scanf(", "void ask(const char*, int*); ask("));
        desk.press("run program");
        await_end(desk);
        QVERIFY(desk.text_of("findings").contains("ask(char const*, int*)"));
    }
};

std::unique_ptr<QObject> program_tests() { return std::make_unique<ProgramTests>(); }

}  // namespace gridlens::test

#include "program_test.moc"
