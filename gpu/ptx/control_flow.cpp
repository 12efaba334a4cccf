#include "gpu/ptx/control_flow.h"

#include <algorithm>
#include <numeric>

namespace gridlens::ptx {
namespace {

const Operand* branch_target(const Instruction& instruction) { return instruction.find(Operand::Label); }

bool ends_block(const Instruction& instruction) {
    const ControlFlow flow = instruction.info().flow;
    return flow != ControlFlow::Next && flow != ControlFlow::Call;
}

/// Puts `head` first, then the strongly connected components of the other members in topological order (Kosaraju's
/// algorithm). A component with several blocks is a loop, and is ordered likewise.
void order_region(const Graph& graph, std::size_t head, const Nodes& members, std::vector<BasicBlock>& order) {
    std::vector<bool> open(graph.blocks.size());
    for (const std::size_t node : members) open[node] = true;
    Nodes reached = depth_first_search(graph.successors, head, open);
    reached.pop_back();
    order.push_back(graph.blocks[head]);

    std::ranges::reverse(reached);
    open.assign(open.size(), false);
    for (const std::size_t node : reached) open[node] = true;
    for (const std::size_t node : reached) {
        if (!open[node]) continue;
        const Nodes component = depth_first_search(graph.predecessors, node, open);
        if (component.size() == 1)
            order.push_back(graph.blocks[node]);
        else
            order_region(graph, node, component, order);
    }
}

}  // namespace

Graph build_graph(const Function& function) {
    const std::size_t size = function.body.size();
    std::vector<bool> starts_block(size + 1);
    starts_block[size] = true;
    for (std::size_t at = 0; at < size; ++at) {
        if (const Operand* target = branch_target(function.body[at])) starts_block[target->value] = true;
        if (ends_block(function.body[at])) starts_block[at + 1] = true;
    }
    Graph graph;
    Nodes block_of(size);
    for (std::size_t at = 0, begin = 0; at < size; ++at) {
        block_of[at] = graph.blocks.size();
        if (!starts_block[at + 1]) continue;
        graph.blocks.push_back({begin, at + 1, !ends_block(function.body[at]) || function.body[at].guard.has_value()});
        begin = at + 1;
    }
    graph.successors.resize(graph.blocks.size());
    graph.predecessors.resize(graph.blocks.size());
    for (std::size_t from = 0; from < graph.blocks.size(); ++from) {
        const BasicBlock& block = graph.blocks[from];
        Nodes& successors = graph.successors[from];
        // The fall-through successor is added last. The search then tends to place it right after this block, where it
        // needs no jump.
        if (const Operand* target = branch_target(function.body[block.end - 1]))
            successors.push_back(block_of[target->value]);
        if (block.falls_through) successors.push_back(from + 1);
        for (const std::size_t to : successors) graph.predecessors[to].push_back(from);
    }
    return graph;
}

Nodes depth_first_search(const std::vector<Nodes>& edges, std::size_t start, std::vector<bool>& open) {
    Nodes finished;
    std::vector<std::pair<std::size_t, std::size_t>> stack{{start, 0}};
    open[start] = false;
    while (!stack.empty()) {
        auto& [node, next_edge] = stack.back();
        if (next_edge == edges[node].size()) {
            finished.push_back(node);
            stack.pop_back();
        } else if (const std::size_t to = edges[node][next_edge++]; open[to]) {
            open[to] = false;
            stack.emplace_back(to, 0);
        }
    }
    return finished;
}

bool is_backward_branch(const Function& function, std::size_t instruction) {
    const Operand* target = branch_target(function.body[instruction]);
    return target != nullptr && static_cast<std::size_t>(target->value) <= instruction;
}

std::vector<BasicBlock> blocks_in_reconvergence_order(const Function& function) {
    // Start from an extra, empty block, because the entry block may itself be the head of a loop.
    Graph graph = build_graph(function);
    const std::size_t start = graph.blocks.size();
    graph.blocks.emplace_back();
    graph.successors.push_back({0});
    Nodes all(graph.blocks.size());
    std::iota(all.begin(), all.end(), 0);
    std::vector<BasicBlock> order;
    order_region(graph, start, all, order);
    order.erase(order.begin());
    return order;
}

}  // namespace gridlens::ptx
