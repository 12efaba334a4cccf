#include <QInputDialog>
#include <QLineEdit>
#include <QPlainTextEdit>

#include <QSpinBox>
#include <QTextBlock>
#include <numeric>

#include "tests/window/stage_reader.h"
#include "tests/window/suites.h"
#include "ui/views/steps/locals_view.h"

namespace gridlens::test {
namespace {

constexpr const char* odd_and_even = R"(__global__ void k(const int* in, int* out) {
    int t = threadIdx.x;
    int seen[2];
    for (int turn = 0; turn < 2; ++turn) {
        int value = in[t] * (turn + 1);
        if (t % 2 == 1)
            value = -value;
        seen[turn] = value;
    }
    out[t] = seen[0] + seen[1];
})";

int current_line(const WindowDriver& desk) {
    const ui::StageScene scene = desk.session.stepping.scene().value();
    return scene.recording.run.where(scene.step.end - 1).line;
}

QStringList locals_of(WindowDriver& desk) {
    QStringList texts;
    for (const ui::LocalsView::Item& item : desk.find<ui::LocalsView>("Variables").items()) texts << item.text;
    return texts;
}

void click_local(WindowDriver& desk, const QString& start) {
    auto& view = desk.find<ui::LocalsView>("Variables");
    const auto item = std::ranges::find_if(view.items(), [&](const auto& each) { return each.text.startsWith(start); });
    if (item == view.items().end()) throw std::runtime_error("no local " + start.toStdString());
    QTest::mouseClick(&view, Qt::LeftButton, {}, item->rect.center().toPoint());
}

/// Where the line's number is.
std::pair<QWidget*, QPoint> margin_of(WindowDriver& desk, int line) {
    auto& editor = desk.find<QPlainTextEdit>("kernel source");
    const QPoint point(4, editor.cursorRect(QTextCursor(editor.document()->findBlockByNumber(line - 1))).center().y());
    return {editor.childAt(point), point};
}

void type_into(WindowDriver& desk, const std::string& array, std::int64_t element, const QString& text) {
    const StageReader stage(desk);
    QTest::mouseDClick(&stage.view(), Qt::LeftButton, {}, stage.point_of(array, element));
    auto& field = desk.find<QLineEdit>("Value of the cell");
    QTest::keyClicks(&field, text);
    QTest::keyClick(&field, Qt::Key_Return);
    desk.settle();
}

}  // namespace

class DebuggerTests : public QObject {
    Q_OBJECT

    static void open_odd_and_even(WindowDriver& desk, int thread) {
        desk.open_source(odd_and_even, {1}, {64}, {"in=64:iota", "out=64"});
        desk.show_steps();
        desk.find<QSpinBox>("Thread to follow").setValue(thread);
        desk.settle();
    }

private Q_SLOTS:
    static void a_thread_skips_the_lines_that_its_warp_runs_without_it() {
        WindowDriver desk;
        open_odd_and_even(desk, 34);
        const auto lines_to_the_end = [&] {
            QList<int> lines;
            desk.key(Qt::Key_Home);
            while (current_line(desk) != 10) {
                desk.key(Qt::Key_F7);
                lines << current_line(desk);
            }
            lines.removeIf([](int line) { return line < 5 || line == 9; });
            return lines;
        };
        QCOMPARE(lines_to_the_end(), (QList{5, 6, 8, 5, 6, 8, 10}));
        desk.choose("Follow", "Its warp");
        QCOMPARE(lines_to_the_end(), (QList{5, 6, 7, 8, 5, 6, 7, 8, 10}));
        while (current_line(desk) != 7) desk.press("Line back");
        QCOMPARE(StageReader(desk).active_threads(), 32);
    }

    static void breakpoints_stop_where_their_conditions_hold() {
        WindowDriver desk;
        open_odd_and_even(desk, 2);
        const auto [margin, point] = margin_of(desk, 7);
        QTest::mouseClick(margin, Qt::LeftButton, {}, point);
        desk.key(Qt::Key_F8);
        QVERIFY(desk.text_of("debugger").contains("reaches no breakpoint"));
        const auto set_condition = [&, margin = margin, point = point](const QString& text) {
            QContextMenuEvent click(QContextMenuEvent::Mouse, point, margin->mapToGlobal(point));
            QCoreApplication::sendEvent(margin, &click);
            auto* dialog = desk.window.findChildren<QInputDialog*>().back();
            dialog->setTextValue(text);
            dialog->accept();
            desk.press("To breakpoint");
        };
        set_condition("threadIdx.x > 40 && turn == 1");
        QCOMPARE(current_line(desk), 7);
        QCOMPARE(locals_of(desk), (QStringList{"t = 41", "turn = 1", "value = -82", "seen[0] = -41", "seen[1] = ?"}));
        set_condition("missing > 0");
        QVERIFY(desk.text_of("debugger").contains("“missing > 0” on line 7 cannot be evaluated"));

        desk.find<QPlainTextEdit>("kernel source").insertPlainText("// A new first line.\n");
        desk.settle();
        QCOMPARE(desk.session.debugger.breakpoints().begin()->first, 8);
    }

