// A teacher makes a lesson and an exercise through the window alone, reopens them, and exports them.
#include <QDialog>
#include <QDir>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QTableWidget>
#include <QTest>

#include "tests/window/suites.h"
#include "tests/window/window_driver.h"
#include "ui/files/whole_file.h"
#include "ui/shell/file_commands.h"
#include "ui/views/course/lesson_editor.h"
#include "ui/views/steps/stage_view.h"

namespace gridlens::test {
namespace {

/// As an input method does, so that Chinese can be typed too.
void type_into(WindowDriver& desk, const QString& field, const QString& text) {
    QInputMethodEvent typed;
    typed.setCommitString(text);
    QCoreApplication::sendEvent(&desk.find<QWidget>(field), &typed);
}

QStringList step_texts(const course::Lesson& lesson) {
    QStringList texts;
    for (const course::LessonStep& step : lesson.steps) texts << wording::in_language(step.text);
    return texts;
}

QString await_exercise_status(WindowDriver& desk) {
    WindowDriver::wait_for([&] { return desk.text_of("exercise status").contains("aved"); });
    return desk.text_of("exercise status");
}

}  // namespace

class AuthoringTests : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void a_lesson_is_made_reopened_and_exported() {
        const QTemporaryDir folder;
        WindowDriver desk(EngineChoice::Cpu, "add-1000");
        desk.run_course_command("New lesson");
        type_into(desk, "Lesson title", "Mine & yours");
        type_into(desk, "Text of the step", "<b>{idle}</b> idle");
        desk.session.scenario.set_block({100});
        desk.key(Qt::Key_W);
        desk.press("Add this view");
        type_into(desk, "Text of the step", "{idle} left");
        type_into(desk, "Question or summary", "Blocks should divide.");
        desk.find<QListWidget>("Steps of the lesson").setCurrentRow(0);
        QTRY_COMPARE(desk.session.scenario.current().launch.block, Dim3{256});
        desk.find<QWidget>("Text of the step").setFocus();
        desk.choose("Language of the text", "中文");
        type_into(desk, "Text of the step", "空闲 {idle}");
        desk.choose("Language of the text", "English");
        type_into(desk, "Question or summary", "And with {block} less 156?");
        desk.press("hide results");
        desk.choose_next_file(folder.filePath("own"));
        desk.press("Save");
        desk.press("Done");
        QVERIFY(!desk.find<QWidget>("lesson editor").isVisible());

        desk.open("invert");
        desk.run_course_command("Mine && yours");
        QVERIFY(desk.text_of("course").contains("&lt;b&gt;24&lt;/b&gt; idle"));
        QCOMPARE(desk.session.course.lesson()->steps[0].text.at("zh"), "空闲 {idle}");
        QVERIFY(desk.session.course.hides_results());
        desk.press("next or check");
        for (const char* words : {"0 left", "And with 256 less 156?", "Blocks should divide."})
            QVERIFY2(desk.text_of("course").contains(words), words);
        QCOMPARE(desk.session.view.current().colouring, ui::Colouring::Warp);

        for (const char* name : {"deck.html", "handout.pdf"}) {
            desk.choose_next_file(folder.filePath(name));
            desk.run_course_command("Export the whole lesson");
        }
        const QByteArray deck = files::read_file(folder.filePath("deck.html"), 5);
        QVERIFY(deck.contains("&lt;b&gt;24&lt;/b&gt; idle") && deck.contains("add&lt;&lt;&lt;10, 100&gt;&gt;&gt;"));
        QVERIFY(files::read_file(folder.filePath("handout.pdf"), 5).startsWith("%PDF"));
        QCOMPARE(desk.session.course.step(), 1U);
    }

