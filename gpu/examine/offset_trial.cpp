#include "gpu/examine/offset_trial.h"

#include <algorithm>

#include "gpu/examine/guess_score.h"
#include "gpu/run/runner.h"
#include "gpu/run/size_names.h"

namespace gridlens {
namespace {

bool could_hold_offsets(const Parameter& parameter, const Scenario& guess) {
    const std::vector<Field>& fields = parameter.type.fields;
    return parameter.is_pointer && guess.guesses.arguments.contains(parameter.name) && fields.size() == 1 &&
           fields[0].kind != NumberKind::Float && fields[0].bytes >= 4;
}

/// Makes all other guessed sizes follow the number of rows, so that the matrix is square.
Scenario with_one_size(Scenario scenario, const Signature& signature, const std::string& rows) {
    scenario.sizes = scenario.grid_covers = {rows};
    scenario.scalar_formulas.erase(rows);
    for (const Parameter& parameter : signature) {
        if (!scenario.guesses.arguments.contains(parameter.name) || parameter.name == rows) continue;
        if (parameter.is_pointer)
            scenario.buffers[parameter.name] = {{}, Fill::Random, nullptr, {rows}};
        else if (parameter.is_integer() && name_has(parameter.name, {"nnz", "nonzero", "edges"}))
            scenario.scalar_formulas[parameter.name] = "2*" + rows;
        else if (role_of(parameter) != ParameterRole::None)
            scenario.scalar_formulas[parameter.name] = rows;
    }
    scenario.settle();
    return scenario;
}

std::optional<Scenario> try_offsets(Runner& runner, Scenario guess, const std::string& offsets,
                                    const std::stop_token& stop) {
    constexpr std::uint32_t trial_rows = 48;
    const std::string rows = guess.sizes[0];
    guess.buffers.at(offsets) = {{}, Fill::Offsets, nullptr, {rows + " + 1"}};
    Scenario trial = guess;
    for (auto& [name, spec] : trial.buffers)
        if (name != offsets) spec = {{8 * trial_rows}};
    set_guessed(trial, rows, trial_rows);
    RunOptions options{.splits_structs = false};
    options.on_cpu = true;
    options.trace = {.max_steps = 4096, .checks_races = false};
    const Outcome outcome = runner.run(trial, options, stop);
    if (!outcome.trace || outcome.trace->stop) return std::nullopt;
    bool has_entries = false;
    for (const BufferTrace& traced : outcome.trace->buffers) {
        const ElementSpan read = traced.reads.touched;
        if (traced.buffer.name == offsets && read.count != trial_rows + 1) return std::nullopt;
        if (read.count != 2 * trial_rows || read.last + 1 != read.count) continue;
        has_entries = true;
        if (guess.guesses.arguments.contains(traced.buffer.name))
            guess.buffers.at(traced.buffer.name).follows = {"2*" + rows};
    }
    guess.settle();
    return has_entries ? std::optional(guess) : std::nullopt;
}

}  // namespace

bool may_take_offsets(const Scenario& guess, const Signature& signature) {
    return guess.buffers.size() >= 3 && !guess.sizes[0].empty() && guess.launch.block.rank() == 1 &&
           std::ranges::any_of(signature, [&](const Parameter& each) { return could_hold_offsets(each, guess); });
}

std::optional<Scenario> guess_with_offsets(Runner& runner, const Scenario& guess, const std::stop_token& stop) {
    const Signature signature = runner.kernels().compile(guess.source, guess.kernel, stop)->signature;
    if (!may_take_offsets(guess, signature)) return std::nullopt;
    const std::string rows = guess.scalars.contains(guess.grid_covers[0]) ? guess.grid_covers[0] : guess.sizes[0];
    const Scenario square = with_one_size(guess, signature, rows);
    try {
        for (const Parameter& parameter : signature)
            if (could_hold_offsets(parameter, guess))
                if (std::optional<Scenario> found = try_offsets(runner, square, parameter.name, stop)) return found;
    } catch (const Error&) {
        // Keep the other guesses. The real run will report the error.
    }
    return std::nullopt;
}

}  // namespace gridlens
