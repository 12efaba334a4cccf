// Goes through every lesson in the window, and holds each step's claims against what its run shows.
#include <QDir>
#include <QLabel>
#include <QRegularExpression>
#include <QTest>

#include "tests/window/suites.h"
#include "tests/window/window_driver.h"
#include "ui/session/facts.h"
#include "ui/session/progress.h"
#include "ui/shell/file_commands.h"

namespace gridlens::test {
namespace {

using Facts = std::map<QString, QString>;

QStringList sorted_facts(const course::LocalizedText& words, const char* language) {
    QStringList facts = words.empty() ? QStringList() : ui::facts_in(QString::fromStdString(words.at(language)));
    facts.sort();
    return facts;
}

/// Times are in microseconds.
double amount_of(QString fact) {
    const double unit = fact.endsWith("ms") ? 1e3 : 1;
    return unit * fact.remove(QRegularExpression(R"([^\d.])")).toDouble();
}

/// A claim is a fact's very text, a part of it after `~`, or a bound after `<` or `>`. The bound may be `step N`, which
/// is the same fact in that step.
bool holds(const QString& name, const QString& claim, const std::vector<Facts>& steps) {
    const QString fact = steps.back().at(name);
    const QString rest = claim.mid(1);
    if (claim.startsWith('~')) return fact.contains(rest);
    if (!claim.startsWith('<') && !claim.startsWith('>')) return fact == claim;
    const double bound = amount_of(rest.startsWith("step ") ? steps.at(rest.mid(5).toInt() - 1).at(name) : rest);
    return claim.startsWith('<') ? amount_of(fact) < bound : amount_of(fact) > bound;
}

void check_claims(WindowDriver& desk, const course::LessonStep& step, std::vector<Facts>& so_far) {
    const QString place = QStringLiteral("step %1: ").arg(so_far.size() + 1);
    Facts& facts = so_far.emplace_back();
    QCOMPARE(sorted_facts(step.text, "zh"), sorted_facts(step.text, "en"));
    QCOMPARE(sorted_facts(step.question, "zh"), sorted_facts(step.question, "en"));
    QVERIFY2(!step.claims.empty(), qPrintable(place));
    QStringList names = sorted_facts(step.text, "en") + sorted_facts(step.question, "en");
    for (const auto& [name, claim] : step.claims) names << QString::fromStdString(name);
    WindowDriver::wait_for([&] { return desk.session.step_display.is_shown(); });
    // Some findings come only with the review.
    names.contains("findings") ? desk.review() : desk.settle();
    for (const QString& name : names) {
        QVERIFY2(QTest::qWaitFor([&] { return ui::find_fact(desk.session, name).has_value(); }, 10'000),
                 qPrintable(place + "no " + name));
        facts[name] = *ui::find_fact(desk.session, name);
    }
    if (const std::optional<QString> time = ui::find_fact(desk.session, "kernel_time")) facts["kernel_time"] = *time;
    for (const auto& [key, claim] : step.claims) {
        const QString name = QString::fromStdString(key);
        QVERIFY2(holds(name, QString::fromStdString(claim), so_far), qPrintable(place + name + " is " + facts[name]));
    }
    QVERIFY2(!desk.session.course.differs_from_step(), qPrintable(place));
}

void follow_lesson(const QString& path) {
    WindowDriver desk(EngineChoice::Cpu, "add-16");
    desk.window.files().open(path);
    const course::Lesson lesson = *desk.session.course.lesson();
    std::vector<Facts> facts;
    for (std::size_t index = 0; index < lesson.steps.size(); ++index) {
        if (index != 0) desk.press("next or check");
        QCOMPARE(desk.session.course.step(), index);
        check_claims(desk, lesson.steps[index], facts);
        for (const QLabel* words : desk.find<QWidget>("course").findChildren<QLabel*>())
            if (words->isVisible())
                QTRY_COMPARE_GE_WITH_TIMEOUT(words->visibleRegion().boundingRect().height(),
                                             words->heightForWidth(words->width()), 1000);
        desk.keep_picture(QFileInfo(path).baseName() + '-' + QString::number(index + 1));
    }
    QVERIFY(ui::progress::is_done(path));
}

void add_rows(const QStringList& paths) {
    QTest::addColumn<QString>("path");
    for (const QString& path : paths) QTest::newRow(qPrintable(course::short_name(path))) << path;
}

}  // namespace

class LessonTests : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void each_step_claims_what_its_run_shows_data() { add_rows(course::built_in_lessons()); }

    static void each_step_claims_what_its_run_shows() {
        QFETCH(QString, path);
        follow_lesson(path);
    }

    static void each_step_fits_the_window_in_chinese_data() { add_rows(course::built_in_lessons()); }

    static void each_step_fits_the_window_in_chinese() {
        if (!qEnvironmentVariableIsSet("GRIDLENS_PICTURES")) QSKIP("It runs when pictures are taken.");
        QFETCH(QString, path);
        wording::use_language("zh");
        follow_lesson(path);
        wording::use_language("en");
    }

    static void a_released_lesson_still_shows_what_it_claims_data() {
        QStringList paths;
        for (const QFileInfo& file : QDir(":/cases/released/lessons").entryInfoList()) paths << file.filePath();
        QCOMPARE(paths.size(), 17);
        add_rows(paths << ":/cases/format-6-lesson.gridlens");
    }

    static void a_released_lesson_still_shows_what_it_claims() {
        QFETCH(QString, path);
        follow_lesson(path);
    }

    static void the_syllabus_has_each_file_once_and_each_lesson_ends_with_a_summary() {
        QStringList listed;
        for (const course::CourseItem& item : course::built_in_syllabus().items()) listed << item.path;
        listed.sort();
        QCOMPARE(listed, course::built_in_exercises() + course::built_in_lessons());
        QCOMPARE(course::built_in_lessons().size(), 26);
        for (const QString& path : course::built_in_lessons()) {
            const auto lesson = std::get<course::Lesson>(course::read_any(path));
            QVERIFY2(lesson.summary.size() == 2 && lesson.steps.back().question.empty(), qPrintable(path));
        }
    }
};

std::unique_ptr<QObject> lesson_tests() { return std::make_unique<LessonTests>(); }

}  // namespace gridlens::test

#include "lesson_test.moc"
