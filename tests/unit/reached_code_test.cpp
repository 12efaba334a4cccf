#include "gpu/source/reached_code.h"

#include <gmock/gmock.h>

#include <sstream>

#include "gpu/source/declarations.h"
#include "gpu/source/device_code.h"

namespace gridlens::test {
namespace {

using testing::ElementsAre;

std::vector<std::string> names_declared_in(const std::string& text) {
    std::vector<std::string> names;
    const std::vector<source::Token> tokens = source::tokenize(text);
    for (const source::Declaration& each : source::split_into_declarations(tokens))
        for (const std::string_view name : each.names()) names.emplace_back(name);
    return names;
}

/// Each line of `text` ends in `// stays` or `// goes`.
void expect_lines_as_marked(const std::string& text, const std::string& kernel = {}) {
    std::istringstream kept(source::with_only_reached_code({"a.cu", text}, kernel).text);
    std::istringstream original(text);
    for (std::string line, before; std::getline(kept, line) && std::getline(original, before);)
        EXPECT_EQ(source::tokenize(line).empty(), before.ends_with("// goes")) << before;
}

TEST(Declarations, AreNamed) {
    EXPECT_THAT(
        names_declared_in(R"(namespace a { extern "C" { const int n = f(1, 2), table[2] = {1, 2}; } }
        typedef struct { int x; } Point; typedef float (*Step)(float); using std::cout; using Row = Vec<int, 4>;
        template <class T, int N = 2> struct __align__(8) Box : Base<T> { T t; }; enum class Kind { One = 1, Two };
        Box::Box(int n) : first{n}, second{n} {} static inline int twice(int x) { return 2 * x; })"),
        testing::IsSupersetOf({"n", "table", "Point", "Step", "cout", "Row", "Box", "Kind", "One", "Two", "twice"}));
    EXPECT_THAT(names_declared_in("template <class T, int N> void launch(T* data) {} int x = y;"),
                ElementsAre("launch", "x"));
}

TEST(ReachedCode, IsWhatDeviceCodeNames) {
    expect_lines_as_marked(R"(#include <random>  // goes
        #include <thrust/sort.h>  // goes
        #include <cuda_fp16.h>  // stays
        #include "missing.h"  // stays
        #define BOTH __host__ __device__  // stays
        #define AREA (side * side)  // stays
        using std::cout;  // goes
        using namespace std;  // stays
        const int side = 4;  // stays
        const char* title = "sum";  // goes
        int count = 0;  // goes
        struct Timer { std::string name; };  // goes
        struct Item { int x; };  // stays
        struct Pair {  // stays
            Pair() { cout << 1; }  // goes
            BOTH int get() const { return a; }  // stays
            int a;  // stays
        };  // stays
        BOTH int twice(int x) { return 2 * x; }  // stays
        float sum(std::vector<float> all);  // goes
        template <class T> __global__ void k(T* out, Pair pair, int count) { float sum(0); out->x = AREA + sum; }  // stays
        template <class T> void k(std::vector<T> all) { k<<<1, 1>>>(all.data(), Pair(), count); }  // goes
        int main() { auto f = [] __device__() {}; }  // goes)",
                           "k<Item>");
}

TEST(ReachedCode, KeepsAHostFunctionThatAKernelCallsForTheCompilerToReport) {
    expect_lines_as_marked(R"(int twice(int x) { return 2 * x; }  // stays
        int max(int a, int b) { return a > b ? a : b; }  // goes
        __global__ void k(int* out) { *out = max(twice(1), 0); }  // stays)");
}

TEST(LaunchBrackets, AreJoinedAndOtherShiftsAreLeftAlone) {
    EXPECT_EQ(source::with_launch_brackets_joined("k<A<B>> << <n >> 1, 2 >> > (x); f<A<B<C>> >(operator<< <T>(y));"),
              "k<A<B>> <<< n >> 1, 2 >>>  (x); f<A<B<C>> >(operator<< <T>(y));");
}

}  // namespace
}  // namespace gridlens::test