    static void steps_are_moved_deleted_and_retaken_with_undo() {
        WindowDriver desk(EngineChoice::Cpu, "add-16");
        const ui::LessonDraft& draft = desk.session.lesson_draft;
        desk.run_course_command("New lesson");
        for (const char* text : {"a", "b", "c"}) {
            if (text[0] != 'a') desk.press("Add this view");
            type_into(desk, "Text of the step", text);
            type_into(desk, "Text of the step", "!");
        }
        desk.press("Move the step earlier");
        QCOMPARE(step_texts(*draft.lesson()), QStringList({"a!", "c!", "b!"}));
        desk.session.scenario.set_block({8});
        desk.press("Retake");
        QCOMPARE(draft.lesson()->steps[1].scenario.launch.block, Dim3{8});
        desk.press("Delete");
        QCOMPARE(step_texts(*draft.lesson()), QStringList({"a!", "b!"}));
        for (int undone = 0; undone < 4; ++undone) desk.press("Undo");
        QCOMPARE(step_texts(*draft.lesson()), QStringList({"a!", "b!", ""}));
        desk.press("Redo");
        QCOMPARE(desk.find<QPlainTextEdit>("Text of the step").toPlainText(), "c!");
        desk.session.lesson_draft.close();
    }

    static void a_step_stores_all_that_is_on_the_screen() {
        const QTemporaryDir folder;
        WindowDriver desk(EngineChoice::Cpu, "transpose");
        course::Lesson lesson;
        QList<QImage> pictures;
        const auto keep = [&] {
            desk.await_costs();
            lesson.steps.push_back(desk.session.step_display.capture());
            pictures << (desk.canvas.isVisible() ? desk.picture() : desk.find<QWidget>("Stage").grab().toImage());
        };
        desk.session.view.show_buffer(2);
        desk.session.view.change([](ui::View& view) {
            view.shared = {5, 1};
            view.direction = Direction::Reads;
            view.colour_by(ui::Colouring::Thread);
        });
        keep();
        desk.open("volume");
        desk.session.view.change([](ui::View& view) { view.slice = 3; });
        desk.scroll(desk.canvas, desk.point_of({20, 20}), 3);
        desk.click({20, 20});
        keep();
        desk.open("sum-tree");
        desk.show_steps();
        desk.session.stepping.show_block(7);
        desk.settle();
        desk.session.stepping.set_rows(false);
        desk.session.stepping.go_to_step(3);
        desk.session.stepping.choose_cell({*desk.session.stepping.recording()->run.find_array("part"), 9});
        desk.session.debugger.set_breakpoint(10, "t == 1");
        desk.find<ui::StageView>("Stage").zoom(2);
        keep();

        course::write_lesson(lesson, folder.filePath("all.gridlens"));
        const auto read = std::get<course::Lesson>(course::read_any(folder.filePath("all.gridlens")));
        desk.open("add-16");
        for (qsizetype index = 0; index < pictures.size(); ++index) {
            desk.session.step_display.show(read.steps[index], "again", false);
            WindowDriver::wait_for([&] { return desk.session.step_display.is_shown(); });
            desk.await_costs();
            QCOMPARE(desk.canvas.isVisible() ? desk.picture() : desk.find<QWidget>("Stage").grab().toImage(),
                     pictures[index]);
            QVERIFY(desk.session.step_display.capture().lesson_view == lesson.steps[index].lesson_view);
        }
    }

    static void a_stored_zoom_does_not_depend_on_when_the_canvas_gets_its_size() {
        ui::Viewport viewport;
        viewport.set_extent({{0, 0, 100, 100}});
        viewport.set_area({0, 0, 400, 150});
        const QRectF cells(10, 10, 20, 10);
        viewport.show(cells);
        viewport.set_area({0, 0, 400, 200});
        QCOMPARE(viewport.shown_cells(), cells);
        viewport.pan({20, 0});
        viewport.set_area({0, 0, 800, 400});
        QCOMPARE(viewport.cell_size(), QSizeF(20, 20));
    }

    static void a_lesson_outlasts_a_crash() {
        {
            WindowDriver desk(EngineChoice::Cpu, "add-16");
            desk.run_course_command("New lesson");
            type_into(desk, "Text of the step", "Not yet saved");
            QTest::qWait(300);
        }
        WindowDriver desk(EngineChoice::Cpu, "add-16");
        desk.press("Restore the lesson");
        QCOMPARE(desk.find<QPlainTextEdit>("Text of the step").toPlainText(), "Not yet saved");
        QVERIFY(desk.session.lesson_draft.is_modified());
        desk.session.lesson_draft.close();
    }

