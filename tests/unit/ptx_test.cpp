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
            EXPECT_EQ(error.kind(), ErrorKind::BadPtx);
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

TEST(InstructionTable, SaysWhatEachOperandIsFor) {
    const ptx::Module module = ptx::parse(R"(.version 8.0 .target sm_90 .address_size 64 .entry k() {
        .reg .b64 %a; .reg .b32 %b, %c; .reg .pred %p;
        @%p atom.add.u32 %b, [%a], %c;
        st.u32 [%a], %c;
        bar.sync %b;
        bar.red.popc.u32 %b, 0, %p;
        bar.warp.sync %c;
        novel.b32 %c, %b;
    })");
    const std::vector<ptx::Instruction>& body = module.functions.at(0).body;
    using Registers = std::vector<std::size_t>;
    const std::vector<std::tuple<ptx::Opcode, Registers, Registers>> expected{
        {ptx::Opcode::Atom, {1}, {3, 0, 2}}, {ptx::Opcode::St, {}, {0, 2}},   {ptx::Opcode::Bar, {}, {1}},
        {ptx::Opcode::BarRed, {1}, {3}},     {ptx::Opcode::BarWarp, {}, {2}}, {ptx::Opcode::Unknown, {2}, {1}}};
    for (std::size_t at = 0; at < expected.size(); ++at)
        EXPECT_EQ(std::tuple(body[at].opcode, body[at].registers_written(), body[at].registers_read()), expected[at])
            << at;
    EXPECT_EQ(body[3].full_name(), "bar.red.popc.u32");
    EXPECT_EQ(body[5].full_name(), "novel.b32");
}

}  // namespace
}  // namespace gridlens::ptx
