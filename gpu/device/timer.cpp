#include "gpu/device/timer.h"

#include <algorithm>
#include <chrono>

#include "gpu/device/repeatable_launch.h"
#include "gpu/trace/atomics.h"

// Newer headers name a version of it that drivers before 12.8 lack.
#undef cuEventElapsedTime
// NOLINTNEXTLINE(readability-redundant-declaration,readability-identifier-naming)
extern "C" CUresult cuEventElapsedTime(float*, CUevent, CUevent);

namespace gridlens::device {
namespace {

/// Batches last about this long, which makes the two events' own cost negligible.
constexpr double batch_microseconds = 400;

std::shared_ptr<CUevent_st> make_event(const std::shared_ptr<Card>& card) {
    card->bind();
    CUevent event = nullptr;
    CUDA_CHECKED(cuEventCreate, &event, CU_EVENT_DEFAULT);
    return {event, [card](CUevent made) {
                if (card->try_bind()) CUDA_FUNCTION(cuEventDestroy)(made);
            }};
}

}  // namespace

Timer::Timer(GpuEngine& engine)
    : engine_(engine), card_(engine.card()), start_(make_event(card_)), end_(make_event(card_)) {}

const LoadedModule& Timer::load(const std::shared_ptr<const CompiledKernel>& kernel) {
    card_->bind();
    return modules_.get(kernel, [&] { return LoadedModule(card_, kernel->ptx); });
}

bool Timer::can_launch(const std::shared_ptr<const CompiledKernel>& kernel, Dim3 block) {
    // So many threads fit even with 255 registers each, which spares the first picture the wait for the driver.
    constexpr std::uint64_t always_fits = 256;
    if (block.count() <= always_fits) return true;
    int most_threads = 0;
    CUDA_CHECKED(cuFuncGetAttribute, &most_threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
                 load(kernel).function(kernel->entry));
    return block.count() <= static_cast<std::uint64_t>(most_threads);
}

Timing Timer::time(const std::shared_ptr<const CompiledKernel>& kernel, const Arguments& arguments, const Trace& trace,
                   HostMemory memory, const std::stop_token& stop) {
    RepeatableLaunch repeats(*card_, load(kernel), *kernel, arguments, trace);
    const auto sample = [&](std::size_t batch) {
        const double microseconds = time_on_card([&] { repeats.queue(batch); });
        repeats.restore();
        return microseconds / static_cast<double>(batch);
    };
    sample(1);  // the first launch also loads the code
    const auto batch = std::clamp<std::size_t>(static_cast<std::size_t>(batch_microseconds / std::max(sample(1), 1.0)),
                                               1, repeats.largest_batch());
    Timing timing;
    timing.memory = memory;
    timing.kernel = measure([&] { return sample(batch); }, stop);
    timing.upload = time_transfer(trace, Direction::Reads, memory, stop);
    timing.download = time_transfer(trace, Direction::Writes, memory, stop);
    return timing;
}

double Timer::time_on_card(const std::function<void()>& queue) {
    const std::lock_guard occupied(card_->cores());
    // The card is held back until everything is queued, so the host's launch costs stay out of the span.
    unsigned& gate = card_->host_words().gate;
    rules::poke(gate, 0U);
    HostWords* words = card_->host_words_on_card();
    launch(*card_, engine_.blocker(), {}, {&words});
    CUDA_CHECKED(cuEventRecord, start_.get(), card_->work_stream());
    queue();
    CUDA_CHECKED(cuEventRecord, end_.get(), card_->work_stream());
    rules::poke(gate, 1U);
    card_->wait();
    float milliseconds = 0;
    CUDA_CHECKED(cuEventElapsedTime, &milliseconds, start_.get(), end_.get());
    return milliseconds * 1e3;
}

TransferTime Timer::time_transfer(const Trace& trace, Direction direction, HostMemory memory,
                                  const std::stop_token& stop) {
    // What the kernel read had to go up, and what it wrote has to come down.
    std::vector<StoragePtr> copied;
    TransferTime transfer;
    for (const BufferTrace& buffer : trace.buffers) {
        if (buffer.map(direction).touched.count == 0) continue;
        copied.push_back(card_->allocate(buffer.before->size()));
        transfer.bytes += buffer.before->size();
    }
    if (copied.empty()) return transfer;
    std::byte* const host = host_memory(memory, transfer.bytes);
    CUstream stream = card_->work_stream();
    const auto sample = [&] {
        const auto start = std::chrono::steady_clock::now();
        std::byte* place = host;
        for (const StoragePtr& storage : copied) {
            if (direction == Direction::Reads)
                CUDA_CHECKED(cuMemcpyHtoDAsync, device_pointer(*storage), place, storage->size(), stream);
            else
                CUDA_CHECKED(cuMemcpyDtoHAsync, place, device_pointer(*storage), storage->size(), stream);
            CUDA_CHECKED(cuStreamSynchronize, stream);
            place += storage->size();
        }
        return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
    };
    sample();
    transfer.time = measure(sample, stop);
    return transfer;
}

std::byte* Timer::host_memory(HostMemory memory, std::size_t bytes) {
    if (memory == HostMemory::Pageable) {
        pageable_.resize(std::max(pageable_.size(), bytes));
        return pageable_.data();
    }
    if (pinned_bytes_ < bytes) {
        void* pages = nullptr;
        CUDA_CHECKED(cuMemHostAlloc, &pages, bytes, 0);
        pinned_.reset(pages, [card = card_](void* allocated) {
            if (card->try_bind()) CUDA_FUNCTION(cuMemFreeHost)(allocated);
        });
        pinned_bytes_ = bytes;
    }
    return static_cast<std::byte*>(pinned_.get());
}

}  // namespace gridlens::device
