#pragma once

#include <vector>

#include "gpu/ptx/module.h"

namespace gridlens::ptx {

struct BasicBlock {
    std::size_t begin = 0, end = 0;  ///< Index Function::body.
    bool falls_through = false;
};

/// Blocks are known by their place in `blocks`.
using Nodes = std::vector<std::size_t>;

struct Graph {
    std::vector<BasicBlock> blocks;
    std::vector<Nodes> successors, predecessors;
};

Graph build_graph(const Function& function);

/// The nodes that `start` reaches through `open` ones, in post-order. They are no longer open afterwards.
Nodes search(const std::vector<Nodes>& edges, std::size_t start, std::vector<bool>& open);

/// Every loop holds such a branch, so counting them bounds a thread's run.
bool is_backward_branch(const Function& function, std::size_t instruction);

/// The reachable blocks, the entry first. A join comes after all of its branches and a loop's exits after its whole
/// body, so a warp that always runs its earliest lanes first comes together again where the card's would.
std::vector<BasicBlock> blocks_in_reconvergence_order(const Function& function);

}  // namespace gridlens::ptx
