#include <algorithm>
#include <map>
#include <optional>

#include "gpu/record/stand_in/graph.h"

/// A copy of a graph that is ready to launch.
struct CUgraphExec_st {
    std::vector<CUgraphNode_st> nodes;
    std::vector<std::size_t> order;  ///< Of the nodes, each after those that it depends on.
};

namespace gridlens::stand_in {
namespace {

using protocol::EventHandle;
using protocol::StreamHandle;

/// Nothing if the graph has a cycle.
std::optional<CUgraphExec_st> instantiate(const CUgraph_st& graph) {
    CUgraphExec_st ready;
    for (const auto& node : graph.nodes) ready.nodes.push_back(*node);
    std::vector<bool> is_placed(ready.nodes.size());
    while (ready.order.size() < ready.nodes.size()) {
        const std::size_t before = ready.order.size();
        for (const CUgraphNode_st& node : ready.nodes) {
            if (is_placed[node.index] || !std::all_of(node.dependencies.begin(), node.dependencies.end(),
                                                      [&](std::size_t each) { return is_placed[each]; }))
                continue;
            is_placed[node.index] = true;
            ready.order.push_back(node.index);
        }
        if (ready.order.size() == before) return std::nullopt;
    }
    return ready;
}

/// Queues a graph's nodes. A chain of nodes stays in one stream, and each further branch gets a stream of its own.
class GraphLaunch {
public:
    explicit GraphLaunch(StreamHandle stream)
        : stream_(stream), start_(mark(stream)), last_nodes_{{stream, std::nullopt}} {}

    void queue(const CUgraphNode_st& node) {
        const StreamHandle stream = stream_for(node);
        for (const std::size_t earlier : node.dependencies) wait(stream, ends_.at(earlier));
        // A graph's launch returns before its nodes run, so their errors come later.
        if (node.work) fail_later(node.work(stream));
        ends_[node.index] = mark(stream);
        last_nodes_[stream] = node.index;
    }

    void join_branches() {
        for (const auto& [stream, node] : last_nodes_) {
            if (stream == stream_) continue;
            wait(stream_, ends_.at(node.value()));
            // Reusing it keeps the vector clocks short. It now lies behind `stream_`, like all later work there.
            spare_streams()[stream_].push_back(stream);
        }
        ends_[ends_.size()] = start_;
        for (const auto& [node, event] : ends_) send_in_order({{}, event}, protocol::EventDestroy{event});
    }

private:
    static std::map<StreamHandle, std::vector<StreamHandle>>& spare_streams() {
        thread_local auto* by_launching_stream = new std::map<StreamHandle, std::vector<StreamHandle>>;
        return *by_launching_stream;
    }

    static EventHandle mark(StreamHandle stream) {
        const EventHandle event = send_request(protocol::EventCreate{cudaEventDisableTiming}).reply.event;
        send_in_order({stream, event}, protocol::EventRecord{event, stream});
        return event;
    }

    static void wait(StreamHandle stream, EventHandle event) {
        send_in_order({stream, event}, protocol::StreamWaitEvent{stream, event});
    }

    StreamHandle stream_for(const CUgraphNode_st& node) {
        for (const auto& [stream, last] : last_nodes_)
            if (!last || std::count(node.dependencies.begin(), node.dependencies.end(), *last) != 0) return stream;
        StreamHandle branch{};
        // `cudaDeviceReset` destroys all streams.
        for (std::vector<StreamHandle>& spare = spare_streams()[stream_]; branch == StreamHandle{} && !spare.empty();
             spare.pop_back())
            if (is_stream(spare.back())) branch = spare.back();
        if (branch == StreamHandle{}) branch = send_request(protocol::StreamCreate{cudaStreamNonBlocking}).reply.stream;
        wait(branch, start_);
        return branch;
    }

    static bool is_stream(StreamHandle stream) {
        const cudaError_t earlier = cudaGetLastError();
        const bool exists = send_request(protocol::StreamGetFlags{stream}).status == cudaSuccess;
        cudaGetLastError();
        fail(earlier);
        return exists;
    }

