#include <QDir>
#include <QFileInfo>

#include "tests/support/checking.h"
#include "tests/support/engines.h"

// The downloads bring NVRTC and no other compiler.
namespace gridlens::test {
namespace {

class WithoutNvcc : public Checking {
protected:
    void SetUp() override {
        const QString library = QString::fromStdString(runner(EngineKind::Cpu).compiler().toolkit().library);
        const QDir folder = QFileInfo(QFileInfo(library).canonicalFilePath()).dir();
        QDir().mkpath(scratch.path("cuda/lib"));
        // A link would lead to the rest of the toolkit.
        for (const QString& name : folder.entryList({"libnvrtc.so.??", "libnvrtc-builtins.so.??.?"}))
            ASSERT_TRUE(QFile::copy(folder.filePath(name), scratch.path("cuda/lib/" + name)));
    }

    void check_program(const QByteArray& text) {
        finished = run_gridlens({"check", scratch.write("program.cu", text), "--block", "1", "--grid", "1", "--json"},
                                {"GRIDLENS_CUDA=" + scratch.path("cuda")});
    }
};

TEST_F(WithoutNvcc, AProgramsKernelIsCheckedAndItsMistakesAreNamed) {
    scratch.write("common.h",
                  "#pragma once\r\n#include <random>\r\n#define TWICE(x) \\\r\n (2 * (x))\r\n"
                  "struct Timer { std::mt19937 engine; };\r\nconst float side = 1.5f;\r\n");
    const QByteArray text = R"(#include <iostream>
        #include "common.h"
        using std::cout;
        const float area = side * side;
        float sum(const std::vector<float>& all) { return all[0]; }
        __global__ void k() { float sum = std::sqrt(area); printf("%g", TWICE(sum)); }
        int main() { k<<<1, 1>>>(); cout << sum({1}); })";
    check_program(text);
    ASSERT_EQ(finished.status, 0) << finished.errors;
    EXPECT_EQ(json::parse(finished.output)["printed"], "3");

    check_program(QByteArray(text).replace("TWICE(sum)", "nothing"));
    EXPECT_THAT(finished.errors, testing::HasSubstr("program.cu(6): error: identifier \"nothing\" is undefined"));
    check_program(QByteArray(text).replace("common.h", "absent.h"));
    EXPECT_THAT(finished.errors, testing::HasSubstr("absent.h"));
}

}  // namespace
}  // namespace gridlens::test
