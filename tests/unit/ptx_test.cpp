#include <gmock/gmock.h>

#include "gpu/ptx/control_flow.h"
#include "gpu/ptx/parser.h"
#include "gpu/ptx/printer.h"
#include "tests/support/engines.h"

namespace gridlens::ptx {
namespace {

using testing::ElementsAre;

constexpr std::string_view sample = R"(
.version 8.0
.target sm_75, debug
.global .align 8 .u64 table[2] = {generic(other)+4, 0x10};
.visible .entry k(.param .u64 .ptr .align 1 p, .param .align 8 .b8 s[24]) .maxntid 8, 4, 1 {
    .reg .b32 %r<3>; .reg .pred %p<2>;  /* two on a line */
    .loc 1 7 2
    .loc 2 90 1, function_name $L__name, inlined_at 1 7 2
    ld.global.L1::no_allocate.v2.u32 {%r1, _}, [table+-8];
    { .reg .b32 %r1; again: mov.b32 %r1, 0f3F800000; @!%p1 bra again; }
    { again: setp.lt.u32 %p0|%p1, %r1, -1; bra again; }
}
.file 1 "a.cu"
.section .debug_str { $L__name: .b8 104,105 .b32 $L__name+1 })";

TEST(Parser, ResolvesScopes) {
    const Module module = parse(sample);
    const Function& kernel = module.functions.at(0);
    std::vector<std::string> printed;
    printed.reserve(kernel.body.size());
    for (const Instruction& instruction : kernel.body) printed.push_back(print(instruction));
    EXPECT_THAT(printed,
                ElementsAre("ld.global.L1::no_allocate.v2.u32 {%v0, _}, [table+-8];", "mov.b32 %v1, 0f3F800000;",
                            "@!%v2 bra $L1;", "setp.lt.u32 %v3|%v2, %v0, -1;", "bra $L3;", "ret ;"));
    EXPECT_EQ(kernel.max_threads, 32U);
    EXPECT_EQ(print_parameter(kernel, 1), ".param .align 8 .b8 $V1[24]");
    EXPECT_EQ(module.locations.at(module.locations.at(kernel.body[0].location).inlined_at).line, 7);
    EXPECT_EQ(module.variables.at(0).relocations.at(0).addend, 4);
    EXPECT_EQ(module.sections.at(".debug_str").size(), 6U);
}

TEST(Parser, ReportsEveryTruncationOrAcceptsIt) {
    int refused = 0;
    for (std::size_t length = 0; length < sample.size(); ++length) {
        try {
            parse(sample.substr(0, length));
        } catch (const Error& error) {
            EXPECT_EQ(error.problem(), Problem::BadPtx);
            ++refused;
        }
    }
    EXPECT_GT(refused, 500);
}

TEST(ControlFlow, ALoopsBodyComesBeforeItsExitWhereverItIsWritten) {
    const Module module = parse(R"(.entry k() { .reg .pred %p;
        head: @%p bra body;
        ret;
        join: bra head;
        body: @%p bra join;
        bra join;
    })");
    std::vector<std::size_t> starts;
    for (const BasicBlock& block : blocks_in_reconvergence_order(module.functions.at(0))) starts.push_back(block.begin);
    EXPECT_THAT(starts, ElementsAre(0, 3, 4, 2, 1));
}

}  // namespace
}  // namespace gridlens::ptx
