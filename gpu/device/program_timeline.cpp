#include "gpu/device/program_timeline.h"

#include <algorithm>

#include "gpu/device/timeline_recorder.h"

namespace gridlens::device {
namespace {

/// Device memory straight from the driver, so that it takes as long as `cudaMalloc`. `Card::allocate` would reuse
/// memory.
class Allocations {
public:
    explicit Allocations(const Card& card) : card_(card) {}
    // NOLINTNEXTLINE(bugprone-exception-escape): only a missing driver throws, and then there is no card
    ~Allocations() {
        if (card_.try_bind()) free();
    }
    Allocations(const Allocations&) = delete;
    Allocations& operator=(const Allocations&) = delete;

    void add(std::size_t bytes) { CUDA_CHECKED(cuMemAlloc, &addresses_.emplace_back(), bytes); }
    void free() {
        for (const CUdeviceptr address : addresses_) CUDA_FUNCTION(cuMemFree)(address);
        addresses_.clear();
    }
    CUdeviceptr operator[](std::size_t index) const { return addresses_[index]; }

private:
    const Card& card_;
    std::vector<CUdeviceptr> addresses_;
};

class TimedProgram {
public:
    TimedProgram(const std::shared_ptr<Card>& card, CUfunction function, const Arguments& arguments, const Trace& trace)
        : card_(*card),
          function_(function),
          arguments_(arguments),
          trace_(trace),
          recorder_(card, 2 * trace.buffers.size() + 1) {
        for (const BufferTrace& buffer : trace.buffers)
            results_.emplace_back(buffer.writes.touched.count != 0 ? buffer.after->size() : 0);
    }

    Timeline run() {
        Allocations memory(card_);
        recorder_.begin();
        for (const Buffer& buffer : arguments_.buffers)
            recorder_.on_host(TimelinePhase::Allocate, [&] { memory.add(buffer.data->size()); });
        for (std::size_t index = 0; index < results_.size(); ++index) {
            const std::span data = arguments_.buffers[index].data->bytes();
            if (trace_.buffers[index].reads.touched.count != 0)
                copy(TimelinePhase::Upload, [&] {
                    CUDA_CHECKED(cuMemcpyHtoDAsync, memory[index], data.data(), data.size(), card_.work_stream());
                });
        }
        std::vector<Bytes> parameters = arguments_.parameter_bytes([&](std::size_t index) { return memory[index]; });
        recorder_.on_card(TimelineTrack::Gpu, TimelinePhase::Kernel, card_.work_stream(), [&] {
            recorder_.on_host(TimelinePhase::Launch,
                              [&] { launch(card_, function_, trace_.launch, pointers_to(parameters)); });
        });
        recorder_.on_host(TimelinePhase::Wait, [&] { card_.wait(); });
        for (std::size_t index = 0; index < results_.size(); ++index)
            if (Bytes& data = results_[index]; !data.empty())
                copy(TimelinePhase::Download, [&] {
                    CUDA_CHECKED(cuMemcpyDtoHAsync, data.data(), memory[index], data.size(), card_.work_stream());
                });
        if (!results_.empty()) recorder_.on_host(TimelinePhase::Free, [&] { memory.free(); });
        return recorder_.end();
    }

private:
    void copy(TimelinePhase phase, const std::function<void()>& queue) {
        recorder_.on_host(phase, [&] {
            recorder_.on_card(TimelineTrack::Bus, phase, card_.work_stream(), queue);
            CUDA_CHECKED(cuStreamSynchronize, card_.work_stream());
        });
    }

    Card& card_;
    CUfunction function_;
    const Arguments& arguments_;
    const Trace& trace_;
    TimelineRecorder recorder_;
    std::vector<Bytes> results_;  ///< By buffer; empty for one that the kernel does not write.
};

}  // namespace

Timeline record_program(const std::shared_ptr<Card>& card, CUfunction function, const Arguments& arguments,
                        const Trace& trace, double kernel_microseconds, const std::function<void()>& restore_variables,
                        const std::stop_token& stop) {
    TimedProgram program(card, function, arguments, trace);
    Timeline timeline = median_timeline(
        [&] {
            const std::lock_guard cores_lock(card->cores());
            Timeline one_run = program.run();
            restore_variables();
            return one_run;
        },
        stop);
    TimelineSpan& kernel = *std::ranges::find(timeline, TimelinePhase::Kernel, &TimelineSpan::phase);
    kernel.start = std::max(kernel.start, kernel.end - kernel_microseconds);
    return timeline;
}

}  // namespace gridlens::device
