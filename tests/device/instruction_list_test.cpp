// Every form in the CPU engine's list of instructions against the card, on edge values.
#include <gmock/gmock.h>

#include <QCryptographicHash>
#include <bit>
#include <cmath>

#include "gpu/model/half.h"
#include "tests/support/engines.h"
#include "tests/support/instruction_kernel.h"
#include "ui/files/whole_file.h"

namespace gridlens::test {
namespace {

using emulator::InstructionForms;

std::vector<InstructionForms> forms_with_values() {
    std::vector<InstructionForms> all;
    std::ranges::copy_if(emulator::instruction_forms(), std::back_inserter(all),
                         [](const auto& each) { return !each.operands.empty(); });
    return all;
}

std::vector<std::uint64_t> results_of(const InstructionForms& forms, EngineKind engine) {
    const std::vector<std::string> names = forms.expand();
    const Call call{{edge_count}, {edge_count}, {"p0=" + std::to_string(names.size() * words_per_form * 8) + ":zeros"}};
    const Outcome outcome = run(engine, instruction_kernel(forms), call);
    EXPECT_EQ(outcome.engine, engine);
    EXPECT_FALSE(has_any(outcome.findings, Severity::Error)) << forms.names;
    std::vector<std::uint64_t> words = result<std::uint64_t>(outcome, "p0");
    // Which NaN comes out of double precision depends on the operands' order, and the assembler may swap those.
    for (std::size_t form = 0; form < names.size(); ++form)
        if (result_type(forms, names[form]) == "f64")
            for (std::uint64_t& word : std::span(words).subspan(form * words_per_form, words_per_form))
                if (std::isnan(std::bit_cast<double>(word))) word = ~0ULL;
    return words;
}

bool is_close(const std::string& name, const std::string& type, std::uint64_t one, std::uint64_t other) {
    const auto value = [&](std::uint64_t bits) {
        return type == "f64"   ? std::bit_cast<double>(bits)
               : type == "f32" ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                               : half_to_double(bits, type == "f16" ? HalfFormat::Half : HalfFormat::BrainFloat);
    };
    // The bounds that the PTX manual gives. Near their zeros, sines and logarithms have an absolute one.
    const double relative = type == "bf16"             ? 0x1p-7
                            : type == "f16"            ? 0x1p-9
                            : name.starts_with("tanh") ? 0x1p-11
                                                       : 0x1p-19;
    const double absolute = name.starts_with("sin") || name.starts_with("cos") || name.starts_with("lg2") ? 0x1p-19
                            : type == "f32"                                                               ? 0x1p-148
                                                                                                          : 0;
    const double a = value(one);
    const double b = value(other);
    return (std::isnan(a) && std::isnan(b)) ||
           (std::isfinite(b) && std::abs(a - b) <= relative * std::abs(b) + absolute);
}

/// A line for each exact row of the list: a digest of its results, and its names.
QByteArray digests_on(EngineKind engine) {
    QByteArray lines;
    for (const InstructionForms& forms : forms_with_values()) {
        const std::vector<std::uint64_t> words = results_of(forms, engine);
        const QByteArrayView bytes(reinterpret_cast<const char*>(words.data()), std::ssize(words) * 8);
        if (!forms.is_approximate)
            lines += QCryptographicHash::hash(bytes, QCryptographicHash::Md5).toHex().left(12) + ' ' +
                     QByteArrayView(forms.names).toByteArray() + '\n';
    }
    return lines;
}

using InstructionList = OnCard;

TEST_F(InstructionList, EachFormGivesWhatTheCardDoes) {
    if (runner(EngineKind::Gpu).target().architecture() < default_architecture)
        GTEST_SKIP() << "The list needs compute capability 9.0.";
    for (const InstructionForms& forms : forms_with_values()) {
        const std::vector<std::string> names = forms.expand();
        const std::vector<std::uint64_t> cpu = results_of(forms, EngineKind::Cpu);
        const std::vector<std::uint64_t> card = results_of(forms, EngineKind::Gpu);
        std::map<std::string, int> shown;
        for (std::size_t index = 0; index < cpu.size(); ++index) {
            const std::string& name = names[index / words_per_form];
            if (cpu[index] == card[index] ||
                (forms.is_approximate && is_close(name, result_type(forms, name), cpu[index], card[index])))
                continue;
            if (++shown[name] <= 4)
                ADD_FAILURE() << name << " for edges " << index / 2 / edge_count % edge_count << " and "
                              << index / 2 % edge_count << ", word " << index % 2 << ": CPU " << std::hex << cpu[index]
                              << ", card " << card[index];
        }
    }
    // After a change to the list, this is the new `tests/cases/kernels/instructions-on-card.txt`.
    if (const QString path = qEnvironmentVariable("GRIDLENS_CARD_DIGESTS"); !path.isEmpty())
        files::write_file(path, digests_on(EngineKind::Gpu));
}

// Without a card, the CPU engine is held to digests of what an H100 gave.
TEST(StoredInstructionResults, AreTheCpuEngines) {
    const QByteArrayList stored = files::read_file(":/cases/instructions-on-card.txt", 1).split('\n');
    const QByteArrayList found = digests_on(EngineKind::Cpu).split('\n');
    EXPECT_EQ(found.size(), stored.size());
    for (const QByteArray& line : found)
        EXPECT_TRUE(stored.contains(line))
            << "The CPU engine's results for " << line.mid(line.indexOf(' ') + 1).toStdString()
            << " are not those that a GPU gave. If that row of instruction_forms.cpp is new or has changed, renew the "
               "stored results on a GPU, as docs/architecture.md says under \"Adding things\".";
}

TEST(ListedInstructions, AreAllTakenByTheAssembler) {
    compile::Compiler compiler;
    if (compiler.toolkit().assembler.empty()) GTEST_SKIP() << "This toolkit has no assembler.";
    for (const InstructionForms& forms : forms_with_values()) {
        try {
            EXPECT_THAT(compiler.assemble(instruction_kernel(forms), "forms", {"-arch=sm_90", "-O0"}, {}),
                        testing::HasSubstr("registers"));
        } catch (const Error& error) {
            ADD_FAILURE() << forms.names << '\n' << error.what();
        }
    }
}

TEST(ListedInstructions, AreThoseThatTheTableGivesToTheCpuEngine) {
    std::set<std::string> listed;
    for (const InstructionForms& forms : emulator::instruction_forms())
        for (const std::string& name : forms.expand()) listed.insert(name.substr(0, name.find('.')));
    std::set<std::string> in_table;
    for (int opcode = 0; opcode < static_cast<int>(ptx::Opcode::Unknown); ++opcode)
        if (const ptx::OpcodeInfo& row = ptx::info_of(static_cast<ptx::Opcode>(opcode)); row.family < ptx::Family::None)
            in_table.emplace(row.mnemonic());
    EXPECT_EQ(listed, in_table) << "An instruction needs a row in instructions.def and one in instruction_forms.cpp.";
}

TEST(ListedInstructions, AreTheOnlyOnesThatRun) {
    const char* source = R"(__global__ void k(float* v) {
        v[1] = 0;
        asm("min.xorsign.abs.f32 %0, %0, %0;" : "+f"(v[0]));
    })";
    EXPECT_THAT(error_of([&] {
                    run(EngineKind::Cpu, source, {{1}, {1}, {"v=2"}});
                }).values(),
                testing::ElementsAre("min.xorsign.abs.f32", "3"));
}

}  // namespace
}  // namespace gridlens::test
