#include <QAccessible>
#include <QClipboard>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QTest>

#include "gpu/run/runner.h"
#include "tests/window/desk.h"
#include "tests/window/suites.h"
#include "ui/files/default_picture.h"
#include "ui/files/examples.h"
#include "ui/shell/authoring.h"
#include "ui/shell/file_commands.h"
#include "ui/shell/shell.h"
#include "ui/workspace/course.h"
#include "ui/workspace/facts.h"
#include "ui/workspace/program.h"

namespace gridlens::test {
namespace {

QStringList facts_in(const files::Words& words, const char* language) {
    static const QRegularExpression place(R"(\{([a-z_][\w:.]*)\})");
    QStringList facts;
    if (words.empty()) return facts;
    for (const QRegularExpressionMatch& match : place.globalMatch(QString::fromStdString(words.at(language))))
        facts << match.captured(1);
    facts.sort();
    return facts;
}

/// A claim is a fact's very text, a part of it after `~`, or a bound after `>`.
bool holds(const QString& fact, const QString& claim) {
    if (claim.startsWith('~')) return fact.contains(claim.mid(1));
    if (claim.startsWith('>'))
        return QString(fact).remove(QRegularExpression("[,%]")).toDouble() > claim.mid(1).toDouble();
    return fact == claim;
}

void check_step(Desk& desk, const files::LessonStep& step, const QString& place) {
    QCOMPARE(facts_in(step.text, "zh"), facts_in(step.text, "en"));
    QCOMPARE(facts_in(step.question, "zh"), facts_in(step.question, "en"));
    QVERIFY2(!step.claims.empty(), qPrintable(place));
    QStringList facts = facts_in(step.text, "en") + facts_in(step.question, "en");
    for (const auto& [fact, claim] : step.claims) facts << QString::fromStdString(fact);
    Desk::wait_for([&] { return desk.workspace.program().state() == ui::Program::State::Idle; });
    desk.settle();
    for (const QString& fact : facts)
        QVERIFY2(QTest::qWaitFor([&] { return ui::find_fact(desk.workspace, fact).has_value(); }, 20'000),
                 qPrintable(place + ": no " + fact));
    for (const auto& [name, claim] : step.claims) {
        const QString fact = *ui::find_fact(desk.workspace, QString::fromStdString(name));
        QVERIFY2(holds(fact, QString::fromStdString(claim)),
                 qPrintable(place + ": " + QString::fromStdString(name) + " is " + fact));
    }
    QVERIFY2(!desk.workspace.course().has_strayed(), qPrintable(place));
}

void fill_in_and_save(Desk& desk, const std::map<QString, QString>& fields) {
    auto* form = desk.window.findChildren<QDialog*>().back();
    for (QWidget* field : form->findChildren<QWidget*>())
        if (fields.contains(field->accessibleName()))
            field->setProperty(field->inherits("QLineEdit") ? "text" : "plainText", fields.at(field->accessibleName()));
    form->findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Save)->click();
    QVERIFY(!form->isVisible());
}

void check_answer(Desk& desk) {
    desk.press("next or check");
    Desk::wait_for([&] { return !desk.workspace.course().is_checking(); });
    desk.review();
}

}  // namespace

class CourseTests : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void each_step_claims_what_its_run_shows_data() {
        QTest::addColumn<QString>("path");
        QCOMPARE(files::built_in_lessons().size(), 17);
        for (const QString& path : files::built_in_lessons())
            QTest::newRow(qPrintable(files::short_name(path))) << path;
    }

    static void each_step_claims_what_its_run_shows() {
        QFETCH(QString, path);
        Desk desk;
        desk.window.files().open(path);
        const files::Lesson lesson = *desk.workspace.course().lesson();
        for (std::size_t index = 0; index < lesson.steps.size(); ++index) {
            QCOMPARE(desk.workspace.course().step(), index);
            QCOMPARE(lesson.steps[index].question.empty(), index + 1 == lesson.steps.size());
            check_step(desk, lesson.steps[index], QStringLiteral("step %1").arg(index + 1));
            desk.key(Qt::Key_PageDown);
        }
        QVERIFY(ui::Course::is_done(path));
    }

