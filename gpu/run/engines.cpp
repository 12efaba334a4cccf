#include "gpu/run/engines.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "gpu/run/card_tools.h"
#include "gpu/run/long_launch.h"
#include "gpu/trace/traffic.h"

namespace gridlens {

namespace {

/// The GPU engine adds memory of its own to a block's, so the card would give too large an answer.
bool asks_for_shared_size(const Kernel& kernel) {
    return std::ranges::any_of(kernel.functions, [](const KernelFunction& function) {
        return std::ranges::any_of(function.code.body, [](const ptx::Instruction& instruction) {
            return std::ranges::count(instruction.operands, "%dynamic_smem_size", &ptx::Operand::name) != 0;
        });
    });
}

}  // namespace

Engines::Engines(EngineChoice choice, compile::Compiler& compiler) : choice_(choice), compiler_(compiler) {}

Engines::~Engines() = default;

const EngineStatus& Engines::status() {
    if (choice_ != EngineChoice::Cpu && !std::exchange(looked_for_card_, true)) {
        try {
            open_card();
        } catch (const Error& error) {
            status_.why_no_card = error;
            // Without a compiler, try again at the next call: the user may have fetched one by then.
            looked_for_card_ = error.kind() != ErrorKind::NoCompiler;
        }
    }
    if (choice_ == EngineChoice::Gpu && status_.why_no_card) throw Error(*status_.why_no_card);
    return status_;
}

void Engines::open_card() {
    std::shared_ptr<device::Card> card = device::Card::open();
    const CardInfo& info = status_.info.emplace(card->info());
    const std::string compiler_version = compile::format_cuda_version(compiler_.toolkit().version);
    if (info.architecture < compiler_.toolkit().architectures.front())
        throw Error(ErrorKind::CardTooOld, {info.name, compiler_version});
    if (info.driver_version < compiler_.toolkit().version)
        throw Error(ErrorKind::DriverTooOld, {compile::format_cuda_version(info.driver_version), compiler_version});
    card_ = std::make_unique<CardTools>(
        card, device::compile_embedded_code(compiler_, architecture_for_card(), info.architecture));
    status_.card = std::move(card);
    status_.why_no_card.reset();
}

int Engines::architecture_for_card() {
    const std::vector<int>& known = compiler_.toolkit().architectures;
    return *std::prev(std::ranges::upper_bound(known, status_.info->architecture));
}

bool Engines::card_can_run(const Kernel& kernel, const Launch& launch) const {
    const CardInfo& card = *status_.info;
    // With its probes, a kernel is only sure to have room for one block on each SM.
    if (kernel.syncs_grid && std::cmp_greater(launch.grid.count(), card.multiprocessors)) return false;
    return kernel.architecture <= card.architecture && !asks_for_shared_size(kernel) &&
           std::cmp_less_equal(kernel.static_shared_bytes + launch.shared_bytes, card.sm.most_block_shared_bytes());
}

Trace Engines::trace(const std::shared_ptr<const Kernel>& kernel, const BoundLaunch& bound, const TraceOptions& options,
                     bool on_cpu, const std::stop_token& stop) {
    const auto on = [&](Engine& engine) {
        return trace_launch(engine, kernel, bound.scenario.launch, bound.arguments, options, stop);
    };
    if (!card_ || on_cpu || !card_can_run(*kernel, bound.scenario.launch)) return on(cpu_);
    if (kernel->can_deadlock && !options.is_known_to_end) {
        // The probes cannot stop a warp that is deadlocked on the card. So first make sure on the CPU engine that the
        // launch ends.
        if (run_untraced_on_cpu(kernel, bound, options, stop).stop) return on(cpu_);
    }
    std::optional<Trace> traced = on_card([&](CardTools& card) {
        const auto run = [&](const TraceOptions& chosen) {
            return trace_launch(card.engine, kernel, bound.scenario.launch, bound.arguments, chosen, stop);
        };
        return trace_on_card(run, bound.scenario.launch, options);
    });
    if (!traced) return on(cpu_);
    if (traced->printed.size() > 1 && !traced->stop && !options.focus)
        order_printed_text(*traced, kernel, bound, options, stop);
    return std::move(*traced);
}

Trace Engines::run_untraced_on_cpu(const std::shared_ptr<const Kernel>& kernel, const BoundLaunch& bound,
                                   TraceOptions options, const std::stop_token& stop) {
    options.focus = ThreadRange{};
    options.watch.reset();
    options.counts_traffic = false;
    return trace_launch(cpu_, kernel, bound.scenario.launch, bound.arguments, options, stop);
}

/// Without probes, a warp's lanes meet again after `if (lane == 0) printf(...)`. With them, the other lanes run ahead.
/// So a small launch takes the order from the CPU engine, if each thread prints as often there.
void Engines::order_printed_text(Trace& traced, const std::shared_ptr<const Kernel>& kernel, const BoundLaunch& bound,
                                 TraceOptions options, const std::stop_token& stop) {
    constexpr std::uint64_t most_threads = 1 << 16;
    constexpr std::uint64_t most_work = 1 << 22;
    if (traced.launch.threads() > most_threads) return;
    options.max_work = most_work;
    std::vector<PrintedText> in_order;
    try {
        in_order = run_untraced_on_cpu(kernel, bound, options, stop).printed;
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::UnsupportedInstruction) throw;
    }
    // The texts stay the card's own, since an approximated function can differ in its last digits.
    std::map<ThreadNumber, std::deque<std::string>> by_thread;
    for (const PrintedText& piece : traced.printed) by_thread[piece.thread].push_back(piece.text);
    for (PrintedText& piece : in_order) {
        std::deque<std::string>& own = by_thread[piece.thread];
        if (own.empty()) return;
        piece.text = std::move(own.front());
        own.pop_front();
    }
    if (in_order.size() == traced.printed.size()) traced.printed = std::move(in_order);
}

std::shared_ptr<const Traffic> Engines::count_traffic_on_card(const BoundLaunch& bound, const TraceOptions& options,
                                                              const std::stop_token& stop) {
    const std::shared_ptr<const Kernel>& kernel = bound.kernel->optimised;
    const auto on = [&](Engine& engine) {
        return count_traffic(engine, kernel, bound.scenario.launch, bound.arguments, bound.with_limits(options), stop);
    };
    std::shared_ptr<const Traffic> counted =
        on_card([&](CardTools& card) { return on(card.engine); }).value_or(nullptr);
    if (!counted || options.end_blocks != 0 || (!kernel->can_spin && !kernel->can_deadlock && !kernel->uses_heap))
        return counted;
    // In a kernel whose lanes can wait for each other, the card lets them diverge, and differently with probes than
    // without. So count again on the CPU engine, unless the launch is too large.
    constexpr std::uint64_t most_recounted_lines = std::uint64_t{1} << 27;
    std::uint64_t lines = 0;
    for (const LineActivity& line : counted->lines) lines += line.lanes;
    try {
        if (auto exact = lines <= most_recounted_lines ? on(cpu_) : nullptr) return exact;
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::UnsupportedInstruction) throw;
    }
    return counted;
}

void Engines::recover_from(const Error& error) {
    if (error.kind() == ErrorKind::TooLongForCard) return;
    const bool is_lost = error.kind() == ErrorKind::CardFailed || error.kind() == ErrorKind::CardSilent;
    if (choice_ == EngineChoice::Gpu || (!is_lost && error.kind() != ErrorKind::CardOutOfMemory)) throw error;
    // A card that is merely too small for this launch stays for the next one.
    if (!is_lost) return;
    card_.reset();
    status_.card.reset();
    status_.why_no_card = error;
}

}  // namespace gridlens
