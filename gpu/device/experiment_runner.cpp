#include "gpu/device/experiment_runner.h"

#include <algorithm>
#include <numeric>

#include "gpu/device/experiment_work.h"
#include "gpu/device/latency.h"
#include "gpu/device/timeline_recorder.h"
#include "gpu/model/error.h"
#include "gpu/model/scenario.h"

namespace gridlens::device {
namespace {

using Word = std::uint32_t;

constexpr Word picture_words = default_picture_size.x * default_picture_size.y;
constexpr Word most_words = 1U << 22;
constexpr Word heavy_rounds = 16;

/// Runs the experiments that copy and compute. It holds an input and an output array each in pageable, pinned and
/// device memory.
class ExperimentRunner {
public:
    ExperimentRunner(const std::shared_ptr<Card>& card, const LoadedModule& module, const std::stop_token& stop)
        : card_(card),
          stop_(stop),
          light_(module.function("light_work")),
          heavy_(module.function("heavy_work")),
          input_(most_words),
          output_(most_words),
          pinned_(allocate_pinned(card, sizeof(Word) * 2 * most_words)),
          in_(card->allocate(sizeof(Word) * most_words)),
          out_(card->allocate(sizeof(Word) * most_words)),
          stream_(card->work_stream()) {
        std::iota(input_.begin(), input_.end(), 0);
        std::ranges::copy(input_, pinned_input());
    }

    ExperimentResults rows() {
        constexpr Word width = default_picture_size.x;
        constexpr Word height = default_picture_size.y;
        return {time(ExperimentVariant::OneCopy, height, [&] { upload(input_.data(), 0, picture_words); }),
                time(ExperimentVariant::CopyPerRow, height, [&] {
                    for (Word first = 0; first < picture_words; first += width) {
                        upload(input_.data(), first, width);
                        wait();
                    }
                })};
    }

    ExperimentResults pinning() {
        constexpr std::uint64_t bytes = sizeof(Word) * picture_words;
        return {time(ExperimentVariant::PageableUpload, bytes, [&] { upload(input_.data(), 0, picture_words); }),
                time(ExperimentVariant::PinnedUpload, bytes, [&] { upload(pinned_input(), 0, picture_words); }),
                time(ExperimentVariant::PageableDownload, bytes, [&] { download(output_.data(), 0, picture_words); }),
                time(ExperimentVariant::PinnedDownload, bytes, [&] { download(pinned_output(), 0, picture_words); })};
    }

    ExperimentResults frames() {
        constexpr Word count = 60;
        const auto play = [&](bool copies_each) {
            for (Word frame = 0; frame < count; ++frame) {
                if (copies_each || frame == 0) upload(input_.data(), 0, picture_words);
                work(0, picture_words, 0);
                if (copies_each || frame + 1 == count) download(output_.data(), 0, picture_words);
            }
        };
        return {time(ExperimentVariant::CopyEachFrame, count, [&] { play(true); }),
                time(ExperimentVariant::KeepOnCard, count, [&] { play(false); })};
    }

    ExperimentResults streams() {
        // Overlap shows best where computing takes as long as copying, whichever card this is.
        constexpr Word trial_rounds = 512;
        const double copying = time({}, 0, [&] { upload(pinned_input(), 0, most_words); }).time.median;
        const double computing = time({}, 0, [&] { work(0, most_words, trial_rounds); }).time.median;
        const auto rounds = static_cast<Word>(std::clamp(trial_rounds * copying / computing, 1.0, 1e5));
        return {pipeline(ExperimentVariant::OneStream, rounds), pipeline(ExperimentVariant::SeveralStreams, rounds)};
    }

    /// Compares the CPU with the card over a range of sizes. Zero `rounds` selects the light work.
    ExperimentResults sizes(Word rounds) {
        ExperimentResults results;
        std::vector<Word> serial(most_words);
        for (Word count = 64; count <= most_words; count *= 4) {
            // A small loop is too short for the clock, so it is repeated.
            const Word repeats = std::max((1U << 16) / count, 1U);
            results.push_back({ExperimentVariant::SerialCpu, count,
                               measure(
                                   [&] {
                                       return microseconds([&] {
                                                  for (Word turn = 0; turn < repeats; ++turn)
                                                      work_serially(serial.data(), count, rounds);
                                              }) /
                                              repeats;
                                   },
                                   stop_)});
            results.push_back(time(ExperimentVariant::KernelAndCopies, count, [&] {
                upload(input_.data(), 0, count);
                work(0, count, rounds);
                download(output_.data(), 0, count);
            }));
            results.push_back(time(ExperimentVariant::KernelAlone, count, [&] { work(0, count, rounds); }));
            expect_same(serial.data(), output_.data(), count);
        }
        return results;
    }

private:
    template <class Work>
    static double microseconds(Work run) {
        const auto start = std::chrono::steady_clock::now();
        run();
        return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
    }

