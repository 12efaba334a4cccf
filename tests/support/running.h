#pragma once

#include "tests/support/checking.h"
#include "tests/support/engines.h"
#include "ui/files/whole_file.h"

namespace gridlens::test {

/// Runs `gridlens record` as a user's script would.
class Running : public Checking {
protected:
    static std::string program(const QString& name) { return files::read_file(":/programs/" + name, 1).toStdString(); }

    json record(const std::string& text, const QStringList& options = {"--engine", "cpu"}) {
        finished = run_gridlens(
            QStringList{"record", scratch.write("program.cu", QByteArray::fromStdString(text)), "--json"} + options);
        return finished.output.empty() ? json{{"output", finished.errors}} : json::parse(finished.output);
    }

    /// `kind@line` for each but the hints.
    static std::vector<std::string> places(const json& report) {
        std::vector<std::string> all;
        for (const json& finding : report.at("findings"))
            if (finding["severity"] != "hint")
                all.push_back(finding["kind"].get<std::string>() + '@' + std::to_string(finding.value("line", 0)));
        return all;
    }

    static std::string message(const json& report, std::size_t index = 0) {
        return report.at("findings").at(index).at("message");
    }
};

class RunningOnBothEngines : public Running, public testing::WithParamInterface<EngineKind> {
protected:
    void SetUp() override {
        if (GetParam() == EngineKind::Gpu && !why_no_card().empty()) GTEST_SKIP() << why_no_card();
    }

    json record(const std::string& text) {
        return Running::record(text, {"--engine", GetParam() == EngineKind::Gpu ? "gpu" : "cpu"});
    }
};

}  // namespace gridlens::test
