#include "gpu/device/latency.h"

#include "gpu/device/experiment_work.h"

namespace gridlens::device {
namespace {

/// Far enough apart that no cache line, and no fetch of its neighbour, serves two links.
constexpr std::uint32_t link_bytes = 256;

class PointerChaser {
public:
    PointerChaser(Card& card, const LoadedModule& module, const std::stop_token& stop)
        : card_(card), module_(module), stop_(stop), cycles_(card.allocate(2 * sizeof(rules::u64))) {}

    /// Measures the cycles for each hop through a ring of pointers. A ring that `stays_cached` is walked once before
    /// the clock starts. Any other must be larger than the cache, so that writing it for each sample evicts its start.
    ExperimentResult chase(ExperimentVariant variant, const char* kernel, std::uint64_t ring_bytes = 0,
                           bool stays_cached = true) {
        const StoragePtr ring = card_.allocate(ring_bytes);
        CUdeviceptr first = device_pointer(*ring);
        CUdeviceptr result = device_pointer(*cycles_);
        auto links = static_cast<std::uint32_t>(ring_bytes / link_bytes);
        std::uint32_t stride = link_bytes / sizeof(rules::u64);
        std::uint32_t warming_hops = stays_cached ? std::max(links, rules::ring_words) : rules::hops_per_turn;
        const auto sample = [&] {
            const std::lock_guard cores_lock(card_.cores());
            if (links != 0)
                launch(card_, module_.function("link_ring"), {{divide_rounding_up(links, 256U)}, {256}},
                       {&first, &links, &stride});
            launch(card_, module_.function(kernel), {}, {&result, &first, &warming_hops});
            card_.wait();
            return static_cast<double>(cycles_->read_values<rules::u64>(0, 1).front()) / rules::timed_hops;
        };
        return {variant, rules::timed_hops, measure(sample, stop_)};
    }

private:
    Card& card_;
    const LoadedModule& module_;
    const std::stop_token& stop_;
    StoragePtr cycles_;
};

}  // namespace

ExperimentResults measure_latencies(Card& card, const LoadedModule& module, const std::stop_token& stop) {
    std::array<std::uint32_t, rules::ring_words> offsets{};
    for (std::uint32_t word = 0; word < offsets.size(); ++word) offsets[word] = (word + 1) % rules::ring_words * 4;
    CUDA_CHECKED(cuMemcpyHtoDAsync, module.variable("constant_ring").address, offsets.data(), sizeof offsets,
                 card.work_stream());
    constexpr std::uint64_t kib = 1024;
    PointerChaser chaser(card, module, stop);
    return {chaser.chase(ExperimentVariant::Registers, "chase_registers"),
            chaser.chase(ExperimentVariant::Shared, "chase_shared"),
            chaser.chase(ExperimentVariant::Constant, "chase_constant"),
            chaser.chase(ExperimentVariant::Local, "chase_local"),
            chaser.chase(ExperimentVariant::GlobalInL1, "chase_through_l1", 4 * kib),
            chaser.chase(ExperimentVariant::GlobalInL2, "chase_past_l1", 256 * kib),
            chaser.chase(ExperimentVariant::GlobalInDram, "chase_past_l1", 8 * card.info().cache_bytes, false)};
}

}  // namespace gridlens::device
