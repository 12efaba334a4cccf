#include "gpu/ptx/loops.h"

#include <algorithm>
#include <utility>

#include "gpu/ptx/control_flow.h"

namespace gridlens::ptx {
namespace {

/// Works out one loop. The deciding registers are a backward slice: it starts with the conditions of the exits, and
/// takes in whatever the loop computes those from. Where in doubt it takes in more, which can only cost a proof.
class LoopReader {
public:
    LoopReader(const Function& function, const Graph& graph, std::size_t head)
        : function_(function), graph_(graph), head_(head), is_inside_(graph.blocks.size()) {
        // A block that cannot be reached without the head, and leads back to it, closes the loop.
        std::vector<bool> behind_head(graph.blocks.size(), true);
        behind_head[head] = false;
        if (head != 0) search(graph.successors, 0, behind_head);
        for (const std::size_t before : graph.predecessors[head])
            if (behind_head[before] || before == head) latches_.push_back(before);
        members_ = search(graph.predecessors, head, behind_head);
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
            if (function_.body[last].is({"ret", "exit", "trap"})) include(last, member);
            for (const std::size_t next : graph_.successors[member]) {
                if (is_inside_[next]) continue;
                loop_.exits.insert(graph_.blocks[next].begin);
                include(last, member);
            }
        }
        while (!unfollowed_.empty()) {
            const auto [first, end] = definitions_.equal_range(unfollowed_.back());
            unfollowed_.pop_back();
            for (auto each = first; each != end; ++each) include(each->second.first, each->second.second);
        }
        return std::move(loop_);
    }

private:
    [[nodiscard]] bool runs_once_in_each_turn(std::size_t block) const {
        if (block == head_) return true;
        std::vector<bool> open = is_inside_;
        open[block] = false;
        const Nodes without_it = search(graph_.successors, head_, open);
        if (std::ranges::find_first_of(without_it, latches_) != without_it.end()) return false;
        open = is_inside_;
        open[head_] = false;
        const Nodes after_it = search(graph_.successors, block, open);
        return std::ranges::find_first_of(after_it, graph_.predecessors[block]) == after_it.end();
    }

    void include_inputs(const Instruction& instruction) {
        for (const std::size_t read : instruction.registers_read())
            if (loop_.deciding_registers.insert(read).second) unfollowed_.push_back(read);
    }

    void include(std::size_t at, std::size_t block) {
        const Instruction& instruction = function_.body[at];
        include_inputs(instruction);
        if (!has_branches_ && seen_blocks_.insert(block).second && !runs_once_in_each_turn(block)) include_branches();
        loop_.polls_memory |= is_polling_read(instruction);
        loop_.has_hidden_state |= instruction.is({"shfl", "vote", "match", "redux", "bar", "barrier", "activemask"});
        if (instruction.is({"ld", "ldu", "atom"}) && !std::exchange(has_memory_, true)) include_memory();
    }

    void include_branches() {
        has_branches_ = true;
        for (const std::size_t at : loop_.body)
            if (function_.body[at].opcode == "bra") include_inputs(function_.body[at]);
    }

    /// A load can bring back anything that the loop stores, or that a call or the threads at a barrier do.
    void include_memory() {
        include_branches();
        for (const std::size_t at : loop_.body) {
            const Instruction& instruction = function_.body[at];
            if (instruction.is({"st", "atom", "red"})) include_inputs(instruction);
            if (instruction.opcode == "atom")
                for (const std::size_t result : instruction.registers_written())
                    loop_.deciding_registers.insert(result);
            loop_.polls_memory |= instruction.opcode == "atom";
            loop_.has_hidden_state |= instruction.is({"call", "bar", "barrier", "red"});
        }
    }

    const Function& function_;
    const Graph& graph_;
    std::size_t head_;
    Nodes members_, latches_;
    std::vector<bool> is_inside_;
    /// From a register to the instructions that write it, each with its block.
    std::multimap<std::size_t, std::pair<std::size_t, std::size_t>> definitions_;
    std::vector<std::size_t> unfollowed_;
    std::set<std::size_t> seen_blocks_;
    bool has_branches_ = false, has_memory_ = false;
    Loop loop_;
};

}  // namespace

std::vector<Loop> find_loops(const Function& function) {
    const Graph graph = build_graph(function);
    std::vector<bool> unreached(graph.blocks.size(), true);
    const Nodes post_order = search(graph.successors, 0, unreached);
    std::vector<bool> is_finished(graph.blocks.size());
    std::vector<Loop> loops;
    // The search finishes a loop's head after the blocks that lead back to it.
    for (const std::size_t block : post_order) {
        is_finished[block] = true;
        if (std::ranges::none_of(graph.predecessors[block], [&](std::size_t before) { return is_finished[before]; }))
            continue;
        if (LoopReader reader(function, graph, block); reader.is_loop()) loops.push_back(reader.read());
    }
    return loops;
}

bool is_polling_read(const Instruction& instruction) {
    return instruction.opcode == "atom" ||
           (instruction.opcode == "ld" && (instruction.has("volatile") || instruction.has("relaxed") ||
                                           instruction.has("acquire") || instruction.has("cv")));
}

}  // namespace gridlens::ptx
