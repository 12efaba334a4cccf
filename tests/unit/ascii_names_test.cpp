#include "gpu/compile/ascii_names.h"

#include <gmock/gmock.h>

#include <filesystem>

#include "gpu/compile/tool_folder.h"
#include "tests/support/engines.h"

namespace gridlens::test {
namespace {

using testing::ElementsAre;
using testing::Pair;

TEST(AsciiNames, AreGivenToFilesAndIncludes) {
    Source source{"图.cu", "#include \"头.h\"\nconst char* text = \"头.h\";\n"};
    source.headers["头.h"] = "#include \"图.h\"\n";
    EXPECT_TRUE(compile::spell_names_in_ascii(source));
    EXPECT_EQ(source.name, "~xE5~x9B~xBE.cu");
    EXPECT_EQ(source.text, "#include \"~xE5~xA4~xB4.h\"\nconst char* text = \"\\345\\244\\264.h\";\n");
    EXPECT_THAT(source.headers, ElementsAre(Pair("~xE5~xA4~xB4.h", "#include \"~xE5~x9B~xBE.h\"\n")));
    EXPECT_EQ(compile::with_names_restored(source.name + "(1): error"), "图.cu(1): error");
    EXPECT_FALSE(compile::spell_names_in_ascii(source));
}

TEST(AsciiNames, LeaveRawStringsAsTheyAre) {
    Source source{"a.cu", "f(\"好\", R\"(好)\"); // 好"};
    EXPECT_TRUE(compile::spell_names_in_ascii(source));
    EXPECT_EQ(source.text, R"x(f("\345\245\275", R"(好)"); // \345\245\275)x");
    EXPECT_EQ(compile::with_names_restored(source.text), "f(\"好\", R\"(好)\"); // 好");
}

TEST(AsciiNames, ReachAFolderBelowAChineseOneFromThere) {
    const compile::ToolFolder folder;
    folder.write("用户/cuda/include/cuda.h", "");
    const std::filesystem::path home = folder.path() / "用户";
    std::vector<std::string> options{"-std=c++17", "--include-path=" + (home / "cuda/include").string()};
    EXPECT_TRUE(std::filesystem::equivalent(compile::spell_folders_in_ascii(options), home));
    EXPECT_THAT(options, ElementsAre("-std=c++17", "--include-path=cuda/include"));
}

TEST(AsciiNames, LetTheAssemblerReadPtxWithChineseInIt) {
    Runner& cpu = runner(EngineKind::Cpu);
    if (cpu.compiler().toolkit().assembler.empty()) GTEST_SKIP() << "There is no assembler.";
    const auto kernel = cpu.kernels().compile({"注释.ptx", R"(.version 8.0
        .target sm_75
        .address_size 64
        .file 1 "C:/用户/模糊.cu"
        // 什么也不做
        .visible .entry k() { ret; })"},
                                              "");
    const std::optional<KernelResources> resources = cpu.kernels().resources(kernel, {75}, {});
    ASSERT_TRUE(resources.has_value());
    EXPECT_GT(resources.value_or(KernelResources{}).registers, 0);
}

}  // namespace
}  // namespace gridlens::test
