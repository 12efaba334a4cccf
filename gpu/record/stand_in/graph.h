#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "gpu/record/stand_in/backlog.h"

// CUDA graphs, which gridlens itself never sees.
//
// A node holds work that can be queued in any stream. Launching a graph queues each node, and expresses the edges by
// streams and events. So every launch and copy is checked like any other, at the line that made its node, and two
// nodes that no path connects can be found to race.
namespace gridlens::stand_in {

using Work = std::function<cudaError_t(protocol::StreamHandle)>;

/// Work that sends `request`, which names a stream. `data` is what the request points to.
template <class Request>
Work as_work(Request request, const protocol::CallStack& call_stack, const std::shared_ptr<void>& data = {}) {
    return [=](protocol::StreamHandle stream) {
        Request own = request;
        own.stream = stream;
        return send_in_order({stream}, own, data, call_stack);
    };
}

// The work of each kind of node. They are defined beside the calls that do the same at once.
Work launch_work(const cudaKernelNodeParams& launch, bool is_cooperative = false,
                 const protocol::CallStack& call_stack = capture_call_stack());
Work copy_work(const cudaMemcpy3DParms& volume);
Work memset_work(const cudaMemsetParams& fill);
Work callback_work(const std::function<void(cudaError_t)>& callback);

// Stream capture, in capture.cpp.

bool is_capturing(protocol::StreamHandle stream);
/// Makes a node of the work if the stream is being captured, and otherwise queues it.
cudaError_t capture_or_queue(protocol::StreamHandle stream, const Work& work);
/// These return false if neither the stream nor the event takes part in a capture.
bool capture_event_record(protocol::EventHandle event, protocol::StreamHandle stream);
bool capture_event_wait(protocol::StreamHandle stream, protocol::EventHandle event);
/// Waiting for captured work is an error that spoils the capture, since that work is not running.
cudaError_t refuse_wait_in_capture(OrderingScope scope);

}  // namespace gridlens::stand_in

// The runtime's handles point to these.

struct CUgraphNode_st {
    std::size_t index = 0;            ///< Its place in its graph.
    gridlens::stand_in::Work work{};  ///< Empty for a node that only joins others.
    std::vector<std::size_t> dependencies{};
};

struct CUgraph_st {
    std::vector<std::unique_ptr<CUgraphNode_st>> nodes;

    CUgraphNode_st* add(gridlens::stand_in::Work work, std::vector<std::size_t> dependencies) {
        return nodes
            .emplace_back(std::make_unique<CUgraphNode_st>(
                CUgraphNode_st{nodes.size(), std::move(work), std::move(dependencies)}))
            .get();
    }
};
