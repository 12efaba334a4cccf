#include "gpu/device/card.h"

#include <array>
#include <bit>
#include <chrono>
#include <thread>
#include <utility>

#include "gpu/model/error.h"
#include "gpu/model/launch.h"
#include "gpu/rules/atomics.h"

namespace gridlens::device {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20;
constexpr std::size_t max_spare_bytes = 512 * mebibyte;
constexpr std::chrono::seconds silence_limit(10);
/// Short kernels are waited for without sleeping, which would take longer than they do.
constexpr std::chrono::milliseconds busy_wait_limit(3);

std::size_t block_size(std::size_t size) {
    return size < mebibyte ? std::bit_ceil(std::max<std::size_t>(size, 256)) : round_up(size, mebibyte);
}

template <class T>
T* as_pointer(CUdeviceptr address) {
    return std::bit_cast<T*>(address);
}

}  // namespace

class Card::Block : public Storage {
public:
    Block(std::shared_ptr<Card> card, CUdeviceptr address, std::size_t size)
        : Storage(as_pointer<std::byte>(address), size, true), card_(std::move(card)) {}

    ~Block() override {
        const std::lock_guard lock(card_->spare_mutex_);
        card_->spare_.emplace(block_size(size()), device_pointer(*this));
        card_->spare_bytes_ += block_size(size());
    }

    void read(std::size_t offset, std::span<std::byte> into) const override {
        if (into.empty()) return;
        card_->bind();
        CUDA_CHECKED(cuMemcpyDtoHAsync, into.data(), device_pointer(*this) + offset, into.size(), card_->side_);
        CUDA_CHECKED(cuStreamSynchronize, card_->side_);
    }

private:
    void read_rows(std::size_t offset, std::size_t pitch, std::size_t row_bytes,
                   std::span<std::byte> into) const override {
        CUDA_MEMCPY2D rows{};
        rows.srcMemoryType = CU_MEMORYTYPE_DEVICE;
        rows.srcDevice = device_pointer(*this) + offset;
        rows.srcPitch = pitch;
        rows.dstMemoryType = CU_MEMORYTYPE_HOST;
        rows.dstHost = into.data();
        rows.dstPitch = rows.WidthInBytes = row_bytes;
        rows.Height = into.size() / row_bytes;
        card_->bind();
        CUDA_CHECKED(cuMemcpy2DAsync, &rows, card_->side_);
        CUDA_CHECKED(cuStreamSynchronize, card_->side_);
    }

    std::shared_ptr<Card> card_;
};

std::shared_ptr<Card> Card::open() {
    if (const CUresult result = CUDA_FUNCTION(cuInit)(0); result != CUDA_SUCCESS)
        throw Error(ErrorKind::NoCard, {error_name(result)});
    std::shared_ptr<Card> card(new Card);
    card->start();
    return card;
}

void Card::start() {
    CUDA_CHECKED(cuDeviceGet, &device_, 0);
    std::array<char, 256> name{};
    CUDA_CHECKED(cuDeviceGetName, name.data(), static_cast<int>(name.size()) - 1, device_);
    const auto attribute = [&](CUdevice_attribute which) {
        int value = 0;
        CUDA_CHECKED(cuDeviceGetAttribute, &value, which, device_);
        return value;
    };
    info_.name = name.data();
    info_.architecture = 10 * attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                         attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    info_.multiprocessors = attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
    info_.drives_display = attribute(CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT) != 0;
    info_.cache_bytes = attribute(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE);
    info_.sm = {info_.architecture, attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR),
                attribute(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR),
                attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR),
                attribute(CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK)};
    CUDA_CHECKED(cuDriverGetVersion, &info_.driver_version);
    CUDA_CHECKED(cuDeviceTotalMem, &info_.memory_bytes, device_);

    CUDA_CHECKED(cuDevicePrimaryCtxRetain, &context_, device_);
    bind();
    CUDA_CHECKED(cuStreamCreate, &work_, CU_STREAM_NON_BLOCKING);
    CUDA_CHECKED(cuStreamCreate, &side_, CU_STREAM_NON_BLOCKING);
    void* signals = nullptr;
    CUDA_CHECKED(cuMemHostAlloc, &signals, sizeof(HostSignals), CU_MEMHOSTALLOC_DEVICEMAP);
    host_signals_ = new (signals) HostSignals{};
    CUdeviceptr on_card = 0;
    CUDA_CHECKED(cuMemHostGetDevicePointer, &on_card, signals, 0);
    host_signals_on_card_ = as_pointer<HostSignals>(on_card);
}

