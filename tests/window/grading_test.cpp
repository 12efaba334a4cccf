// A teacher grades a class in the window.
#include <QCheckBox>
#include <QDir>
#include <QTest>
#include <QTreeWidget>

#include "tests/window/suites.h"
#include "tests/window/window_driver.h"
#include "ui/files/whole_file.h"
#include "ui/session/progress.h"
#include "ui/shell/file_commands.h"

namespace gridlens::test {
namespace {

QList<QStringList> groups_in(const QTreeWidget& table) {
    QList<QStringList> groups;
    for (int group = 0; group < table.topLevelItemCount(); ++group) {
        QStringList& names = groups.emplace_back();
        for (int row = 0; row < table.topLevelItem(group)->childCount(); ++row)
            names << table.topLevelItem(group)->child(row)->text(0);
    }
    return groups;
}

}  // namespace

class GradingTests : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void a_class_is_graded_grouped_opened_and_given_feedback() {
        const QTemporaryDir answers;
        const QTemporaryDir results;
        const QString exercise = ":/exercises/07-edges.gridlens";
        const QString right = QString::fromStdString(course::read_exercise(exercise).goal.solution);
        const auto hand_in = [&](const QString& name, const QString& from, const QString& to) {
            files::write_file(answers.filePath(name), QString(right).replace(from, to).toUtf8());
        };
        hand_in("a.cu", "in[min(i + 1, n - 1)]", "in[i + 1]");
        hand_in("b.cu", "in[max(i - 1, 0)]", "in[i]");
        hand_in("c <b>.cu", "float left = in[max(i - 1, 0)]", "\n// </pre><script>\nfloat left = in[i + 0]");
        hand_in("d.cu", "left", "before");
        hand_in("e.cu", "/ 3;", "/ 3");
        hand_in("notes.pdf", "", "");
        files::write_file(answers.filePath("b.cu"), "// \xD7\xF3\n" + files::read_file(answers.filePath("b.cu"), 1));
        files::write_file(results.filePath("a-cu.html"), "The teacher's own page");

        WindowDriver desk(EngineChoice::Cpu, "add-16");
        desk.window.files().open(exercise);
        desk.run_course_command("Grade a class");
        desk.pick("Encoding of the answers", "GB18030");
        desk.choose_next_file(answers.path());
        desk.press("A folder…");
        WindowDriver::wait_for([&] { return desk.text_of("grade summary") == "1 of 5 pass. Skipped: 1."; });
        auto& table = desk.find<QTreeWidget>("Students and verdicts");
        QCOMPARE(groups_in(table),
                 QList<QStringList>({{"b.cu", "c <b>.cu"}, {"a.cu"}, {"e.cu"}, {"d.cu"}, {"notes.pdf"}}));

        const auto click = [&](int group) {
            QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                              table.visualItemRect(table.topLevelItem(group)->child(0)).center());
            desk.review();
        };
        desk.settle();
        click(0);
        QVERIFY(desk.session.scenario.draft().text.find("left = in[i];") != std::string::npos);
        QVERIFY(desk.session.scenario.draft().text.starts_with("// 左"));
        QCOMPARE(desk.session.scenario.current().scalars.at("n"), "5");
        QVERIFY(desk.text_of("course").contains("The answer of b.cu") &&
                desk.text_of("comparison").startsWith("out[1] is"));
        desk.keep_picture("grading");
        click(1);
        QCOMPARE(desk.session.run.outcome()->findings.at(0).kind(), FindingKind::OutOfBounds);
        click(3);
        QVERIFY(!ui::progress::is_done(exercise) &&
                !ui::progress::recall(exercise, "answer").toString().contains("before"));

        desk.choose_next_file(results.filePath("grades"));
        desk.press("Save as CSV…");
        QVERIFY(files::read_file(results.filePath("grades.csv"), 1).contains("b.cu\",0,wrong-result,1,7"));
        for (int round = 0; round < 2; ++round) {
            desk.choose_next_file(results.path());
            desk.press("Write feedback…");
        }
        QCOMPARE(files::read_file(results.filePath("a-cu.html"), 1), "The teacher's own page");
        QCOMPARE(QDir(results.path()).entryList({"*.html"}),
                 QStringList({"a-cu.html", "a-cu_2.html", "b-cu.html", "c-b-cu.html", "d-cu.html", "e-cu.html"}));
        const QByteArray page = files::read_file(results.filePath("c-b-cu.html"), 5);
        QVERIFY(page.contains(">Expected out</text>") && page.contains("feedback for c &lt;b&gt;.cu") &&
                page.count("<script") == 1);
        QVERIFY(!page.contains("max(i - 1"));
        desk.find<QCheckBox>("Group answers that fail alike").click();
        QCOMPARE(table.topLevelItemCount(), 6);
    }
};

std::unique_ptr<QObject> grading_tests() { return std::make_unique<GradingTests>(); }

}  // namespace gridlens::test

#include "grading_test.moc"