    static void numbers_follow_the_controls_and_one_key_resets() {
        Desk desk;
        desk.window.files().open(":/lessons/06-image.gridlens", {":/lessons/08-volume.gridlens"});
        desk.settle();
        QVERIFY(desk.text_of("course").contains("3,072"));
        desk.workspace.set_block({32, 32});
        desk.settle();
        QVERIFY(desk.text_of("course").contains("768 blocks") && desk.text_of("course").contains("changed"));
        desk.key(Qt::Key_Home);
        QVERIFY(desk.text_of("course").contains("3,072"));
        for (std::size_t steps = desk.workspace.course().lesson()->steps.size(); steps > 0; --steps)
            desk.key(Qt::Key_PageDown);
        QCOMPARE(desk.workspace.scenario().kernel, "distances");
        desk.open("blur");
        QVERIFY(!desk.find<QWidget>("course").isVisible());
    }

    static void an_exercise_opens_its_smallest_failure_and_remembers() {
        const QString path = ":/exercises/01-guard.gridlens";
        Desk desk;
        desk.window.files().open(path);
        check_answer(desk);
        QVERIFY(desk.text_of("course").contains("With n = 1:"));
        QCOMPARE(desk.workspace.trace()->buffers[0].buffer.shape, Dim3{1});
        QVERIFY(!desk.text_of("course").contains("Hint 1"));
        desk.press("back or hint");
        QVERIFY(desk.text_of("course").contains("Hint 1") && !desk.text_of("course").contains("Hint 2"));
        const std::string solution = desk.workspace.course().exercise()->goal.solution;
        desk.paste(QString::fromStdString(solution));
        QVERIFY(!ui::Course::is_done(path));
        check_answer(desk);
        QVERIFY(desk.text_of("course").contains("cases pass") && ui::Course::is_done(path));
        desk.open("invert");
        desk.window.files().open(path);
        desk.settle();
        QCOMPARE(desk.workspace.draft().text, solution);
        QCOMPARE(desk.workspace.course().hints_shown(), 1);
    }

    static void a_failure_in_the_background_ends_a_check() {
        Desk desk(EngineChoice::Cpu, "add-16");
        desk.window.files().open(":/exercises/02-index.gridlens");
        desk.settle();
        desk.workspace.course().check();
        desk.workspace.in_background(
            ui::JobKind::Judge,
            [](Runner&, const std::stop_token&) -> ui::Workspace::Delivery { throw std::bad_alloc(); });
        QTRY_VERIFY(!desk.workspace.course().is_checking());
        QCOMPARE(desk.workspace.failure()->problem(), Problem::OutOfMemory);
    }

    static void a_teacher_makes_a_lesson_and_an_exercise() {
        const QTemporaryDir folder;
        Desk desk(EngineChoice::Cpu, "add-1000");
        ui::add_lesson_step(desk.workspace, &desk.window);
        fill_in_and_save(desk,
                         {{"Text", "<b>{idle}</b> idle"}, {"Question", "And now?"}, {"File", folder.filePath("own")}});
        desk.workspace.set_block({100});
        desk.key(Qt::Key_W);
        ui::add_lesson_step(desk.workspace, &desk.window);
        fill_in_and_save(desk, {{"Text", "{idle} left"}});
        ui::make_exercise(desk.workspace, &desk.window);
        fill_in_and_save(desk,
                         {{"Starting code", QString::fromStdString(desk.workspace.draft().text).replace("+ b", "- b")},
                          {"File", folder.filePath("task")}});

        desk.window.files().open(folder.filePath("own.gridlens"));
        desk.settle();
        QVERIFY(desk.text_of("course").contains("&lt;b&gt;24&lt;/b&gt; idle"));
        desk.press("next or check");
        QVERIFY(desk.text_of("course").contains("0 left"));
        QCOMPARE(desk.workspace.view().colouring, ui::Colouring::Warp);
        desk.window.files().open(folder.filePath("task.gridlens"));
        check_answer(desk);
        QVERIFY(desk.text_of("course").contains("The result is wrong in 1 element"));
    }

