#include <QAccessible>
#include <QClipboard>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QRegularExpression>
#include <QSettings>
#include <QTest>

#include "gpu/run/runner.h"
#include "tests/window/suites.h"
#include "tests/window/window_driver.h"
#include "ui/course/examples.h"
#include "ui/paint/comparison_figure.h"
#include "ui/paint/default_picture.h"
#include "ui/session/course.h"
#include "ui/session/program_model.h"
#include "ui/session/progress.h"
#include "ui/shell/file_commands.h"
#include "ui/shell/shell.h"

namespace gridlens::test {

class CourseTests : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void numbers_follow_the_controls_and_one_key_resets() {
        WindowDriver desk;
        desk.window.files().open(":/lessons/06-image.gridlens");
        desk.settle();
        QVERIFY(desk.text_of("course").contains("3,072"));
        desk.session.scenario.set_block({32, 32});
        desk.settle();
        QVERIFY(desk.text_of("course").contains("768 blocks") && desk.text_of("course").contains("changed"));
        desk.key(Qt::Key_Home);
        QVERIFY(desk.text_of("course").contains("3,072"));
        for (std::size_t steps = desk.session.course.lesson()->steps.size(); steps > 0; --steps)
            desk.key(Qt::Key_PageDown);
        QCOMPARE(desk.session.course.path(), ":/lessons/07-flatten.gridlens");
        desk.open("blur");
        QVERIFY(!desk.find<QWidget>("course").isVisible());
    }

    static void an_exercise_opens_its_smallest_failure_and_remembers() {
        const QString path = ":/exercises/01-guard.gridlens";
        WindowDriver desk;
        desk.window.files().open(path);
        desk.check_answer();
        QVERIFY(desk.text_of("course").contains("With n = 1:"));
        QCOMPARE(desk.session.run.trace()->buffers[0].buffer.shape, Dim3{1});
        QVERIFY(!desk.text_of("course").contains("Hint 1"));
        desk.press("back or hint");
        QVERIFY(desk.text_of("course").contains("Hint 1") && !desk.text_of("course").contains("Hint 2"));
        const std::string solution = desk.session.course.exercise()->goal.solution;
        desk.paste(QString::fromStdString(solution));
        QVERIFY(!ui::progress::is_done(path));
        desk.check_answer();
        QVERIFY(desk.text_of("course").contains("cases pass") && ui::progress::is_done(path));
        desk.press("next or check");
        QCOMPARE(desk.session.course.path(), ":/exercises/02-index.gridlens");
        desk.window.files().open(path);
        desk.settle();
        QCOMPARE(desk.session.scenario.draft().text, solution);
        QCOMPARE(desk.session.course.hints_shown(), 1);
    }

    static void a_failure_in_the_background_ends_a_check() {
        WindowDriver desk(EngineChoice::Cpu, "add-16");
        desk.window.files().open(":/exercises/02-index.gridlens");
        desk.settle();
        desk.session.course.check();
        desk.session.worker.submit(ui::JobKind::Judge, [](Runner&, const std::stop_token&) -> ui::Worker::Delivery {
            throw std::bad_alloc();
        });
        QTRY_VERIFY(!desk.session.course.is_checking());
        QCOMPARE(desk.session.run.failure()->kind(), ErrorKind::OutOfMemory);
    }

    static void the_question_stays_beside_its_answer() {
        WindowDriver desk(EngineChoice::Cpu, "add-16");
        desk.window.files().open(":/lessons/05-guard.gridlens");
        desk.settle();
        const QString question = "Is everything right then?";
        QVERIFY(desk.text_of("course").contains(question) && !desk.text_of("course").contains("out of bounds"));
        desk.press("next or check");
        QVERIFY(desk.text_of("course").contains(question) && desk.text_of("course").contains("<b>out of bounds</b>"));
        QVERIFY(desk.text_of("course").contains("<code>i</code>") && !desk.text_of("course").contains("Remember"));
        desk.press("next or check");
        QVERIFY(desk.text_of("course").contains("You always need both."));
        desk.press("next or check");
        QCOMPARE(desk.session.course.path(), ":/exercises/01-guard.gridlens");
    }

    static void the_syllabus_counts_what_is_done_and_goes_on_from_there() {
        QSettings().remove("progress");
        ui::progress::remember(":/lessons/01-host.gridlens", "done", true);
        WindowDriver desk(EngineChoice::Cpu, "add-16");
        desk.run_course_command("Syllabus");
        QCOMPARE(desk.find<QProgressBar>("A first course in CUDA").text(), "1 / 48");
        QCOMPARE(desk.find<QProgressBar>("1. First kernels").text(), "1 / 7");
        desk.press("Continue");
        QTRY_COMPARE(desk.session.course.path(), ":/lessons/02-kernel.gridlens");
    }

    static void a_wrong_result_stands_beside_the_right_one_with_its_inputs() {
        WindowDriver desk(EngineChoice::Cpu, "add-16");
        desk.window.files().open(":/exercises/17-stencil.gridlens");
        desk.check_answer();
        // With 4 x 3 points, the first wrong one begins the middle row, and takes the end of the row above.
        QVERIFY(desk.find<QWidget>("comparison").isVisible() && !desk.canvas.isVisible());
        const QString words = desk.text_of("comparison");
        QVERIFY2(words.contains(QRegularExpression(
                     R"(made from in\[0\] = .*in\[3\] = .*in\[5\] = .*in\[8\] = .*\n.*made from in\[4\] = [^,]*$)")),
                 qPrintable(words));
        QStringList texts;
        for (const auto& shape :
             ui::comparison_figure(*desk.session.course.comparison(), {0, 0, 900, 300}, desk.window.font()).shapes)
            if (const auto* text = std::get_if<ui::Figure::Text>(&shape)) texts << text->text;
        QVERIFY(texts.contains("Your out") && texts.contains("Expected out") &&
                texts.contains("Difference: 2 of 12 wrong"));
        desk.press("Step through it");
        QCOMPARE(desk.session.stepping.scene()->focus->cell.element, 4);
        desk.key(Qt::Key_1);
        desk.press("Who wrote it?");
        QVERIFY(desk.canvas.isVisible() && desk.text_of("inspector").contains("out[4]"));
    }

