#include <iostream>

#include "gpu/run/block_shapes.h"
#include "gpu/run/profile.h"
#include "tests/property/random_kernel.h"
#include "ui/course/examples.h"

// On the card, a request is whichever lanes the hardware runs together. The CPU engine has to find the same.
namespace gridlens::test {
namespace {

using TrafficAgreement = OnCard;

std::shared_ptr<const Traffic> traffic_on(EngineKind engine, const Scenario& scenario) {
    return profile_launch(runner(engine), runner(engine).run(scenario)).traffic;
}

TEST_F(TrafficAgreement, EveryExampleCountsTheSameAtEveryPreset) {
    for (const course::Example& example : course::examples()) {
        for (const Dim3 block : preset_shapes(work_rank(example.scenario))) {
            if (find_broken_limit({{}, block})) continue;
            SCOPED_TRACE(example.id.toStdString() + ' ' + to_string(block));
            const auto cpu = traffic_on(EngineKind::Cpu, with_block(example.scenario, block));
            const auto gpu = traffic_on(EngineKind::Gpu, with_block(example.scenario, block));
            EXPECT_TRUE(cpu->accesses == gpu->accesses);
            EXPECT_TRUE(cpu->lines == gpu->lines);
            for (std::size_t buffer = 0; buffer < cpu->sector_use.size(); ++buffer)
                for (const rules::u32 direction : {rules::reads, rules::writes}) {
                    const std::size_t size = cpu->sector_use[buffer][direction]->size();
                    EXPECT_TRUE(cpu->sector_use[buffer][direction]->read_values<std::byte>(0, size) ==
                                gpu->sector_use[buffer][direction]->read_values<std::byte>(0, size));
                }
        }
    }
}

TEST_F(TrafficAgreement, RandomKernelsCountTheSame) {
    int counted_on_card = 0;
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        const RandomKernel kernel = make_random_kernel(seed);
        const Outcome cpu = run(EngineKind::Cpu, kernel.source, kernel.call);
        const auto gpu = traffic_on(EngineKind::Gpu, cpu.scenario);
        ASSERT_TRUE(gpu && cpu.trace->traffic) << kernel.source;
        EXPECT_TRUE(cpu.trace->traffic->accesses == gpu->accesses) << seed << kernel.source;
        counted_on_card += gpu->sector_use.front().front()->on_card() ? 1 : 0;
    }
    std::cout << counted_on_card << " were counted on the card alone\n";
    EXPECT_GT(counted_on_card, 50);
}

}  // namespace
}  // namespace gridlens::test
