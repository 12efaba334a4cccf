#include "gpu/device/instrumenter.h"

#include <QFileInfo>
#include <QStandardPaths>

#include "gpu/compile/code_cache.h"
#include "gpu/device/block_clock.h"
#include "gpu/device/embedded_code.h"
#include "gpu/ptx/parser.h"
#include "tests/support/engines.h"
#include "tests/support/program.h"

namespace gridlens::test {
namespace {

constexpr const char* every_probe = R"(
struct Pair { float a; int b[3]; };
__constant__ float weights[4] = {1, 2, 3, 4};
__device__ int counter;
__device__ __noinline__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ __noinline__ Pair swapped(Pair p) { return {float(p.b[0]), {int(p.a), p.b[2], p.b[1]}}; }
__global__ void k(const uchar4* __restrict__ in, volatile double* out, Pair* pairs, size_t n, bool flag) {
    __shared__ float fixed[32];
    extern __shared__ int dynamic[];
    int local[8];
    int i = threadIdx.x;
    for (size_t j = 0; j < n; ++j) local[j % 8] = __ldg(&in[j]).y + __ldcs(&in[j].x);
    fixed[i] = weights[i % 4];
    dynamic[i] = atomicAdd(&counter, local[i % 8]);
    if (__syncthreads_or(flag)) __trap();
    __syncwarp(n);
    __syncwarp();
    assert(i < 100);
    pairs[i] = swapped(pairs[i]);
    out[i] = sin(out[i]) + __shfl_down_sync(~0U, fixed[31 - i], 1) + atomicAdd(&fixed[0], 1.0f);
    printf("%d %s\n", fibonacci(dynamic[1]), "text");
})";

/// If a function has an access that could see another thread's store, the assembler lets a warp's lanes drift apart in
/// it. That would split the warp's requests.
TEST(Instrumenter, TheCountingProbesWaitForNoOtherThread) {
    compile::Compiler compiler;
    const ptx::Module probes = ptx::parse(compile::compile_embedded(compiler, "gpu/device/counting_probes.cu",
                                                                    {"-arch=compute_90", "-std=c++17", "-rdc=true"}));
    for (const char* name : {"gridlens_access", "gridlens_visit", "gridlens_step"}) {
        ASSERT_NE(probes.function(name), nullptr) << name;
        for (const ptx::Instruction& instruction : probes.function(name)->body) {
            EXPECT_NE(instruction.opcode, ptx::Opcode::Atom) << name;
            for (const char* modifier : {"volatile", "relaxed", "acquire", "cg", "cv"})
                EXPECT_FALSE(instruction.has(modifier)) << name << ' ' << modifier;
        }
    }
}

/// The assembler needs no card, so the probes' PTX is checked on every machine.
TEST(Instrumenter, WritesPtxThatTheAssemblerAccepts) {
    compile::Compiler compiler;
    const QString toolkit = QFileInfo(QString::fromStdString(compiler.toolkit().library)).path() + "/../bin";
    const QString assembler = QStandardPaths::findExecutable("ptxas", {toolkit, "/usr/bin"});
    if (assembler.isEmpty()) GTEST_SKIP() << "the toolkit has no ptxas";

    const CompiledKernel kernel = compile_kernel(compiler, {"test.cu", every_probe}, "", 75);
    const Scratch scratch;
    const device::EmbeddedCode code = device::compile_embedded_code(compiler, 75, 75);
    const QString object = scratch.path("k.cubin");
    for (const std::string& whole : {device::with_block_clock(kernel.ptx, kernel.entry),
                                     device::compile_embedded_file(compiler, "gpu/device/experiments.cu", 75)}) {
        const Finished assembled = run_program(
            assembler, {"-arch=sm_75", scratch.write("whole.ptx", QByteArray::fromStdString(whole)), "-o", object});
        EXPECT_EQ(assembled.status, 0) << assembled.errors;
    }
    for (const auto& [build, which] :
         {std::pair(kernel.optimised, device::Probes::Checking), std::pair(kernel.optimised, device::Probes::Counting),
          std::pair(std::get<0>(kernel.debug_build), device::Probes::Checking)}) {
        const QString probes = scratch.write(
            "probes.cubin",
            QByteArray::fromStdString(which == device::Probes::Checking ? code.probes : code.counting_probes));
        const QString path = scratch.write("k.ptx", QByteArray::fromStdString(device::instrument(*build, which)));
        const Finished assembled =
            run_program(assembler, {"-arch=sm_75", "-c", "-maxrregcount=64", path, "-o", object});
        EXPECT_EQ(assembled.status, 0) << assembled.errors;
        // Not every fetched toolkit has a linker.
        const QString linker = QStandardPaths::findExecutable("nvlink", {QFileInfo(assembler).path()});
        if (linker.isEmpty()) continue;
        const Finished linked =
            run_program(linker, {"-arch=sm_75", probes, object, "-o", scratch.path("linked.cubin")});
        EXPECT_EQ(linked.status, 0) << linked.errors;
    }
}

TEST(BlockClock, StampsEveryWayOutOfTheKernelAndNoOtherReturn) {
    const std::string clocked = device::with_block_clock(R"(.address_size 64
.func f() { @%p1 exit; ret; }
.entry other() { ret; }
.entry k() { // ret;
  { call f; }
  @!%p2 ret;
  ret;
})",
                                                         "k");
    const QString text = QString::fromStdString(clocked);
    EXPECT_EQ(text.count("%smid"), 1);
    EXPECT_EQ(text.count("red.global.max"), 3);
    EXPECT_TRUE(text.contains("}\n@%p1 exit; ret; }") && text.contains("}\n@!%p2 ret;") &&
                text.contains("other() { ret; }"));
}

}  // namespace
}  // namespace gridlens::test