// NOLINTNEXTLINE(bugprone-exception-escape): only a missing driver throws, and then there is no card
Card::~Card() {
    if (!try_bind()) return;
    free_spare_blocks();
    CUDA_FUNCTION(cuMemFreeHost)(host_signals_);
    for (CUstream stream : {work_, side_})
        if (stream != nullptr) CUDA_FUNCTION(cuStreamDestroy)(stream);
    CUDA_FUNCTION(cuDevicePrimaryCtxRelease)(device_);
}

std::optional<int> Card::attribute(int which) const {
    int value = 0;
    const CUresult result =
        CUDA_FUNCTION(cuDeviceGetAttribute)(&value, static_cast<CUdevice_attribute>(which), device_);
    return result == CUDA_SUCCESS ? std::optional(value) : std::nullopt;
}

std::size_t Card::used_bytes() const {
    std::size_t free = 0;
    std::size_t all = 0;
    bind();
    CUDA_CHECKED(cuMemGetInfo, &free, &all);
    return all - free;
}

std::timed_mutex& Card::cores() {
    static std::timed_mutex all;
    return all;
}

void Card::bind() const { CUDA_CHECKED(cuCtxSetCurrent, context_); }

// NOLINTNEXTLINE(bugprone-exception-escape): only a missing driver throws, and then there is no card
bool Card::try_bind() const noexcept {
    return context_ != nullptr && !silent_ && CUDA_FUNCTION(cuCtxSetCurrent)(context_) == CUDA_SUCCESS;
}

void Card::free_spare_blocks() {
    std::multimap<std::size_t, CUdeviceptr> spare;
    {
        const std::lock_guard lock(spare_mutex_);
        spare.swap(spare_);
        spare_bytes_ = 0;
    }
    for (const auto& [size, address] : spare) {
        CUDA_FUNCTION(cuMemFree)(address);
        --live_count(LiveKind::DeviceAllocation);
    }
}

StoragePtr Card::allocate(std::size_t size) {
    bool keeps_too_much = false;
    {
        const std::lock_guard lock(spare_mutex_);
        if (auto block = spare_.extract(block_size(size))) {
            spare_bytes_ -= block.key();
            return std::make_shared<Block>(shared_from_this(), block.mapped(), size);
        }
        keeps_too_much = spare_bytes_ > max_spare_bytes;
    }
    bind();
    CUdeviceptr address = 0;
    if (keeps_too_much || CUDA_FUNCTION(cuMemAlloc)(&address, block_size(size)) != CUDA_SUCCESS) {
        free_spare_blocks();
        CUDA_CHECKED(cuMemAlloc, &address, block_size(size));
    }
    ++live_count(LiveKind::DeviceAllocation);
    return std::make_shared<Block>(shared_from_this(), address, size);
}

StoragePtr Card::upload(std::size_t size, std::span<const std::byte> initial) {
    StoragePtr storage = allocate(size);
    bind();
    if (initial.size() < size)
        CUDA_CHECKED(cuMemsetD32Async, device_pointer(*storage), 0, divide_rounding_up<std::size_t>(size, 4), work_);
    // The driver takes its own copy of pageable memory before it returns.
    if (!initial.empty())
        CUDA_CHECKED(cuMemcpyHtoDAsync, device_pointer(*storage), initial.data(), initial.size(), work_);
    return storage;
}

void Card::copy(const Storage& from, const Storage& to) const {
    bind();
    CUDA_CHECKED(cuMemcpyDtoDAsync, device_pointer(to), device_pointer(from), from.size(), work_);
}

void Card::wait(std::chrono::nanoseconds cancel_after) const {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    Clock::time_point last_heartbeat_time = start;
    unsigned heartbeat = 0;
    for (;;) {
        const CUresult result = CUDA_FUNCTION(cuStreamQuery)(work_);
        if (result != CUDA_ERROR_NOT_READY) return check(result, "cuStreamQuery");
        const Clock::time_point now = Clock::now();
        if (const unsigned beat = rules::atomic_load(host_signals_->heartbeat); std::exchange(heartbeat, beat) != beat)
            last_heartbeat_time = now;
        if (now - start > cancel_after) rules::atomic_store(host_signals_->cancel, 1U);
        if (now - last_heartbeat_time > silence_limit) {
            rules::atomic_store(host_signals_->cancel, 1U);
            silent_ = true;
            throw Error(ErrorKind::CardSilent, {std::to_string(silence_limit.count())});
        }
        if (now - start > busy_wait_limit) std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
}

}  // namespace gridlens::device
