#include "gpu/device/timer.h"

#include <algorithm>
#include <chrono>

#include "gpu/compile/resources.h"
#include "gpu/device/block_clock.h"
#include "gpu/device/program_timeline.h"
#include "gpu/device/repeatable_launch.h"
#include "gpu/rules/atomics.h"

namespace gridlens::device {
namespace {

/// Batches last about this long, which makes the two events' own cost negligible.
constexpr double batch_microseconds = 400;

}  // namespace

Timer::Timer(GpuEngine& engine)
    : engine_(engine), card_(engine.card()), start_(make_event(card_)), end_(make_event(card_)) {}

const LoadedModule& Timer::load(const std::shared_ptr<const CompiledKernel>& kernel, int register_cap) {
    card_->bind();
    auto& by_cap = modules_.get(kernel, [] { return std::map<int, LoadedModule>(); });
    return by_cap.try_emplace(register_cap, card_, kernel->ptx, register_cap).first->second;
}

int Timer::attribute(const std::shared_ptr<const CompiledKernel>& kernel, int register_cap,
                     CUfunction_attribute which) {
    int value = 0;
    CUDA_CHECKED(cuFuncGetAttribute, &value, which, load(kernel, register_cap).function(kernel->entry));
    return value;
}

bool Timer::can_launch(const std::shared_ptr<const CompiledKernel>& kernel, Dim3 block, int register_cap) {
    // A block of this size fits even with 255 registers for each thread. Not asking the driver saves assembling the
    // kernel before the first picture is shown.
    constexpr std::uint64_t always_fits = 256;
    return block.count() <= always_fits ||
           block.count() <=
               static_cast<std::uint64_t>(attribute(kernel, register_cap, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK));
}

std::uint32_t Timer::registers(const std::shared_ptr<const CompiledKernel>& kernel, int register_cap) {
    return attribute(kernel, register_cap, CU_FUNC_ATTRIBUTE_NUM_REGS);
}

Measurement Timer::time_kernel(const CleanLaunch& clean, int register_cap, const std::stop_token& stop) {
    RepeatableLaunch repeats(*card_, load(clean.kernel, register_cap), *clean.kernel, clean.arguments, clean.trace);
    const auto sample = [&](std::size_t batch) {
        const double microseconds = time_on_card([&] { repeats.queue(batch); });
        repeats.restore();
        return microseconds / static_cast<double>(batch);
    };
    sample(1);  // the first launch also loads the code
    const auto batch = std::clamp<std::size_t>(static_cast<std::size_t>(batch_microseconds / std::max(sample(1), 1.0)),
                                               1, repeats.largest_batch());
    return measure([&] { return sample(batch); }, stop);
}

Timing Timer::time(const CleanLaunch& clean, HostMemory memory, const std::stop_token& stop) {
    Timing timing;
    timing.memory = memory;
    timing.kernel = time_kernel(clean, 0, stop);
    timing.upload = time_transfer(clean.trace, Direction::Reads, memory, stop);
    timing.download = time_transfer(clean.trace, Direction::Writes, memory, stop);
    return timing;
}

Schedule Timer::record_schedule(const CleanLaunch& clean) {
    const LoadedModule& module = clocked_.get(clean.kernel, [&] {
        // The stamps must not cost registers, or fewer blocks would fit on an SM than really do.
        const int cap = std::max(static_cast<int>(round_up(registers(clean.kernel, 0), 8U)), 32);
        return LoadedModule(card_, with_block_clock(clean.kernel->ptx, clean.kernel->entry),
                            std::min(cap, most_thread_registers));
    });
    RepeatableLaunch repeats(*card_, module, *clean.kernel, clean.arguments, clean.trace);
    const std::uint64_t blocks = clean.trace.launch.grid.count();
    StoragePtr stamps;
    // The first run warms the caches, as they are for the times.
    for (int run = 0; run < 2; ++run) {
        stamps = card_->upload(blocks * sizeof(BlockStamp), {});
        const CUdeviceptr address = device_pointer(*stamps);
        CUDA_CHECKED(cuMemcpyHtoDAsync, module.variable(block_log_variable).address, &address, sizeof address,
                     card_->work_stream());
        time_on_card([&] { repeats.queue(1); });
        repeats.restore();
    }
    return read_stamps(stamps->read_values<BlockStamp>(0, blocks), card_->info().multiprocessors);
}

Timeline Timer::record_timeline(const CleanLaunch& clean, const std::stop_token& stop) {
    const double microseconds = time_kernel(clean, 0, stop).median;
    const LoadedModule& module = load(clean.kernel);
    const RepeatableLaunch backups(*card_, module, *clean.kernel, clean.arguments, clean.trace);
    const auto restore = [&] {
        backups.restore();
        card_->wait();
    };
    restore();
    return record_program(card_, module.function(clean.kernel->entry), clean.arguments, clean.trace, microseconds,
                          restore, stop);
}

double Timer::time_on_card(const std::function<void()>& queue) {
    const std::lock_guard cores_lock(card_->cores());
    // The card is held back until everything is queued, so the host's launch costs stay out of the span.
    unsigned& gate = card_->host_signals().gate;
    rules::atomic_store(gate, 0U);
    HostSignals* signals = card_->host_signals_on_card();
    launch(*card_, engine_.gate_kernel(), {}, {&signals});
    CUDA_CHECKED(cuEventRecord, start_.get(), card_->work_stream());
    queue();
    CUDA_CHECKED(cuEventRecord, end_.get(), card_->work_stream());
    rules::atomic_store(gate, 1U);
    card_->wait();
    return microseconds_between(start_, end_);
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
        pinned_ = allocate_pinned(card_, bytes);
        pinned_bytes_ = bytes;
    }
    return pinned_.get();
}

}  // namespace gridlens::device