    StreamHandle stream_;
    EventHandle start_;
    std::map<StreamHandle, std::optional<std::size_t>> last_nodes_;
    std::map<std::size_t, EventHandle> ends_;  ///< By node.
};

Work graph_work(const CUgraphExec_st& graph) {
    return [graph](StreamHandle stream) {
        if (const cudaError_t status = send_request(protocol::StreamGetFlags{stream}).status; status != cudaSuccess)
            return status;
        GraphLaunch launch(stream);
        for (const std::size_t index : graph.order) launch.queue(graph.nodes[index]);
        launch.join_branches();
        return succeed_unless_faulted();
    };
}

bool is_in(const CUgraph_st* graph, const CUgraphNode_st* node) {
    return graph != nullptr && node != nullptr && node->index < graph->nodes.size() &&
           graph->nodes[node->index].get() == node;
}

cudaError_t add_node(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* earlier, std::size_t count,
                     Work work) {
    if (node == nullptr || graph == nullptr || (earlier == nullptr && count != 0)) return fail(cudaErrorInvalidValue);
    std::vector<std::size_t> dependencies;
    for (std::size_t index = 0; index < count; ++index) {
        if (!is_in(graph, earlier[index])) return fail(cudaErrorInvalidValue);
        dependencies.push_back(earlier[index]->index);
    }
    return set_output(node, graph->add(std::move(work), std::move(dependencies)));
}

cudaError_t add_edges(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to, std::size_t count) {
    for (std::size_t edge = 0; edge < count; ++edge) {
        if (!is_in(graph, from[edge]) || !is_in(graph, to[edge])) return fail(cudaErrorInvalidValue);
        to[edge]->dependencies.push_back(from[edge]->index);
    }
    return cudaSuccess;
}

cudaError_t set_work(cudaGraphNode_t node, Work work) {
    return node == nullptr ? fail(cudaErrorInvalidValue) : set_output(&node->work, std::move(work));
}

cudaError_t set_work(cudaGraphExec_t graph, const CUgraphNode_st* node, Work work) {
    if (graph == nullptr || node == nullptr || node->index >= graph->nodes.size()) return fail(cudaErrorInvalidValue);
    return set_work(&graph->nodes[node->index], std::move(work));
}

Work host_work(const cudaHostNodeParams& call) {
    return callback_work([call](cudaError_t status) {
        if (status == cudaSuccess) call.fn(call.userData);
    });
}

Work linear_copy_work(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
    cudaMemcpy3DParms volume{};
    volume.dstPtr = {to, bytes, bytes, 1};
    volume.srcPtr = {const_cast<void*>(from), bytes, bytes, 1};
    volume.extent = {bytes, 1, 1};
    volume.kind = kind;
    return copy_work(volume);
}

}  // namespace

extern "C" {

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned /*flags*/) { return set_output(graph, new CUgraph_st); }

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    if (graph == nullptr) return fail(cudaErrorInvalidValue);
    delete graph;
    return cudaSuccess;
}