    static void an_exercise_is_checked_on_saving_and_its_handout_has_no_source() {
        const QTemporaryDir folder;
        WindowDriver desk(EngineChoice::Cpu, "add-1000");
        const QString solution = QString::fromStdString(desk.session.scenario.draft().text);
        const QString start = "Starting code: remove or break what students should write";
        desk.run_course_command("New exercise");
        type_into(desk, "Title", "Sums");
        type_into(desk, "Hints, one per line", "First\nSecond");
        desk.find<QDoubleSpinBox>("Memory traffic").setValue(1.5);
        desk.find<QTableWidget>("Test cases").item(0, 0)->setText("3");
        const auto save = [&](const char* button, const char* name) {
            desk.choose_next_file(folder.filePath(name));
            desk.press(button);
            return await_exercise_status(desk);
        };
        QVERIFY(save("Check and save", "task").contains("The starting code already passes"));
        desk.find<QPlainTextEdit>(start).setPlainText(QString(solution).replace("+ b", "- b"));
        desk.find<QPlainTextEdit>("Solution").setPlainText(QString(solution).replace("i < n", "i <= n"));
        QVERIFY(save("Check and save", "task").contains("The solution does not pass, so no answer could. With n = 3:"));
        QVERIFY(!QFile::exists(folder.filePath("task.gridlens")));
        desk.find<QPlainTextEdit>("Solution").setPlainText(solution);
        QVERIFY(save("Check and save", "task").startsWith("Saved task.gridlens"));
        QVERIFY(save("Save a handout…", "handout").startsWith("Saved the handout"));
        desk.find<QDialog>("exercise editor").close();

        QVERIFY(files::read_file(folder.filePath("task.gridlens"), 1).contains("a[i] + b[i]"));
        QVERIFY(!files::read_file(folder.filePath("handout.gridlens"), 1).contains("a[i] + b[i]"));
        desk.window.files().open(folder.filePath("handout.gridlens"));
        QCOMPARE(desk.session.course.exercise()->hints.size(), 2U);
        QCOMPARE(desk.session.course.exercise()->goal.traffic_limit, 1.5);
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, desk.run_course_command("Edit this"));
        desk.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&desk.window));
        desk.check_answer();
        QVERIFY(desk.text_of("course").contains("With n = 3: The result is wrong in 3 elements"));
        desk.paste(solution);
        desk.check_answer();
        QVERIFY(desk.session.course.has_passed());
        desk.choose_next_file(folder.filePath("answer.svg"));
        desk.key(Qt::Key_E, Qt::ControlModifier);
        QVERIFY(files::read_file(folder.filePath("answer.svg"), 5).contains(">Who writes c</text>"));
    }

    static void a_folder_opens_as_a_course() {
        const QTemporaryDir folder;
        QDir(folder.path()).mkdir("week 2");
        QFile::copy(":/lessons/05-guard.gridlens", folder.filePath("10 later.gridlens"));
        QFile::copy(":/lessons/03-grid.gridlens", folder.filePath("2 first.gridlens"));
        QFile::copy(":/exercises/02-index.gridlens", folder.filePath("week 2/task.gridlens"));
        files::write_file(folder.filePath("3 broken.gridlens"), "{");
        WindowDriver desk(EngineChoice::Cpu, "add-16");
        desk.choose_next_file(folder.path());
        desk.run_course_command("Open a folder as a course");
        QVERIFY(desk.text_of("syllabus").contains("week 2") &&
                desk.text_of("syllabus").contains("3 broken.gridlens is damaged"));
        desk.press("Start");
        QTRY_COMPARE(desk.session.course.path(), folder.filePath("2 first.gridlens"));
        for (int press = 0; press < 7; ++press) desk.press("next or check");
        QCOMPARE(desk.session.course.path(), folder.filePath("week 2/task.gridlens"));
    }
};

std::unique_ptr<QObject> authoring_tests() { return std::make_unique<AuthoringTests>(); }

}  // namespace gridlens::test

#include "authoring_test.moc"
