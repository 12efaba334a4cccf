// Which headers a source sees, as a file and once it is stored.
#include <gmock/gmock.h>

#include "tests/support/checking.h"
#include "tests/support/engines.h"
#include "ui/files/scenario_file.h"
#include "ui/files/source_file.h"
#include "ui/files/whole_file.h"

namespace gridlens::test {
namespace {

class Headers : public Checking {
protected:
    /// Returns the path of a scenario that has this source.
    QString store(const Source& source) {
        Scenario scenario =
            guess_scenario(runner(EngineKind::Cpu), files::as_draft(request("__global__ void k() {}", {{1}, {1}})));
        scenario.source = source;
        files::write_scenario(scenario, scratch.path("stored/a.gridlens"));
        return scratch.path("stored/a.gridlens");
    }

    void SetUp() override { scratch.write("stored/secret.h", "SECRET_TEXT\n"); }
};

TEST_F(Headers, TwoOfOneNameStayApartAndOneOfTwoNamesStaysOne) {
    scratch.write("a/left/pick.h",
                  "#include \"value.h\"\n#include \"../once.h\"\nconstexpr int left = VALUE;\n#undef VALUE\n");
    scratch.write("a/right/pick.h", "#include \"value.h\"\nconstexpr int right = VALUE;\n");
    scratch.write("a/left/value.h", "#define VALUE 1\n");
    scratch.write("a/once.h", "#pragma once\nconstexpr int once = 3;\n");
    const QByteArray text =
        "#include \"left/pick.h\"\n#include \"right/pick.h\"\n#include \"once.h\"\n"
        "__global__ void k() { printf(\"%d %d %d\", left, right, once); }\n";
    // With a byte order mark, the headers are decoded before the compiler gets them.
    for (const char* mark : {"", "\xef\xbb\xbf"}) {
        scratch.write("a/right/value.h", mark + QByteArray("#define VALUE 2\n"));
        for (const char* host : {"", "int main() {}"}) {
            const QString path = scratch.write("a/main.cu", text + host);
            EXPECT_EQ(check_file(path, {"--block", "1"})["printed"], "1 2 3") << finished.errors;
            EXPECT_EQ(check_file(store(files::read_source(path)))["printed"], "1 2 3") << finished.errors;
        }
    }
}

TEST_F(Headers, AStoredScenarioReachesNoOtherFile) {
    const std::string secret = scratch.path("stored/secret.h").toStdString();
    const std::string quoted = '"' + secret + '"';
    for (const std::string& reach : std::initializer_list<std::string>{
             "#include " + quoted, "#include <../../../../../.." + secret + '>', "#define P " + quoted + "\n#include P",
             "#inc\\\nlude " + quoted, "/**/ %: /*\n*/ include " + quoted, "#include \"secret.h\"",
             "#line 1 " + quoted + "\n#error x"}) {
        for (const char* host : {"", "int main() {}"}) {
            const QString path = store({secret + ".cu", reach + "\n__global__ void k() {}\n" + host});
            finished = run_gridlens({"check", path});
            EXPECT_EQ(finished.status, 2) << reach;
            EXPECT_THAT(finished.errors, testing::Not(testing::HasSubstr("SECRET_TEXT"))) << reach;
        }
    }
    Scenario opened = files::read_scenario(store({"a.cu", "#include " + quoted + "\n__global__ void k() {}"}));
    EXPECT_EQ(error_of([&] { runner(EngineKind::Cpu).run(opened); }).kind(), ErrorKind::OutsideHeader);
    files::add_include_folder(opened.source, scratch.path("stored"));
    EXPECT_FALSE(files::read_file(store(opened.source), 1).contains("SECRET_TEXT"));
    Source smuggled{"a.cu", "__global__ void k() {}\nint main() {}", {}, {"A=1\n#include " + quoted}};
    EXPECT_EQ(error_of([&] { runner(EngineKind::Cpu).kernels().compile(smuggled, "k"); }).kind(),
              ErrorKind::BrokenName);
}

TEST_F(Headers, WhatIsNeverReadDoesNoHarm) {
    const char* text =
        "/*\n#include \"/nowhere/a.h\"\n*/\n#if 0\n#include \"../b.h\"\n#endif\n#include <cuda_fp16.h>\n"
        "__global__ void k() { printf(\"%d\", __LINE__); }";
    EXPECT_EQ(check_file(store({"a.cu", text}))["printed"], "8") << finished.errors;
}

}  // namespace
}  // namespace gridlens::test