    static void a_presenter_has_the_canvas_and_one_panel() {
        Desk desk;
        const int usual_type = desk.canvas.font().pixelSize();
        desk.key(Qt::Key_F9);
        QVERIFY(desk.window.isFullScreen() && desk.canvas.font().pixelSize() > usual_type);
        QVERIFY(desk.find<QWidget>("kernel source").isVisible() && !desk.find<QWidget>("verdict").isVisible());
        desk.key(Qt::Key_P);
        QVERIFY(!desk.find<QWidget>("kernel source").isVisible() && desk.find<QWidget>("verdict").isVisible());
        desk.click({20, 20});
        const auto far_pixel = [&] { return qGray(desk.canvas.grab().toImage().pixel(desk.point_of({900, 700}))); };
        const int lit = far_pixel();
        desk.key(Qt::Key_S);
        QVERIFY(far_pixel() < lit / 2);
        desk.key(Qt::Key_F9);
        QCOMPARE(desk.canvas.font().pixelSize(), usual_type);
        QTest::keyClick(&desk.canvas, Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(QGuiApplication::clipboard()->image().height() > desk.canvas.height());
    }

    static void the_list_of_keys_fits_a_projector() {
        Desk desk;
        desk.key(Qt::Key_Question);
        QVERIFY(desk.text_of("keys").contains("F9: Present"));
        QVERIFY(QRect(0, 0, 1024, 720).contains(desk.find<QWidget>("keys").rect()));
    }

    static void a_step_can_zoom_to_its_element() {
        Desk desk;
        desk.window.files().open(":/lessons/06-image.gridlens");
        for (int step = 0; step < 2; ++step) desk.key(Qt::Key_PageDown);
        QTRY_VERIFY(desk.canvas.viewport().visible_cells().width() < 64);
        QVERIFY(desk.canvas.viewport().visible_cells().contains(37, 21));
    }

    static void chinese_can_be_typed_and_every_control_has_a_name() {
        Desk desk(EngineChoice::Cpu, "add-16");
        desk.window.files().open(":/exercises/02-index.gridlens");
        desk.settle();
        QInputMethodEvent typed;
        typed.setCommitString("// 线程\n");
        QCoreApplication::sendEvent(&desk.find<QPlainTextEdit>("kernel source"), &typed);
        QVERIFY(desk.workspace.draft().text.starts_with("// 线程\n"));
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
        ui::Workspace workspace(std::make_unique<Runner>(EngineChoice::Cpu, files::draw_default_picture));
        ui::Shell shell(workspace);
        workspace.open(files::examples().front().scenario, files::examples().front().title);
        shell.show();
        const auto editor = [&] { return shell.window().findChild<QPlainTextEdit*>("kernel source"); };
        const std::string original = workspace.draft().text;
        editor()->insertPlainText("// 注释\n");
        for (const auto& [language, title] : {std::pair("zh", "图像反色"), std::pair("en", "Invert an image")}) {
            Q_EMIT shell.window().language_chosen(language);
            QTRY_VERIFY_WITH_TIMEOUT(shell.window().windowTitle().startsWith(title) && !workspace.busy(), 20'000);
            QCOMPARE(editor()->toPlainText().toStdString(), "// 注释\n" + original);
            QCOMPARE(editor()->textCursor().blockNumber(), 1);
            QVERIFY(workspace.trace() != nullptr);
        }
        editor()->undo();
        QCOMPARE(workspace.draft().text, original);
    }
};

std::unique_ptr<QObject> course_tests() { return std::make_unique<CourseTests>(); }

}  // namespace gridlens::test

#include "course_test.moc"
