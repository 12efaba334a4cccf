#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/program.h"

namespace gridlens::test {

using nlohmann::json;

/// Runs `gridlens check` as a user's script would.
class Checking : public testing::Test {
protected:
    /// The report on a file with that text.
    json check(const std::string& text, const QStringList& options = {}) {
        return check_file(scratch.write("pasted.cu", QByteArray::fromStdString(text)), options);
    }

    json check_file(const QString& path, const QStringList& options = {}) {
        finished = run_gridlens(QStringList{"check", path, "--json"} + options);
        return finished.output.empty() ? json{{"findings", {finished.errors}}} : json::parse(finished.output);
    }

    Scratch scratch;
    Finished finished;
};

}  // namespace gridlens::test
