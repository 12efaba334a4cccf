#pragma once

#include <vector>

#include "gpu/ptx/module.h"

namespace gridlens::ptx {

// The control flow graph of a function, and an order of its basic blocks in which warps reconverge.
//
// When the lanes of a warp take different branches, a card runs one side after the other, and joins the lanes again
// where the sides meet. The CPU engine must join them at the same places, or it would count other memory requests than
// the card makes. It uses a simple rule: the lanes that are earliest in the code run first, and lanes that reach the
// same instruction merge. That works only if a join comes after all of its branches, and a loop's exits after its whole
// body, which the compiler's layout does not guarantee. So the blocks are sorted topologically, with each loop kept
// together as one unit, and the inside of each loop is sorted in the same way.

struct BasicBlock {
    std::size_t begin = 0, end = 0;  ///< These index `Function::body`.
    bool falls_through = false;
};

/// A list of basic blocks, as indices into `Graph::blocks`.
using Nodes = std::vector<std::size_t>;

struct Graph {
    std::vector<BasicBlock> blocks;
    std::vector<Nodes> successors, predecessors;
};

Graph build_graph(const Function& function);

/// A depth-first search from `start` that enters only nodes marked in `open`. Returns the visited nodes in post-order,
/// and clears their marks.
Nodes depth_first_search(const std::vector<Nodes>& edges, std::size_t start, std::vector<bool>& open);

/// Whether the instruction jumps to itself or to an earlier one. Every loop has such a branch, so limiting how often a
/// thread takes them makes every loop end.
bool is_backward_branch(const Function& function, std::size_t instruction);

/// Returns the reachable blocks in the order described above, starting with the entry block.
std::vector<BasicBlock> blocks_in_reconvergence_order(const Function& function);

}  // namespace gridlens::ptx
