#include <gmock/gmock.h>

#include "gpu/platform/conventions.h"
#include "tests/support/engines.h"

namespace gridlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::shared_ptr<const CompiledKernel> compile(const std::string& text, const std::string& kernel = {}) {
    return runner(EngineKind::Cpu).kernels().compile({"test.cu", text}, kernel);
}

std::vector<std::string> declarations(const Signature& signature) {
    std::vector<std::string> all;
    for (const Parameter& parameter : signature)
        all.push_back((parameter.is_const ? "const " : "") + parameter.type.name + (parameter.is_pointer ? "* " : " ") +
                      parameter.name + ':' + std::to_string(parameter.type.bytes));
    return all;
}

TEST(Signatures, ComeFromTheDebugInfo) {
    const auto kernel = compile(R"(struct Body { char tag; double place[2]; float2 speed; };
        typedef const uchar4 Pixel;
        __global__ void k(Pixel* __restrict__ in, float* const out, Body* bodies, void* raw, size_t n, bool on, int) {})");
    EXPECT_THAT(declarations(kernel->signature), ElementsAre("const Pixel* in:4", "float* out:4", "Body* bodies:32",
                                                             "void* raw:1", "size_t n:8", "bool on:1", "int p6:4"));
    EXPECT_TRUE(kernel->signature[0].type.is_colour());
    EXPECT_THAT(kernel->signature[2].type.fields,
                ElementsAre(Field{NumberKind::Signed, 1, 0, "tag"}, Field{NumberKind::Float, 8, 8, "place.0"},
                            Field{NumberKind::Float, 8, 16, "place.1"}, Field{NumberKind::Float, 4, 24, "speed.x"},
                            Field{NumberKind::Float, 4, 28, "speed.y"}));
}

TEST(Signatures, CountAPointerToAnUndefinedTypeInBytes) {
    EXPECT_THAT(declarations(compile("struct Opaque; __global__ void k(Opaque* handle, int2* pairs) {}")->signature),
                ElementsAre("Opaque* handle:1", "int2* pairs:8"));
}

constexpr const char* several = R"(namespace image { __global__ void flip(int* a) {} }
    static __global__ void hidden(int* b) {}
    extern "C" __global__ void plain(int* c) {}
    __global__ void twice(int* d) {} __global__ void twice(float* e) {}
    template <class T, int N> __global__ void scale(T* f) {})";

TEST(Kernels, AreFoundByTheirNameInTheSource) {
    for (const auto& [name, parameter] : {std::pair("image::flip", "a"),
                                          {"flip", "a"},
                                          {"hidden", "b"},
                                          {"plain", "c"},
                                          {"twice(float*)", "e"},
                                          {"scale<double, 3>", "f"}})
        EXPECT_EQ(compile(several, name)->signature.at(0).name, parameter);
    EXPECT_EQ(compile(several, "scale<double,3>")->name, "scale<double, 3>");
}

TEST(Kernels, AreFoundAfterASpecialisation) {
    const std::string text = R"(template <class T> struct Box {};
        template <class T> __device__ int one(T) { return 1; }
        template <> __device__ int one<Box<int>>(Box<int>) { return 2; }
        __global__ void k(int* out) { *out = one(Box<int>()); }
        int main() {})";
    EXPECT_EQ(compile(text)->job.value().is_whole_file, platform::conventions().uses_nvcc);
}

TEST(Kernels, AreListedWhenTheChoiceFails) {
    EXPECT_THAT(error_of([] { compile(several); }).values().at(0),
                testing::AllOf(HasSubstr("image::flip"), HasSubstr("hidden, plain")));
    EXPECT_THAT(error_of([] { compile(several, "twice"); }).values(), ElementsAre("twice(int*), twice(float*)"));
    EXPECT_EQ(error_of([] { compile(several, "missing"); }).kind(), ErrorKind::UnknownKernel);
    EXPECT_EQ(error_of([] { compile("__global__ void k() { unknown; }"); }).kind(), ErrorKind::CompileFailed);
    EXPECT_EQ(error_of([] { compile(""); }).kind(), ErrorKind::NoKernel);
}

TEST(Compiler, GivesErrorsWithTheirLine) {
    EXPECT_THAT(error_of([] { compile("\n__global__ void k() { oops; }"); }).values().at(0),
                HasSubstr("test.cu(2): error"));
}

TEST(Compiler, StartsWithTheUsersErrorForTheOldestCardsToo) {
    compile::Compiler compiler;
    const std::string oldest = "-arch=compute_" + std::to_string(compiler.toolkit().architectures.front());
    const Error error = error_of([&] { compiler.compile({{"old.cu", "__global__ void k() { oops; }"}, {oldest}}); });
    EXPECT_THAT(error.values().at(0), testing::StartsWith("old.cu(1): error"));
}

TEST(Compiler, IsKilledWhenItTakesTooLongAndThenStartsAgain) {
    std::string bomb = "#define A0 x++;\n";
    for (int level = 1; level <= 40; ++level) {
        const std::string lower = " A" + std::to_string(level - 1);
        bomb += "#define A" + std::to_string(level) + lower + lower + '\n';
    }
    compile::Compiler compiler(std::chrono::seconds(2));
    const Error error = error_of([&] {
        compiler.compile({{"bomb.cu", bomb + "__global__ void k(int x) { A40 }"}, {}});
    });
    EXPECT_THAT(error.kind(), testing::AnyOf(ErrorKind::CompilerStopped, ErrorKind::CompileFailed));
    EXPECT_THAT(compiler.compile({{"fine.cu", "__global__ void k() {}"}, {}}).ptx, HasSubstr(".entry"));
}

}  // namespace
}  // namespace gridlens::test
