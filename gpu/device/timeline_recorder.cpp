#include "gpu/device/timeline_recorder.h"

#include <algorithm>
#include <map>
#include <utility>

#include "gpu/device/timing.h"

namespace gridlens::device {
namespace {

using Clock = std::chrono::steady_clock;

double length_of(const Timeline& timeline) { return std::ranges::max(timeline, {}, &Span::end).end; }

}  // namespace

TimelineRecorder::TimelineRecorder(const std::shared_ptr<Card>& card, std::size_t most_card_spans)
    : card_(card), origin_(make_event(card)), events_(most_card_spans) {
    for (auto& [start, end] : events_) std::tie(start, end) = std::pair(make_event(card), make_event(card));
}

void TimelineRecorder::begin() {
    on_host_.clear();
    on_card_.clear();
    // The event happens between the call's return and the wait's, which lie closest once the driver is warm.
    for (int turn = 0; turn < 3; ++turn) {
        CUDA_CHECKED(cuEventRecord, origin_.get(), card_->work_stream());
        const Clock::time_point asked = Clock::now();
        CUDA_CHECKED(cuEventSynchronize, origin_.get());
        host_origin_ = asked + (Clock::now() - asked) / 2;
    }
}

double TimelineRecorder::now() const {
    return std::chrono::duration<double, std::micro>(Clock::now() - host_origin_).count();
}

void TimelineRecorder::on_host(Phase phase, const std::function<void()>& call) {
    const double start = now();
    call();
    on_host_.push_back({Lane::Cpu, phase, start, now()});
}

void TimelineRecorder::on_card(Lane lane, Phase phase, CUstream stream, const std::function<void()>& queue) {
    const auto& [start, end] = events_.at(on_card_.size());
    CUDA_CHECKED(cuEventRecord, start.get(), stream);
    queue();
    CUDA_CHECKED(cuEventRecord, end.get(), stream);
    on_card_.push_back({lane, phase});
}

Timeline TimelineRecorder::end() const {
    Timeline timeline = on_card_;
    for (std::size_t index = 0; index < timeline.size(); ++index) {
        timeline[index].start = microseconds_between(origin_, events_[index].first);
        timeline[index].end = microseconds_between(origin_, events_[index].second);
    }
    // The bus takes one copy at a time in each direction, and a copy's first event does not wait for its turn.
    std::ranges::sort(timeline, {}, &Span::end);
    std::map<Phase, double> busy_until;
    for (Span& span : timeline)
        if (span.lane == Lane::Bus) span.start = std::max(span.start, std::exchange(busy_until[span.phase], span.end));
    timeline.insert(timeline.end(), on_host_.begin(), on_host_.end());
    std::ranges::stable_sort(timeline, {}, &Span::start);
    const double first = timeline.front().start;
    for (Span& span : timeline) span = {span.lane, span.phase, span.start - first, span.end - first};
    return timeline;
}

Timeline median_timeline(const std::function<Timeline()>& record, const std::stop_token& stop) {
    std::vector<Timeline> runs;
    record();
    measure([&] { return length_of(runs.emplace_back(record())); }, stop);
    std::ranges::sort(runs, {}, length_of);
    return runs[runs.size() / 2];
}

}  // namespace gridlens::device