    static void no_button_solves_an_exercise() {
        const QString slip =
            QString::fromStdString(course::read_exercise("guard").goal.solution).replace("i < n", "i <= n");
        WindowDriver desk(EngineChoice::Cpu, "add-1000");
        for (const bool is_exercise : {false, true, false}) {
            is_exercise ? desk.window.files().open(":/exercises/01-guard.gridlens") : desk.open("add-1000");
            desk.paste(slip);
            desk.review();
            QCOMPARE(desk.session.review.causes().at(0).remedy.has_value(), !is_exercise);
            desk.session.course.reset();
            desk.session.document.attach({});
        }
        QSettings().remove("progress");
    }

    static void a_presenter_has_the_canvas_and_one_panel() {
        WindowDriver desk;
        const int usual_type = desk.canvas.font().pixelSize();
        desk.key(Qt::Key_F9);
        QVERIFY(desk.window.isFullScreen() && desk.canvas.font().pixelSize() > usual_type);
        QVERIFY(desk.find<QWidget>("kernel source").isVisible() && !desk.find<QWidget>("verdict").isVisible());
        desk.key(Qt::Key_P);
        QVERIFY(!desk.find<QWidget>("kernel source").isVisible() && desk.find<QWidget>("verdict").isVisible());
        desk.click({20, 20});
        const auto far_pixel = [&] { return qGray(desk.canvas.grab().toImage().pixel(desk.point_of({900, 700}))); };
        const int highlight = far_pixel();
        desk.key(Qt::Key_S);
        QVERIFY(far_pixel() < highlight / 2);
        desk.key(Qt::Key_F9);
        QCOMPARE(desk.canvas.font().pixelSize(), usual_type);
        QTest::keyClick(&desk.canvas, Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(QGuiApplication::clipboard()->image().height() > desk.canvas.height());
    }

    static void the_list_of_keys_fits_a_projector() {
        WindowDriver desk;
        desk.key(Qt::Key_Question);
        QVERIFY(desk.text_of("keys").contains("F9: Present"));
        QVERIFY(QRect(0, 0, 1024, 720).contains(desk.find<QWidget>("keys").rect()));
    }

    static void a_step_can_zoom_to_its_element() {
        WindowDriver desk;
        desk.window.files().open(":/lessons/06-image.gridlens");
        for (int step = 0; step < 3; ++step) desk.key(Qt::Key_PageDown);
        QTRY_VERIFY(desk.canvas.viewport().visible_cells().width() < 64);
        QVERIFY(desk.canvas.viewport().visible_cells().contains(37, 21));
    }

    static void chinese_can_be_typed_and_every_control_has_a_name() {
        WindowDriver desk(EngineChoice::Cpu, "add-16");
        desk.window.files().open(":/exercises/02-index.gridlens");
        desk.settle();
        QInputMethodEvent typed;
        typed.setCommitString("// 线程\n");
        QCoreApplication::sendEvent(&desk.find<QPlainTextEdit>("kernel source"), &typed);
        QVERIFY(desk.session.scenario.draft().text.starts_with("// 线程\n"));
        for (int page = 0; page <= static_cast<int>(ui::Page::Experiments); ++page) {
            desk.show_page(static_cast<ui::Page>(page));
            for (QWidget* control : desk.window.findChildren<QWidget*>()) {
                if (!control->isVisible() || (control->focusPolicy() & Qt::TabFocus) == 0 ||
                    control->focusProxy() != nullptr || control->inherits("QScrollArea"))
                    continue;
                QVERIFY2(!QAccessible::queryAccessibleInterface(control)->text(QAccessible::Name).isEmpty(),
                         control->metaObject()->className());
            }
        }
    }

    static void the_language_changes_with_nothing_lost() {
        ui::Session session(std::make_unique<Runner>(EngineChoice::Cpu, ui::draw_default_picture));
        ui::Shell shell(session);
        session.scenario.open(course::examples().front().scenario, course::examples().front().title);
        shell.show();
        const auto editor = [&] { return shell.window().findChild<QPlainTextEdit*>("kernel source"); };
        const std::string original = session.scenario.draft().text;
        editor()->insertPlainText("// 注释\n");
        for (const auto& [language, title] : {std::pair("zh", "图像反色"), std::pair("en", "Invert an image")}) {
            Q_EMIT shell.window().language_chosen(language);
            QTRY_VERIFY_WITH_TIMEOUT(shell.window().windowTitle().startsWith(title) && !session.run.busy(), 20'000);
            QCOMPARE(editor()->toPlainText().toStdString(), "// 注释\n" + original);
            QCOMPARE(editor()->textCursor().blockNumber(), 1);
            QVERIFY(session.run.trace() != nullptr);
        }
        editor()->undo();
        QCOMPARE(session.scenario.draft().text, original);
    }
};

std::unique_ptr<QObject> course_tests() { return std::make_unique<CourseTests>(); }

}  // namespace gridlens::test

#include "course_test.moc"