    /// Times the work that `queue` starts, by the host's clock, until the card has finished it.
    ExperimentResult time(ExperimentVariant variant, std::uint64_t size, const std::function<void()>& queue) {
        const auto sample = [&] {
            const std::lock_guard cores_lock(card_->cores());
            return microseconds([&] {
                queue();
                wait();
            });
        };
        sample();
        return {variant, size, measure(sample, stop_)};
    }

    ExperimentResult pipeline(ExperimentVariant variant, Word rounds) {
        constexpr Word chunks = 4;
        constexpr Word count = most_words / chunks;
        std::vector<Stream> streams(variant == ExperimentVariant::OneStream ? 1 : chunks);
        for (Stream& stream : streams) stream = make_stream(card_);
        TimelineRecorder recorder(card_, std::size_t{3} * chunks);
        const auto run = [&](bool records) {
            for (Word chunk = 0; chunk < chunks; ++chunk) {
                stream_ = streams[chunk % streams.size()].get();
                const auto step = [&](TimelineTrack track, TimelinePhase phase, const std::function<void()>& queue) {
                    records ? recorder.on_card(track, phase, stream_, queue) : queue();
                };
                step(TimelineTrack::Bus, TimelinePhase::Upload, [&] { upload(pinned_input(), chunk * count, count); });
                step(TimelineTrack::Gpu, TimelinePhase::Kernel, [&] { work(chunk * count, count, rounds); });
                step(TimelineTrack::Bus, TimelinePhase::Download,
                     [&] { download(pinned_output(), chunk * count, count); });
            }
            for (const Stream& stream : streams) CUDA_CHECKED(cuStreamSynchronize, stream.get());
            stream_ = card_->work_stream();
        };
        std::fill_n(pinned_output(), most_words, 0);
        ExperimentResult result = time(variant, chunks, [&] { run(false); });
        for (Word last = count - 1; last < most_words; last += count) {
            const Word expected = rules::scramble(input_[last], rounds);
            expect_same(&expected, pinned_output() + last, 1);
        }
        result.timeline = median_timeline(
            [&] {
                const std::lock_guard cores_lock(card_->cores());
                recorder.begin();
                run(true);
                return recorder.end();
            },
            stop_);
        return result;
    }

    static void expect_same(const Word* serial, const Word* parallel, Word count) {
        if (!std::equal(serial, serial + count, parallel))
            throw Error(ErrorKind::Internal, {"an experiment's results differ"});
    }

    [[gnu::noinline]] void work_serially(Word* out, Word count, Word rounds) const {
        if (rounds == 0)
            std::transform(input_.begin(), input_.begin() + count, out,
                           [](Word pixel) { return rules::invert_pixel(pixel); });
        else
            std::transform(input_.begin(), input_.begin() + count, out,
                           [](Word value) { return rules::scramble(value, heavy_rounds); });
    }

    void upload(const Word* host, Word first, Word count) const {
        CUDA_CHECKED(cuMemcpyHtoDAsync, device_pointer(*in_) + sizeof(Word) * first, host + first, sizeof(Word) * count,
                     stream_);
    }
    void download(Word* host, Word first, Word count) const {
        CUDA_CHECKED(cuMemcpyDtoHAsync, host + first, device_pointer(*out_) + sizeof(Word) * first,
                     sizeof(Word) * count, stream_);
    }
    void work(Word first, Word count, Word rounds) const {
        CUdeviceptr in = device_pointer(*in_) + sizeof(Word) * first;
        CUdeviceptr out = device_pointer(*out_) + sizeof(Word) * first;
        launch(*card_, rounds == 0 ? light_ : heavy_, {{divide_rounding_up(count, 256U)}, {256}},
               {&in, &out, &count, &rounds}, stream_);
    }
    void wait() const { CUDA_CHECKED(cuStreamSynchronize, stream_); }
    [[nodiscard]] Word* pinned_input() const { return reinterpret_cast<Word*>(pinned_.get()); }
    [[nodiscard]] Word* pinned_output() const { return pinned_input() + most_words; }

    std::shared_ptr<Card> card_;
    const std::stop_token& stop_;
    CUfunction light_, heavy_;
    std::vector<Word> input_, output_;
    std::shared_ptr<std::byte> pinned_;
    StoragePtr in_, out_;
    CUstream stream_;  ///< Where the next copy or kernel goes.
};

}  // namespace

ExperimentResults run_experiment(const std::shared_ptr<Card>& card, const LoadedModule& module, Experiment experiment,
                                 const std::stop_token& stop) {
    card->bind();
    if (experiment == Experiment::Latency) return measure_latencies(*card, module, stop);
    ExperimentRunner runner(card, module, stop);
    switch (experiment) {
    case Experiment::Rows: return runner.rows();
    case Experiment::Pinning: return runner.pinning();
    case Experiment::Frames: return runner.frames();
    case Experiment::Streams: return runner.streams();
    default: return runner.sizes(experiment == Experiment::HeavyWork ? heavy_rounds : 0);
    }
}

}  // namespace gridlens::device