    static void a_variable_shows_in_all_lanes_and_leads_to_its_assignment() {
        WindowDriver desk;
        open_odd_and_even(desk, 33);
        auto& editor = desk.find<QPlainTextEdit>("kernel source");
        editor.setTextCursor(QTextCursor(editor.document()->findBlockByNumber(7)));
        desk.press("To cursor");
        QCOMPARE(current_line(desk), 8);
        click_local(desk, "value");
        QStringList lanes;
        for (int thread = 32; thread < 64; ++thread) lanes << QString::number(thread % 2 == 1 ? -thread : thread);
        QCOMPARE(locals_of(desk).last(32), lanes);
        click_local(desk, "Go to where it was written");
        QCOMPARE(current_line(desk), 7);
    }

    static void a_finding_opens_at_its_moment() {
        WindowDriver desk;
        desk.open_source(R"(__global__ void k(const int* in, int* out) {
            int i = blockIdx.x * blockDim.x + threadIdx.x;
            int sum = 0;
            for (int k = 0; k < 3; ++k) sum += in[i + k];
            out[i] = sum;
        })",
                         {2}, {8}, {"in=17", "out=16"});
        desk.review();
        desk.press("Watch it happen");
        QCOMPARE(desk.session.presentation.view(), ui::MainView::Steps);
        QCOMPARE(desk.session.stepping.recording()->run.block, 1U);
        QCOMPARE(current_line(desk), 4);
        QCOMPARE(StageReader(desk).caption().lines, QStringList{"Thread 7 reads in[17], which is out of bounds."});
    }

    static void a_race_shows_both_of_its_orders() {
        WindowDriver desk;
        desk.open_source(R"(__global__ void k(int* cell, int* seen) {
            if (threadIdx.x == 0) *cell = 7;
            if (threadIdx.x == 1) *seen = *cell;
        })",
                         {1}, {2}, {"cell=[3]", "seen=[0]"});
        desk.show_steps();
        desk.press("Show both orders");
        const QString orders = desk.text_of("stage bar");
        QVERIFY2(orders.contains("If thread 0 comes first: thread 1 reads 7, cell[0] ends as 7."), qPrintable(orders));
        QVERIFY2(orders.contains("If thread 1 comes first: thread 1 reads 3, cell[0] ends as 7."), qPrintable(orders));
        for (const auto& [order, seen] : {std::pair("Order 2", 3), std::pair("Order 1", 7)}) {
            desk.press(order);
            desk.key(Qt::Key_End);
            QCOMPARE(StageReader(desk).numbers("seen"), QList{seen});
        }
    }

    static void values_are_typed_in_place() {
        WindowDriver desk;
        StageReader stage(desk);
        stage.open_small("convolution_1d");
        type_into(desk, "mask", 0, "[0, 0, 1, 0, 0]");
        QCOMPARE(stage.numbers("out").mid(8, 8), stage.numbers("in").mid(8, 8));
        QList<int> in = stage.numbers("in");
        type_into(desk, "in", 9, "40\t41, 42");
        type_into(desk, "mask", 2, "2");
        std::iota(&in[9], &in[12], 40);
        QCOMPARE(stage.numbers("in"), in);
        QCOMPARE(stage.numbers("out")[9], 80);
        type_into(desk, "in", 3, "forty");
        QVERIFY(desk.find<QLineEdit>("Value of the cell").isVisible());
        QCOMPARE(stage.numbers("in"), in);
        type_into(desk, "in", 9, "[5,6,7]");
        QCOMPARE(stage.numbers("out"), (QList{10, 12, 14}));
    }

    static void a_smaller_tile_is_an_edit_that_can_be_undone() {
        WindowDriver desk;
        StageReader(desk).open_small("tiled_product");
        auto& editor = desk.find<QPlainTextEdit>("kernel source");
        const auto check = [&](const char* start, std::uint32_t side, const char* size) {
            desk.review();
            QVERIFY(editor.toPlainText().startsWith(start));
            QCOMPARE(desk.session.stepping.recording()->run.launch.block, (Dim3{side, side}));
            QCOMPARE(desk.session.scenario.current().scalars.at("n"), size);
            QVERIFY(desk.session.run.outcome()->findings.empty());
        };
        check("#define TILE 4\n", 4, "8");
        editor.undo();
        check("#define TILE 16\n", 16, "256");
        editor.redo();
        check("#define TILE 4\n", 4, "8");
        desk.press("Back to full size");
        check("#define TILE 16\n", 16, "256");
    }
};

std::unique_ptr<QObject> debugger_tests() { return std::make_unique<DebuggerTests>(); }

}  // namespace gridlens::test

#include "debugger_test.moc"
