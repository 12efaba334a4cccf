#include "gpu/device/timeline_recorder.h"

#include <algorithm>
#include <map>
#include <utility>

#include "gpu/device/timing.h"

namespace gridlens::device {
namespace {

using Clock = std::chrono::steady_clock;

double length_of(const Timeline& timeline) { return std::ranges::max(timeline, {}, &TimelineSpan::end).end; }

}  // namespace

TimelineRecorder::TimelineRecorder(const std::shared_ptr<Card>& card, std::size_t most_card_spans)
    : card_(card), origin_(make_event(card)), events_(most_card_spans) {
    for (auto& [start, end] : events_) std::tie(start, end) = std::pair(make_event(card), make_event(card));
}

void TimelineRecorder::begin() {
    on_host_.clear();
    on_card_.clear();
    // To align the two clocks, take the event to happen midway between recording it and the end of the wait for it.
    // That interval is shortest once the driver is warm, so the last of three tries counts.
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

void TimelineRecorder::on_host(TimelinePhase phase, const std::function<void()>& call) {
    const double start = now();
    call();
    on_host_.push_back({TimelineTrack::Cpu, phase, start, now()});
}

void TimelineRecorder::on_card(TimelineTrack track, TimelinePhase phase, CUstream stream,
                               const std::function<void()>& queue) {
    const auto& [start, end] = events_.at(on_card_.size());
    CUDA_CHECKED(cuEventRecord, start.get(), stream);
    queue();
    CUDA_CHECKED(cuEventRecord, end.get(), stream);
    on_card_.push_back({track, phase});
}

Timeline TimelineRecorder::end() const {
    Timeline timeline = on_card_;
    for (std::size_t index = 0; index < timeline.size(); ++index) {
        timeline[index].start = microseconds_between(origin_, events_[index].first);
        timeline[index].end = microseconds_between(origin_, events_[index].second);
    }
    // The bus carries one copy at a time in each direction, but a copy's start event fires while the copy is still
    // queued. So a copy is taken to start no earlier than the previous one ends.
    std::ranges::sort(timeline, {}, &TimelineSpan::end);
    std::map<TimelinePhase, double> busy_until;
    for (TimelineSpan& span : timeline)
        if (span.lane == TimelineTrack::Bus)
            span.start = std::max(span.start, std::exchange(busy_until[span.phase], span.end));
    timeline.insert(timeline.end(), on_host_.begin(), on_host_.end());
    std::ranges::stable_sort(timeline, {}, &TimelineSpan::start);
    const double first = timeline.front().start;
    for (TimelineSpan& span : timeline) span = {span.lane, span.phase, span.start - first, span.end - first};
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
