#include "tests/support/running.h"
#include "ui/files/scenario_file.h"

// The samples are one launch, recorded once on each system. These tests run on both.
namespace gridlens::test {
namespace {

using testing::ElementsAre;

Scenario sample(const QString& system) { return files::read_scenario(":/cases/format-8-" + system + ".gridlens"); }

/// The system whose `long` differs from this one's.
const char* const other_system = sizeof(long) == 8 ? "windows" : "linux";

TEST(Longs, KeepTheirValuesOnEitherSystem) {
    for (const char* system : {"linux", "windows"}) {
        const Outcome outcome = runner(EngineKind::Cpu).run(sample(system));
        EXPECT_THAT(kinds(outcome), ElementsAre()) << system;
        EXPECT_THAT(result<long>(outcome, "out"), ElementsAre(-205, 595, -1205, 1995)) << system;
    }
}

TEST(Longs, StayUninitialisedOnTheOtherSystem) {
    Scenario scenario = sample(other_system);
    scenario.recorded.value().pointers.at("in").offset *= 2;
    EXPECT_THAT(kinds(runner(EngineKind::Cpu).run(scenario)), ElementsAre("uninitialized"));
}

TEST(Longs, AreNotMovedWhereAStoredAddressMayPointToOne) {
    Scenario scenario = sample(other_system);
    scenario.recorded.value().holds_addresses = true;
    EXPECT_THROW(runner(EngineKind::Cpu).run(scenario), Error);
}

TEST(Longs, InAStructOfAnotherSizeAreRefused) {
    Scenario scenario = sample("linux");
    std::string& text = scenario.source.text;
    text = "struct Boxed { long value, spare[2]; __device__ operator long() const { return value; } };\n" +
           text.replace(text.find("const long* in"), 10, "const Boxed");
    try {
        runner(EngineKind::Cpu).run(scenario);
        FAIL() << "The launch ran.";
    } catch (const Error& error) {
        EXPECT_EQ(error.kind(), ErrorKind::OtherLongSize);
        EXPECT_THAT(error.values(), ElementsAre("in", "8", std::to_string(3 * sizeof(long))));
    }
}
}  // namespace
}  // namespace gridlens::test
