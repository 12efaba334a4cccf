// Stream capture: while it lasts, the work that is queued in some streams becomes a graph.
#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "gpu/record/stand_in/graph.h"

namespace gridlens::stand_in {
namespace {

struct Capture {
    protocol::StreamHandle origin{};
    std::unique_ptr<CUgraph_st> graph = std::make_unique<CUgraph_st>();
    bool is_spoilt = false;
};

/// Where a stream or an event stands in a capture: the nodes that later work has to follow.
struct CapturePoint {
    std::shared_ptr<Capture> capture;
    std::set<std::size_t> last_nodes;
};

struct Captures {
    std::mutex mutex;
    std::map<protocol::StreamHandle, CapturePoint> streams;
    std::map<protocol::EventHandle, CapturePoint> events;
};

/// It is never destroyed, because the program's destructors may still queue work.
Captures& captures() {
    static auto* all = new Captures;
    return *all;
}

template <class Points>
void forget(Points& points, const Capture& capture) {
    for (auto each = points.begin(); each != points.end();)
        each = each->second.capture.get() == &capture ? points.erase(each) : std::next(each);
}

/// Whether every node leads to the end of the stream that began the capture.
bool is_joined(const CapturePoint& end) {
    std::set<std::size_t> followed = end.last_nodes;
    for (const auto& node : end.capture->graph->nodes)
        followed.insert(node->dependencies.begin(), node->dependencies.end());
    return followed.size() == end.capture->graph->nodes.size();
}

}  // namespace

bool is_capturing(protocol::StreamHandle stream) {
    const std::lock_guard<std::mutex> lock(captures().mutex);
    return captures().streams.count(stream) != 0;
}

cudaError_t capture_or_queue(protocol::StreamHandle stream, const Work& work) {
    if (!is_capturing(stream)) return work(stream);
    const std::lock_guard<std::mutex> lock(captures().mutex);
    CapturePoint& point = captures().streams.at(stream);
    if (point.capture->is_spoilt) return fail(cudaErrorStreamCaptureInvalidated);
    point.last_nodes = {point.capture->graph->add(work, {point.last_nodes.begin(), point.last_nodes.end()})->index};
    return cudaSuccess;
}

bool capture_event_record(protocol::EventHandle event, protocol::StreamHandle stream) {
    Captures& all = captures();
    const std::lock_guard<std::mutex> lock(all.mutex);
    all.events.erase(event);
    const auto point = all.streams.find(stream);
    if (point != all.streams.end()) all.events[event] = point->second;
    return point != all.streams.end();
}

bool capture_event_wait(protocol::StreamHandle stream, protocol::EventHandle event) {
    Captures& all = captures();
    const std::lock_guard<std::mutex> lock(all.mutex);
    const auto awaited = all.events.find(event);
    if (awaited == all.events.end()) return false;
    CapturePoint& point = all.streams.try_emplace(stream, awaited->second).first->second;
    if (point.capture == awaited->second.capture)
        point.last_nodes.insert(awaited->second.last_nodes.begin(), awaited->second.last_nodes.end());
    else
        point.capture->is_spoilt = true;
    return true;
}

cudaError_t refuse_wait_in_capture(OrderingScope scope) {
    Captures& all = captures();
    const std::lock_guard<std::mutex> lock(all.mutex);
    cudaError_t status = cudaSuccess;
    const auto spoil = [&](const CapturePoint& point, cudaError_t reason) {
        point.capture->is_spoilt = true;
        status = reason;
    };
    for (const auto& [stream, point] : all.streams)
        if (stream == scope.stream || scope.stream == whole_device.stream)
            spoil(point, cudaErrorStreamCaptureUnsupported);
    if (all.events.count(scope.event) != 0) spoil(all.events[scope.event], cudaErrorCapturedEvent);
    return fail(status);
}

extern "C" {

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode /*mode*/) {
    const protocol::StreamHandle handle = handle_of(stream);
    if (handle == protocol::legacy_stream) return fail(cudaErrorStreamCaptureUnsupported);
    if (const cudaError_t status = send_request(protocol::StreamGetFlags{handle}).status; status != cudaSuccess)
        return status;
    const std::lock_guard<std::mutex> lock(captures().mutex);
    const bool is_new =
        captures().streams.try_emplace(handle, CapturePoint{std::make_shared<Capture>(Capture{handle}), {}}).second;
    return is_new ? cudaSuccess : fail(cudaErrorIllegalState);
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
    Captures& all = captures();
    const std::lock_guard<std::mutex> lock(all.mutex);
    const auto found = all.streams.find(handle_of(stream));
    if (found == all.streams.end()) return fail(cudaErrorIllegalState);
    const CapturePoint end = found->second;
    if (end.capture->origin != found->first) return fail(cudaErrorStreamCaptureUnmatched);
    forget(all.streams, *end.capture);
    forget(all.events, *end.capture);
    const cudaError_t status = end.capture->is_spoilt ? cudaErrorStreamCaptureInvalidated
                               : is_joined(end)       ? cudaSuccess
                                                      : cudaErrorStreamCaptureUnjoined;
    if (graph != nullptr) *graph = status == cudaSuccess ? end.capture->graph.release() : nullptr;
    return fail(status);
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
    const std::lock_guard<std::mutex> lock(captures().mutex);
    const auto found = captures().streams.find(handle_of(stream));
    return set_output(status, found == captures().streams.end()  ? cudaStreamCaptureStatusNone
                              : found->second.capture->is_spoilt ? cudaStreamCaptureStatusInvalidated
                                                                 : cudaStreamCaptureStatusActive);
}

// The mode only decides which other calls the real runtime forbids meanwhile.
cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
    thread_local cudaStreamCaptureMode current = cudaStreamCaptureModeGlobal;
    if (mode == nullptr) return fail(cudaErrorInvalidValue);
    std::swap(current, *mode);
    return cudaSuccess;
}

}  // extern "C"
}  // namespace gridlens::stand_in
