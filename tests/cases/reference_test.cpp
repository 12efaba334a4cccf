#include <QFile>
#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "tests/support/engines.h"
#include "ui/files/source_file.h"
#include "ui/reports/report.h"

// The launches of `kernels/cases.json`, whose answers were worked out independently of gridlens.
namespace gridlens::test {
namespace {

using nlohmann::json;
using Kinds = std::set<std::string>;

json read_cases() {
    QFile file(":/cases/cases.json");
    return file.open(QIODevice::ReadOnly) ? json::parse(file.readAll().toStdString()) : json();
}

json report_on(EngineKind engine, const json& reference) {
    const auto shape = [&](const char* key) { return Dim3{reference[key][0], reference[key][1], reference[key][2]}; };
    files::LaunchRequest launch{files::read_source(":/cases/" + QString::fromStdString(reference["file"])),
                                reference["kernel"],
                                {shape("grid"), shape("block"), reference["shared"].get<std::uint32_t>()}};
    for (const auto& [name, value] : reference["args"].items())
        launch.arguments.push_back(name + '=' + value.get<std::string>());
    const Scenario scenario = guess_scenario(runner(engine), files::as_draft(launch));
    RunOptions options{BuildChoice::Both};
    if (reference.contains("element"))
        options.trace.watch =
            files::parse_element(reference["element"], scenario,
                                 runner(engine).kernels().compile(scenario.source, scenario.kernel)->signature);
    return json::parse(
        reports::to_json(reports::Report{examine(runner(engine), scenario, {.run = options, .profiles = true})}));
}

void expect_findings(const json& reference, const json& report) {
    Kinds expected;
    Kinds found;
    for (const char* severity : {"errors", "warnings"})
        for (const std::string kind : reference[severity]) expected.insert(kind);
    // Beside an error, there may be more warnings than a case lists.
    for (const json& finding : report["findings"])
        if (finding["severity"] == "error" || (finding["severity"] == "warning" && reference["errors"].empty()) ||
            expected.contains(finding["kind"]))
            found.insert(finding["kind"]);
    EXPECT_EQ(found, expected);
}

/// A faulty kernel must leave the engine as it found it.
void expect_right_kernel_to_run(EngineKind engine) {
    const Outcome after =
        run(engine, "__global__ void k(int* out) { out[threadIdx.x] = 7 * threadIdx.x; }", {{1}, {3}, {"out=3"}});
    EXPECT_EQ(after.engine, engine);
    EXPECT_EQ(result<int>(after, "out"), (std::vector{0, 7, 14}));
}

ON_BOTH_ENGINES(ReferenceCases);

TEST_P(ReferenceCases, GiveTheirAnswers) {
    const json cases = read_cases();
    ASSERT_EQ(cases.size(), 39U);
    for (const json& reference : cases) {
        SCOPED_TRACE(reference["name"]);
        const json report = report_on(GetParam(), reference);
        EXPECT_EQ(report["engine"], testing::PrintToString(GetParam()));
        expect_findings(reference, report);
        if (!reference["errors"].empty()) expect_right_kernel_to_run(GetParam());
        for (const auto& [key, value] : reference["expect"].items()) {
            std::string path = '/' + key;
            std::ranges::replace(path, '.', '/');
            EXPECT_EQ(report.at(json::json_pointer(path)), value) << key;
        }
        if (!reference.contains("writer")) continue;
        json writers = report["element"]["writers"];
        for (json& writer : writers) writer = {{"block", writer["block"]}, {"thread", writer["thread"]}};
        EXPECT_EQ(writers, json::array({reference["writer"]}));
    }
}

}  // namespace
}  // namespace gridlens::test