cudaError_t cudaGraphClone(cudaGraph_t* clone, cudaGraph_t graph) {
    if (clone == nullptr || graph == nullptr) return fail(cudaErrorInvalidValue);
    *clone = new CUgraph_st;
    for (const auto& node : graph->nodes) (*clone)->add(node->work, node->dependencies);
    return cudaSuccess;
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
    if (graph == nullptr || count == nullptr) return fail(cudaErrorInvalidValue);
    for (std::size_t index = 0; nodes != nullptr && index < *count; ++index)
        nodes[index] = index < graph->nodes.size() ? graph->nodes[index].get() : nullptr;
    return set_output(count, nodes != nullptr ? std::min(*count, graph->nodes.size()) : graph->nodes.size());
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* earlier,
                                  size_t count) {
    return add_node(node, graph, earlier, count, {});
}
cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* earlier,
                                   size_t count, const cudaKernelNodeParams* launch) {
    return add_node(node, graph, earlier, count, launch_work(*launch));
}
cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* earlier,
                                   size_t count, const cudaMemcpy3DParms* volume) {
    return add_node(node, graph, earlier, count, copy_work(*volume));
}
cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* earlier,
                                     size_t count, void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
    return add_node(node, graph, earlier, count, linear_copy_work(to, from, bytes, kind));
}
cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* earlier,
                                   size_t count, const cudaMemsetParams* fill) {
    if (fill->elementSize != 1 && fill->elementSize != 2 && fill->elementSize != 4) return fail(cudaErrorInvalidValue);
    return add_node(node, graph, earlier, count, memset_work(*fill));
}
cudaError_t cudaGraphAddHostNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* earlier, size_t count,
                                 const cudaHostNodeParams* call) {
    return add_node(node, graph, earlier, count, host_work(*call));
}
cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* earlier,
                                       size_t count, cudaGraph_t child) {
    const std::optional<CUgraphExec_st> ready = child != nullptr ? instantiate(*child) : std::nullopt;
    return ready ? add_node(node, graph, earlier, count, graph_work(*ready)) : fail(cudaErrorInvalidValue);
}

#if CUDART_VERSION >= 13000
cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                     const cudaGraphEdgeData* kinds, size_t count) {
    if (kinds != nullptr) gridlens_unsupported("cudaGraphEdgeData");
    return add_edges(graph, from, to, count);
}
#else
cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                     size_t count) {
    return add_edges(graph, from, to, count);
}
#endif

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams* launch) {
    return set_work(node, launch_work(*launch));
}
cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t graph, cudaGraphNode_t node,
                                             const cudaKernelNodeParams* launch) {
    return set_work(graph, node, launch_work(*launch));
}
cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t graph, cudaGraphNode_t node, void* to, const void* from,
                                               size_t bytes, cudaMemcpyKind kind) {
    return set_work(graph, node, linear_copy_work(to, from, bytes, kind));
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* result, cudaGraph_t graph, unsigned long long /*flags*/) {
    std::optional<CUgraphExec_st> ready = graph != nullptr ? instantiate(*graph) : std::nullopt;
    return ready ? set_output(result, new CUgraphExec_st(std::move(*ready))) : fail(cudaErrorInvalidValue);
}
cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* result, cudaGraph_t graph, unsigned long long flags) {
    return cudaGraphInstantiate(result, graph, flags);
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t current, cudaGraph_t graph, cudaGraphExecUpdateResultInfo* outcome) {
    std::optional<CUgraphExec_st> ready = graph != nullptr ? instantiate(*graph) : std::nullopt;
    if (current == nullptr || !ready) return fail(cudaErrorInvalidValue);
    const bool has_same_edges = std::equal(
        current->nodes.begin(), current->nodes.end(), ready->nodes.begin(), ready->nodes.end(),
        [](const CUgraphNode_st& one, const CUgraphNode_st& other) { return one.dependencies == other.dependencies; });
    if (outcome != nullptr)
        *outcome = {has_same_edges ? cudaGraphExecUpdateSuccess : cudaGraphExecUpdateErrorTopologyChanged, nullptr,
                    nullptr};
    return has_same_edges ? set_output(current, std::move(*ready)) : fail(cudaErrorGraphExecUpdateFailure);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t graph) {
    if (graph == nullptr) return fail(cudaErrorInvalidValue);
    delete graph;
    return cudaSuccess;
}

cudaError_t cudaGraphUpload(cudaGraphExec_t /*graph*/, cudaStream_t /*stream*/) { return succeed_unless_faulted(); }
cudaError_t cudaGraphLaunch(cudaGraphExec_t graph, cudaStream_t stream) {
    return graph != nullptr ? capture_or_queue(handle_of(stream), graph_work(*graph)) : fail(cudaErrorInvalidValue);
}

}  // extern "C"
}  // namespace gridlens::stand_in
