#include "gpu/ptx/loops.h"

#include <algorithm>
#include <utility>

#include "gpu/ptx/control_flow.h"

namespace gridlens::ptx {
namespace {

bool is_barrier(const Instruction& instruction) {
    return instruction.info().sync == Sync::WarpBarrier || instruction.info().sync == Sync::BlockBarrier;
}

/// Analyses one loop. The deciding registers are a backward slice: it starts with the conditions of the exits, and adds
/// whatever the loop computes them from. When in doubt it adds more. An endless loop may then go unproven, but a finite
/// one is not called endless.
class LoopAnalyser {
public:
    LoopAnalyser(const Function& function, const Graph& graph, std::size_t head)
        : function_(function), graph_(graph), head_(head), is_inside_(graph.blocks.size()) {
        // A latch is a block that leads back to the head, and that cannot be reached without passing the head.
        std::vector<bool> dominated(graph.blocks.size(), true);
        dominated[head] = false;
        if (head != 0) depth_first_search(graph.successors, 0, dominated);
        for (const std::size_t before : graph.predecessors[head])
            if (dominated[before] || before == head) latches_.push_back(before);
        members_ = depth_first_search(graph.predecessors, head, dominated);
        for (const std::size_t member : members_) is_inside_[member] = true;
    }

    [[nodiscard]] bool is_loop() const { return !latches_.empty(); }

    Loop read() {
        loop_.head = graph_.blocks[head_].begin;
        for (const std::size_t member : members_) {
            const BasicBlock& block = graph_.blocks[member];
            for (std::size_t at = block.begin; at < block.end; ++at) {
                loop_.body.insert(at);
                for (const std::size_t written : function_.body[at].registers_written())
                    definitions_.emplace(written, std::pair(at, member));
            }
        }
        for (const std::size_t member : members_) {
            const std::size_t last = graph_.blocks[member].end - 1;
            if (const ControlFlow flow = function_.body[last].info().flow;
                flow == ControlFlow::Return || flow == ControlFlow::Exit)
                include(last, member);
            for (const std::size_t next : graph_.successors[member]) {
                if (is_inside_[next]) continue;
                loop_.exits.insert(graph_.blocks[next].begin);
                include(last, member);
            }
        }
        while (!worklist_.empty()) {
            const auto [first, end] = definitions_.equal_range(worklist_.back());
            worklist_.pop_back();
            for (auto each = first; each != end; ++each) include(each->second.first, each->second.second);
        }
        return std::move(loop_);
    }

private:
    [[nodiscard]] bool runs_once_per_iteration(std::size_t block) const {
        if (block == head_) return true;
        std::vector<bool> open = is_inside_;
        open[block] = false;
        const Nodes without_it = depth_first_search(graph_.successors, head_, open);
        if (std::ranges::find_first_of(without_it, latches_) != without_it.end()) return false;
        open = is_inside_;
        open[head_] = false;
        const Nodes after_it = depth_first_search(graph_.successors, block, open);
        return std::ranges::find_first_of(after_it, graph_.predecessors[block]) == after_it.end();
    }

    void include_inputs(const Instruction& instruction) {
        for (const std::size_t read : instruction.registers_read())
            if (loop_.deciding_registers.insert(read).second) worklist_.push_back(read);
    }

    void include(std::size_t at, std::size_t block) {
        const Instruction& instruction = function_.body[at];
        include_inputs(instruction);
        if (!has_branches_ && seen_blocks_.insert(block).second && !runs_once_per_iteration(block)) include_branches();
        loop_.polls_memory |= is_polling_read(instruction);
        loop_.has_hidden_state |= instruction.info().sync == Sync::Lanes || is_barrier(instruction);
        if (instruction.info().loads() && !std::exchange(has_memory_, true)) include_memory();
    }

    void include_branches() {
        has_branches_ = true;
        for (const std::size_t at : loop_.body)
            if (function_.body[at].opcode == Opcode::Bra) include_inputs(function_.body[at]);
    }

    /// A load can return anything that the loop stores, or that is stored by a called function or by other threads
    /// before a barrier.
    void include_memory() {
        include_branches();
        for (const std::size_t at : loop_.body) {
            const Instruction& instruction = function_.body[at];
            if (instruction.info().stores()) include_inputs(instruction);
            if (instruction.opcode == Opcode::Atom)
                for (const std::size_t result : instruction.registers_written())
                    loop_.deciding_registers.insert(result);
            loop_.polls_memory |= instruction.opcode == Opcode::Atom;
            loop_.has_hidden_state |= instruction.is({Opcode::Call, Opcode::Red}) || is_barrier(instruction);
        }
    }

    const Function& function_;
    const Graph& graph_;
    std::size_t head_;
    Nodes members_, latches_;
    std::vector<bool> is_inside_;
    /// From a register to the instructions that write it, each with its block.
    std::multimap<std::size_t, std::pair<std::size_t, std::size_t>> definitions_;
    std::vector<std::size_t> worklist_;
    std::set<std::size_t> seen_blocks_;
    bool has_branches_ = false, has_memory_ = false;
    Loop loop_;
};

}  // namespace

std::vector<Loop> find_loops(const Function& function) {
    const Graph graph = build_graph(function);
    std::vector<bool> unreached(graph.blocks.size(), true);
    const Nodes post_order = depth_first_search(graph.successors, 0, unreached);
    std::vector<bool> is_finished(graph.blocks.size());
    std::vector<Loop> loops;
    // In post-order, a loop's head comes after the blocks that lead back to it.
    for (const std::size_t block : post_order) {
        is_finished[block] = true;
        if (std::ranges::none_of(graph.predecessors[block], [&](std::size_t before) { return is_finished[before]; }))
            continue;
        if (LoopAnalyser reader(function, graph, block); reader.is_loop()) loops.push_back(reader.read());
    }
    return loops;
}

bool is_polling_read(const Instruction& instruction) {
    return instruction.opcode == Opcode::Atom ||
           (instruction.opcode == Opcode::Ld && (instruction.has("volatile") || instruction.has("relaxed") ||
                                                 instruction.has("acquire") || instruction.has("cv")));
}

}  // namespace gridlens::ptx
