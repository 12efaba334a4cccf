// `gridlens export`, with no display. The files are read by other programs than the ones that wrote them.
#include <QImageReader>
#include <QStandardPaths>
#include <QXmlStreamReader>

#include "tests/support/checking.h"
#include "ui/course/course_file.h"
#include "ui/files/scenario_file.h"
#include "ui/files/whole_file.h"

namespace gridlens::test {
namespace {

class Exporting : public Checking {
protected:
    /// Returns the output's path.
    QString export_file(const QString& file, const QString& output, const QStringList& options = {}) {
        finished =
            run_gridlens(QStringList{"export", file, scratch.path(output)} + options, {"DISPLAY", "WAYLAND_DISPLAY"});
        return scratch.path(output);
    }

    /// The sum of 3, 1, 7 and 4 in a tree, which takes three steps.
    QString export_sum(const QString& output, const QStringList& options = {}) {
        return export_file(
            scratch.write("sum.cu", files::read_file(":/kernels/sum_tree.cu", 1)), output,
            QStringList{"--arg", "in=[3,1,7,4]", "--arg", "total=1:zeros", "--arg", "n=4", "--block", "4"} + options);
    }

    /// Opens the page in Chromium, runs `script` in it, and returns what that returns.
    std::string in_browser(const QString& page, const QByteArray& script) {
        const QByteArray probe = R"(<script>
            const press = key => dispatchEvent(new KeyboardEvent("keydown", {key}));
            const touch = (type, clientX) => {
                const target = document.querySelector("h1"), all = [new Touch({identifier: 1, target, clientX})];
                target.dispatchEvent(new TouchEvent(type, {bubbles: true, touches: all, changedTouches: all}));
            };
            const seen = selector => [...document.querySelectorAll(selector)].filter(each => each.offsetParent)
                                                                             .map(each => each.textContent).join("|");
            document.body.textContent = JSON.stringify((() => {)" +
                                 script + "})());</script>";
        const QString probed =
            scratch.write("probed.html", files::read_file(page, 5).replace("</body>", probe + "</body>"));
        const QString dom = QString::fromStdString(
            run_program(browser, {"--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
                                  "--touch-events=enabled", "--user-data-dir=" + scratch.path("profile"), "--dump-dom",
                                  "file://" + probed})
                .output);
        return dom.section("<body>", 1)
            .section("</body>", 0, 0)
            .replace("&lt;", "<")
            .replace("&gt;", ">")
            .replace("&amp;", "&")
            .toStdString();
    }

    const QString browser = QStandardPaths::findExecutable("chromium");
    const QString pdf_reader = QStandardPaths::findExecutable("pdftotext");
};

QStringList texts_of_svg(const QString& path) {
    QXmlStreamReader reader(files::read_file(path, 20));
    QStringList texts;
    while (!reader.atEnd())
        if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text")
            texts << reader.readElementText();
    EXPECT_FALSE(reader.hasError()) << reader.errorString().toStdString();
    return texts;
}

TEST_F(Exporting, AnSvgHasTheValuesAsText) {
    const QStringList texts = texts_of_svg(export_sum("sum.svg", {"--steps", "0"}));
    EXPECT_EQ(finished.status, 0) << finished.errors;
    EXPECT_EQ(finished.errors, "");
    for (const char* text : {"part", "7", "10", "5", "15", "sum_tree<<<1, 4>>>"})
        EXPECT_TRUE(texts.contains(text)) << text;
    EXPECT_TRUE(texts_of_svg(export_sum("owners.svg")).contains("Who writes total"));
}

TEST_F(Exporting, AnElementChoosesItsBlockAndIsWorkedOut) {
    const QString kernel = scratch.write("add.cu", files::read_file(":/kernels/add.cu", 1));
    const QString text = texts_of_svg(export_file(kernel, "a.svg",
                                                  {"--arg", "a=[1,2,3,4,5,6]", "--arg", "b=[10,20,30,40,50,60]",
                                                   "--arg", "c=6", "--arg", "n=6", "--block", "2", "--element", "c:5"}))
                             .join(' ');
    EXPECT_THAT(text.simplified().toStdString(),
                testing::AllOf(testing::HasSubstr("Block 2,"), testing::HasSubstr("6 + 60 = 66")));
}

TEST_F(Exporting, APngHasAnyScaleUpToTheLimit) {
    const QSize usual = QImageReader(export_sum("a.png", {"--scale", "1"})).size();
    EXPECT_EQ(QImageReader(export_sum("b.png", {"--scale", "3"})).size(), usual * 3);
    for (const char* scale : {"100", "1e300", "0", "nan", "big"}) {
        EXPECT_FALSE(QFile::exists(export_sum("c.png", {"--scale", scale}))) << scale;
        EXPECT_EQ(finished.status, 2);
    }
}

TEST_F(Exporting, AGifHasAFrameForEachStep) {
    QImageReader reader(export_sum("sum.gif"));
    ASSERT_EQ(reader.imageCount(), 3);
    EXPECT_EQ(reader.loopCount(), -1);
    const QImage first = reader.read();
    EXPECT_NE(reader.read(), first);
    EXPECT_EQ(first.pixel(1, 1), qRgb(255, 255, 255));
}

TEST_F(Exporting, TooManyStepsAreCroppedWithANote) {
    const QString kernel =
        scratch.write("long.cu", "__global__ void k(int* a) { for (int i = 0; i < 500; ++i) a[0] += i; }");
    const QByteArray page =
        files::read_file(export_file(kernel, "long.html", {"--arg", "a=1:zeros", "--block", "1", "--grid", "1"}), 5);
    EXPECT_EQ(page.count("<figure"), 64);
    EXPECT_THAT(finished.errors, testing::HasSubstr("Only 64 of the 50"));
    EXPECT_TRUE(page.contains("Only 64 of the 50") && page.contains("124750"));
}

TEST_F(Exporting, BadRequestsAreRefusedByName) {
    for (const auto& [file, output, word] : {std::tuple("reduction", "a.svg", "Use .html for a deck"),
                                             {"reduction", "a.bmp", "must end in .svg"},
                                             {"nothing.cu", "a.svg", "nothing.cu"}}) {
        EXPECT_FALSE(QFile::exists(export_file(file, output)));
        EXPECT_THAT(finished.errors, testing::HasSubstr(word));
        EXPECT_EQ(finished.status, 2);
    }
    export_sum("a.svg", {"--view", "bank"});
    EXPECT_THAT(finished.errors, testing::HasSubstr("The views are owners, steps, warp,"));
    const QString picture = export_sum("input.png");
    const QByteArray before = files::read_file(picture, 5);
    export_file(scratch.write("invert.cu", files::read_file(":/kernels/invert.cu", 1)), "input.png",
                {"--arg", "in=@" + picture});
    EXPECT_EQ(finished.status, 2);
    EXPECT_EQ(files::read_file(picture, 5), before);
}

TEST_F(Exporting, APdfHasRealText) {
    if (pdf_reader.isEmpty()) GTEST_SKIP() << "pdftotext is not installed";
    EXPECT_THAT(run_program(pdf_reader, {export_sum("sum.pdf", {"--steps", "0"}), "-"}).output,
                testing::HasSubstr("sum_tree<<<1, 4>>>"));
    const std::string handout = run_program(pdf_reader, {export_file("guard", "guard.pdf"), "-"}).output;
    EXPECT_THAT(QString::fromStdString(handout).simplified().toStdString(),
                testing::ContainsRegex(
                    "the 232 grey elements.*What should those spare threads do\\?.*They should do nothing.*Remember"));
}

TEST_F(Exporting, ADeckStepsByKeysAndByTouchInABrowser) {
    if (browser.isEmpty()) GTEST_SKIP() << "chromium is not installed";
    const json seen = json::parse(in_browser(export_file("reduction", "deck.html"), R"(
        const look = () => ({place: seen("output"), text: seen(".text"), asked: seen(".asked"), figure: seen("figure"),
                             next: seen("#next"), marked: seen(".marked")});
        const looks = [look()];
        for (const act of [() => press("ArrowRight"), () => (touch("touchstart", 300), touch("touchend", 100)),
                           () => document.getElementById("next").click(), () => press("ArrowLeft"), () => press("End")])
            act(), looks.push(look());
        return {looks, loaded: performance.getEntriesByType("resource").length};)"));
    const json& looks = seen["looks"];
    EXPECT_THAT(looks[0]["text"], testing::HasSubstr("all 1,048,576 additions"));
    EXPECT_EQ(looks[0]["next"], "Reveal");
    EXPECT_THAT(looks[1]["asked"], testing::HasSubstr("How many rounds"));
    EXPECT_THAT(looks[1]["text"], testing::StartsWith("They need 3 rounds"));
    EXPECT_THAT(looks[2]["figure"], testing::HasSubstr("step 1 of 4"));
    EXPECT_THAT(looks[3]["figure"], testing::HasSubstr("step 2 of 4: half = 4"));
    EXPECT_THAT(looks[3]["marked"], testing::HasSubstr("part[t] += part[t + half]"));
    EXPECT_EQ(looks[4], looks[2]);
    EXPECT_EQ(looks[5]["place"], "8 / 8");
    EXPECT_EQ(seen["loaded"], 0);
}

TEST_F(Exporting, UsersTextStaysText) {
    const std::string odd = "</text></pre><script>document.title='run'</script> & $title \"中文\"";
    course::Lesson lesson = std::get<course::Lesson>(course::read_any(":/lessons/02-kernel.gridlens"));
    lesson.steps.resize(1);
    lesson.title = lesson.summary = lesson.steps[0].text = {{"en", odd}};
    lesson.steps[0].scenario.source.text = "// " + odd + "\n__global__ void hello() { printf(\"<i>&\\x01]]>\\n\"); }";
    const QString path = scratch.path("odd.gridlens");
    course::write_lesson(lesson, path);
    files::write_scenario(lesson.steps[0].scenario, scratch.path("scenario.gridlens"));
    EXPECT_TRUE(texts_of_svg(export_file(scratch.path("scenario.gridlens"), "odd.svg")).join(' ').contains("<i>&"));
    if (browser.isEmpty()) GTEST_SKIP() << "chromium is not installed";
    const json seen = json::parse(in_browser(export_file(path, "odd.html"), R"(
        return [document.title, seen("h1"), seen(".text"), seen("[data-line='1']"), document.scripts.length];)"));
    EXPECT_EQ(seen, json({odd, odd, odd, "// " + odd + '\n', 2}));
}

TEST_F(Exporting, AStrangersProgramRunsOnlyWhenAllowed) {
    course::Lesson lesson = std::get<course::Lesson>(course::read_any(":/lessons/01-host.gridlens"));
    lesson.steps.resize(1);
    const QString mark = scratch.path("ran");
    std::string& text = lesson.steps[0].scenario.source.text;
    text.insert(text.rfind('}'), "fopen(\"" + mark.toStdString() + "\", \"w\");");
    course::write_lesson(lesson, scratch.path("own.gridlens"));
    export_file(scratch.path("own.gridlens"), "own.html");
    EXPECT_THAT(finished.errors, testing::HasSubstr("--run-programs"));
    EXPECT_FALSE(QFile::exists(mark));
    export_file(scratch.path("own.gridlens"), "own.html", {"--run-programs"});
    EXPECT_TRUE(QFile::exists(mark));
}

TEST_F(Exporting, EveryLessonsDeckIsWholeAndUnderFiveMegabytes) {
    for (const QString& path : course::built_in_lessons()) {
        SCOPED_TRACE(path.toStdString());
        const QByteArray deck =
            files::read_file(export_file(course::short_name(path), "deck.html", {"--engine", "cpu"}), 20);
        EXPECT_EQ(finished.errors, "");
        EXPECT_LT(deck.size(), 5'000'000);
        EXPECT_EQ(deck.count("<section>"), std::ssize(std::get<course::Lesson>(course::read_any(path)).steps));
    }
}

}  // namespace
}  // namespace gridlens::test
