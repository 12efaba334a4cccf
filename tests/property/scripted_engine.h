#pragma once

#include "gpu/emulator/cpu_engine.h"
#include "gpu/emulator/decoded_kernel.h"

namespace gridlens::test {

/// The three ways in which the access rule is written.
enum class AccessRule {
    Plain,     ///< `rules::check_access`, a thread at a time.
    ByWarp,    ///< The CPU engine's `make_request`, with its deferred reads.
    AsOnCard,  ///< `rules::check_access_quickly`.
};

/// One warp's access. The indices wrap round, so any number will do.
struct ScriptedRequest {
    bool follows_barrier = false;
    emulator::Mask synced_lanes = 0;  ///< These pass a `__syncwarp` together first, if the kernel has one.
    std::uint32_t warp = 0;
    emulator::Mask lanes = 0;
    std::size_t access = 0;  ///< Which of the kernel's accesses it is like, in size, direction and atomicity.
    std::size_t region = 0;
    emulator::PerLane<int> steps{};       ///< Each lane's offset, in accesses of that size.
    emulator::Mask misaligned_lanes = 0;  ///< These are a byte further on.
    int steps_per_block = 0;
};

/// Executes no kernel. Each block makes the script's requests instead, by one of the rules, in the memory that was laid
/// out for the kernel. So the usual code makes a trace of what that rule has recorded.
class ScriptedEngine : public emulator::CpuEngine {
public:
    /// See `bytes_seen` for `loads_write`.
    ScriptedEngine(AccessRule rule, std::vector<ScriptedRequest> script, bool loads_write)
        : CpuEngine(1), rule_(rule), script_(std::move(script)), loads_write_(loads_write) {}

    void execute(const Execution& execution, const std::stop_token& stop) override;
    [[nodiscard]] bool makes_lazy_copies() const override { return rule_ == AccessRule::ByWarp && !loads_write_; }

    /// For each lane of each request, the first byte at its real address, or -1 if it was skipped. Every access then
    /// writes a byte there, so this shows whether each went to the right place. Loads do so only with `loads_write`,
    /// which rules out a `LazyCopy`.
    [[nodiscard]] const std::vector<int>& bytes_seen() const { return bytes_seen_; }

private:
    void run_block(const Execution& execution, std::uint32_t block, std::span<rules::u64> state);

    AccessRule rule_;
    std::vector<ScriptedRequest> script_;
    bool loads_write_;
    std::vector<int> bytes_seen_;
};

}  // namespace gridlens::test
