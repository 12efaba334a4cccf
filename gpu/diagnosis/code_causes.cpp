#include <algorithm>
#include <numeric>
#include <utility>

#include "gpu/diagnosis/investigation.h"
#include "gpu/diagnosis/source_clues.h"
#include "gpu/lower/compiled_kernel.h"
#include "gpu/replay/arithmetic.h"
#include "gpu/replay/index_strides.h"

namespace gridlens {
namespace {

/// How far from a thread's own element an index may be, and still count as an access to a neighbour.
constexpr std::int64_t neighbour_distance = 64;

/// Looks for the cause of one finding in the kernel's code. The constructor gathers the evidence by replays, and `run`
/// tries the rules in order.
class CodeCauseFinder {
public:
    CodeCauseFinder(const Investigation& investigation, const Finding& finding)
        : investigation_(investigation),
          finding_(finding),
          scenario_(investigation.outcome.scenario),
          launch_(scenario_.launch),
          trace_(*investigation.outcome.trace),
          size_(scenario_.covered_size()),
          fault_(std::get_if<Fault>(&finding.detail)),
          race_(std::get_if<Race>(&finding.detail)) {
        if (const auto thread = finding.example().thread) involved_threads_.push_back(*thread);
        if (finding.kind() == FindingKind::UnusedInput) involved_threads_.push_back(0);
        if (race_ != nullptr && race_->second) involved_threads_.push_back(race_->second->thread);
        histories_ = replay::replay_threads(investigation.outcome, involved_threads_,
                                            std::pair(finding.buffer(), finding.example().index.value_or(0)),
                                            investigation.options.trace, investigation.stop);
        const auto found = std::ranges::find(trace_.buffers, finding.buffer(),
                                             [](const BufferTrace& each) { return each.buffer.name; });
        if (found == trace_.buffers.end()) return;
        buffer_ = &*found;
        const bool reads =
            (fault_ != nullptr && fault_->kind == rules::BadRead) || finding.kind() == FindingKind::UnusedInput;
        steps_ = replay::measure_index_strides(investigation.outcome, found - trace_.buffers.begin(),
                                               reads ? Direction::Reads : Direction::Writes, finding.where().line,
                                               involved_threads_.empty() ? 0 : involved_threads_[0],
                                               investigation.options.trace, investigation.stop);
    }

    [[nodiscard]] std::optional<Cause> run() const {
        if (finding_.is_from_log) return cause_of_unread_input();
        if (finding_.kind() != FindingKind::OutOfBounds && finding_.kind() != FindingKind::Gap && race_ == nullptr)
            return std::nullopt;
        for (const auto find :
             {&CodeCauseFinder::underflow, &CodeCauseFinder::inclusive_guard, &CodeCauseFinder::wrong_joint,
              &CodeCauseFinder::row_step_unit, &CodeCauseFinder::unatomic_update, &CodeCauseFinder::ignored_axis,
              &CodeCauseFinder::block_stride, &CodeCauseFinder::loop_stride, &CodeCauseFinder::row_length,
              &CodeCauseFinder::swapped_guards, &CodeCauseFinder::missing_guard, &CodeCauseFinder::neighbour,
              &CodeCauseFinder::unordered_read}) {
            std::optional<Cause> cause = (this->*find)();
            if (!cause) continue;
            if (cause->name.empty()) cause->name = finding_.buffer();
            if (cause->line == 0) cause->line = line_to_change(*cause);
            return cause;
        }
        return std::nullopt;
    }

private:
    /// A mistake in an index is made where that index is worked out.
    [[nodiscard]] int line_to_change(const Cause& cause) const {
        const SourceLine where = finding_.where();
        const std::string& text = scenario_.source.text;
        if (where.file != scenario_.source.name) return where.line;
        const int index_line = line_with_index_of(text, finding_.buffer(), where.line);
        const int with_thread = line_with(text, std::string("threadIdx.") + "xyz"[cause.axis], where.line);
        const int with_block = line_with(text, std::string("blockIdx.") + "xyz"[cause.axis], where.line);
        const int global_index_line = with_block != 0 ? with_block : with_thread != 0 ? with_thread : index_line;
        switch (cause.kind) {
        // If the global index has both of its parts, it is the element's index that leaves it out.
        case CauseKind::IgnoresThread:
        case CauseKind::IgnoresBlock: return with_thread == with_block ? index_line : global_index_line;
        case CauseKind::BlocksOverlap:
        case CauseKind::BlocksLeaveGaps: return global_index_line;
        case CauseKind::RowIsHeight:
        case CauseKind::RowIsGridWidth:
        case CauseKind::WrongRowLength: return index_line;
        default: return where.line;
        }
    }

    [[nodiscard]] std::int64_t threads_along(int axis) const {
        return std::int64_t{launch_.grid[axis]} * launch_.block[axis];
    }

    [[nodiscard]] std::int64_t position(ThreadNumber thread, int axis) const {
        const ThreadId id = launch_.id_of(thread);
        return std::int64_t{id.block[axis]} * launch_.block[axis] + id.thread[axis];
    }

    /// How many elements the index moves per thread along an axis. Empty if the step from block to block contradicts
    /// that.
    [[nodiscard]] std::optional<std::int64_t> step(int axis) const {
        const std::optional<std::int64_t> by_thread = steps_.thread[axis];
        const std::optional<std::int64_t> by_block = steps_.block[axis];
        if (launch_.block[axis] == 1) return by_block;
        return !by_block || (by_thread && *by_thread * launch_.block[axis] == *by_block) ? by_thread : std::nullopt;
    }

    [[nodiscard]] bool is_write_race() const { return race_ != nullptr && race_->second && race_->second->writes; }

    [[nodiscard]] std::optional<Cause> cause_of_unread_input() const {
        const auto* unused = std::get_if<UnusedInput>(&finding_.detail);
        if (unused == nullptr || unused->kind != UnusedInput::UnreadEnd || histories_.empty()) return std::nullopt;
        std::vector<replay::AccessStep> loads;
        std::ranges::copy_if(histories_[0].steps, std::back_inserter(loads),
                             [&](const replay::AccessStep& each) { return each.memory == unused->buffer; });
        const int line = loads.empty() ? 0 : loads[0].where.line;
        const int index_line = line_with_index_of(scenario_.source.text, unused->buffer, line);
        const auto pixels = static_cast<std::int64_t>(size_.count());
        const auto elements = static_cast<std::int64_t>(unused->of);
        for (const std::int64_t channels : {3, 4})
            if (step(0) == 1 && elements == channels * pixels && unused->first <= pixels + channels)
                return Cause{CauseKind::IgnoresChannels, {channels}, 0, unused->buffer, index_line};
        // The loop would have reached exactly the buffer's end, had each step been in rows.
        if (const int advance = line_that_advances(scenario_.source.text, unused->buffer, line);
            advance != 0 && loads.size() > 1) {
            const std::int64_t stride = loads[1].element - loads[0].element;
            if (shape().rank() == 2 && stride * std::ssize(loads) == shape().y)
                return Cause{CauseKind::PointerStep, {stride, shape().x}, 0, unused->buffer, advance};
        }
        std::optional<Cause> cause = row_length();
        if (cause) std::tie(cause->name, cause->line) = std::pair(unused->buffer, index_line);
        return cause;
    }

    [[nodiscard]] std::optional<Cause> wrong_joint() const {
        if (histories_.empty()) return std::nullopt;
        const bool is_outside = std::ranges::any_of(involved_threads_, [&](ThreadNumber thread) {
            return position(thread, 0) >= size_.x || position(thread, 1) >= size_.y || position(thread, 2) >= size_.z;
        });
        // Each attempt needs a compile, so only the first guards are tried.
        int attempts = 2;
        for (const replay::BranchStep& decision : histories_[0].branches) {
            if (decision.where.file != scenario_.source.name) continue;
            RejoinedGuard guard = with_other_joint(scenario_.source.text, decision.where.line);
            if (guard.replaced.empty() || (guard.replaced == "&&" && !is_outside) || --attempts < 0) continue;
            Scenario changed = scenario_;
            changed.source.text = std::move(guard.text);
            if (auto cause = investigation_.attempt({CauseKind::AndForOr, {}, 0, guard.replaced, decision.where.line},
                                                    changed, finding_))
                return cause;
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Cause> row_step_unit() const {
        const std::optional<int> along = axis_along_rows();
        if (!along || shape().rank() == 1) return std::nullopt;
        const std::int64_t bytes = buffer_->buffer.type.bytes;
        const std::int64_t row = *step(1 - *along);
        // If the step along a row is too large by the same factor, each pixel has several elements.
        if (bytes == 1 || (step(*along) == bytes && buffer_->buffer.pitch == 0)) return std::nullopt;
        if (fault_ != nullptr && row == shape().x * bytes) return Cause{CauseKind::RowStepInBytes, {row, bytes}};
        if (row * bytes == shape().x && row != shape().y && row != launch_.block[*along] &&
            row != threads_along(*along))
            return Cause{CauseKind::RowStepInElements, {shape().x, bytes}};
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Cause> underflow() const {
        const std::int64_t index = finding_.example().index.value_or(0);
        const std::int64_t below = (std::int64_t{1} << 32) - index;
        if (fault_ == nullptr || below <= 0 || below > (1 << 20)) return std::nullopt;
        return Cause{CauseKind::UnsignedUnderflow, {below, index}};
    }

    [[nodiscard]] std::optional<Cause> inclusive_guard() const {
        const std::int64_t element = finding_.example().index.value_or(0);
        for (const replay::ThreadHistory& history : histories_) {
            const replay::Arithmetic arithmetic(scenario_, history.thread);
            const replay::AccessStep* access =
                history.find(finding_.buffer(), element, Direction::Writes, finding_.where().line);
            if (access == nullptr)
                access = history.find(finding_.buffer(), element, Direction::Reads, finding_.where().line);
            if (access == nullptr) continue;
            for (const replay::BranchStep& decision : history.branches) {
                const std::vector<source::Token> ties =
                    arithmetic.equal_comparisons_on(decision.where.line, access->variables);
                if (ties.empty() || ties[0].offset >= scenario_.source.text.size() ||
                    ends_window(scenario_.source.text, ties[0].offset))
                    continue;
                // If the line makes the same mistake for another axis, correcting one comparison is not enough. So also
                // try correcting them all.
                for (const bool whole_line : {false, true}) {
                    Scenario changed = scenario_;
                    tighten(changed.source.text, ties[0], whole_line);
                    if (auto cause = investigation_.attempt(
                            {CauseKind::InclusiveGuard, {}, 0, std::string(ties[0].text), decision.where.line}, changed,
                            finding_);
                        cause && (whole_line || cause->findings.size() == investigation_.outcome.findings.size()))
                        return cause;
                }
            }
        }
        return std::nullopt;
    }

    static void tighten(std::string& text, const source::Token& sign, bool whole_line) {
        const std::string original = text;
        std::vector<source::Token> tokens = source::tokenize(original);
        std::ranges::reverse(tokens);
        for (const source::Token& token : tokens)
            if (token.is(sign.text) && (whole_line ? token.line == sign.line : token.offset == sign.offset))
                text.replace(token.offset, token.text.size(), sign.is("<=") ? "<" : ">=");
    }

    [[nodiscard]] std::optional<Cause> unatomic_update() const {
        // Where each thread of a row has an element of its own, the index is more likely at fault.
        if (!is_write_race() || !race_->first.updates || !race_->second->updates || steps_.thread[0].value_or(0) != 0)
            return std::nullopt;
        return Cause{CauseKind::UnatomicUpdate};
    }

    [[nodiscard]] std::optional<Cause> ignored_axis() const {
        if (!is_write_race()) return std::nullopt;
        const ThreadId one = launch_.id_of(involved_threads_[0]);
        const ThreadId other = launch_.id_of(involved_threads_[1]);
        for (int axis = 2; axis >= 0; --axis) {
            std::optional<Cause> cause;
            if (one.block[axis] != other.block[axis] && steps_.block[axis] == 0)
                cause = {CauseKind::IgnoresBlock, {launch_.grid[axis]}, axis};
            if (one.thread[axis] != other.thread[axis] && steps_.thread[axis] == 0)
                cause = {CauseKind::IgnoresThread, {launch_.block[axis]}, axis};
            if (!cause) continue;
            if (axis < investigation_.outcome.kernel->axes.rank) return cause;
            // The kernel never reads that axis, so the launch may be what is wrong.
            Scenario changed = scenario_;
            changed.launch.block[0] *= std::exchange(changed.launch.block[axis], 1U);
            changed.fit_grid();
            return investigation_.attempt(*cause, changed, finding_, true).value_or(*cause);
        }
        return std::nullopt;
    }

    /// Whether the first element with two writers has them in different blocks along that axis.
    [[nodiscard]] bool overlaps_along(int axis) const {
        const Owners writers = buffer_->writes.owners(buffer_->writes.shared.first).value_or(Owners{});
        return launch_.id_of(writers.lowest).block[axis] != launch_.id_of(writers.highest).block[axis];
    }

    [[nodiscard]] std::optional<Cause> loop_stride() const {
        if (!is_write_race() || step(0) != 1 || launch_.block.rank() != 1 || launch_.grid.rank() != 1)
            return std::nullopt;
        for (const replay::ThreadHistory& history : histories_) {
            std::vector<std::int64_t> elements;
            for (const replay::AccessStep& each : history.steps)
                if (each.memory == race_->name && each.access != rules::Load && each.where == race_->first.where)
                    elements.push_back(each.element);
            std::adjacent_difference(elements.begin(), elements.end(), elements.begin());
            if (elements.size() > 1 && std::equal(elements.begin() + 2, elements.end(), elements.begin() + 1) &&
                elements[1] > 0 && elements[1] < threads_along(0))
                return Cause{CauseKind::LoopStride, {elements[1], threads_along(0)}};
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Cause> block_stride() const {
        for (int axis = 0; axis < 3; ++axis) {
            const std::int64_t span = steps_.thread[axis].value_or(0) * launch_.block[axis];
            const std::int64_t stride = steps_.block[axis].value_or(span);
            if (span <= 0 || stride < 0 || stride == span) continue;
            if (stride < span && fault_ == nullptr && buffer_->writes.shared.count != 0 && launch_.block.count() > 1 &&
                overlaps_along(axis))
                return stride == 0 ? Cause{CauseKind::IgnoresBlock, {launch_.grid[axis]}, axis}
                                   : Cause{CauseKind::BlocksOverlap, {stride, span}, axis};
            // A thread that handles several elements strides further by design, so only single writes count.
            const std::uint64_t working = launch_.threads() - trace_.idle_threads;
            if (stride > span && finding_.kind() == FindingKind::Gap && buffer_->writes.touched.count <= working &&
                launch_.block.rank() == 1)
                return Cause{CauseKind::BlocksLeaveGaps, {stride, span}, axis};
        }
        return std::nullopt;
    }

    /// For a two-dimensional access, the grid axis that runs along a row, which is the one with the smaller step.
    [[nodiscard]] std::optional<int> axis_along_rows() const {
        if (buffer_ == nullptr || step(0).value_or(0) <= 0 || step(1).value_or(0) <= 0 || step(0) == step(1))
            return std::nullopt;
        return step(0) < step(1) ? 0 : 1;
    }

    /// The buffer's shape. For a one-dimensional buffer of width × height elements, returns that width and height.
    [[nodiscard]] Dim3 shape() const {
        const Dim3 data{scenario_.size_argument(scenario_.sizes[0]).value_or(0),
                        scenario_.size_argument(scenario_.sizes[1]).value_or(0)};
        return buffer_->buffer.shape.rank() == 1 && data.count() == buffer_->buffer.shape.count()
                   ? data
                   : buffer_->buffer.shape;
    }

    [[nodiscard]] std::optional<Cause> row_length() const {
        const std::optional<int> along = axis_along_rows();
        if (!along || shape().rank() == 1) return std::nullopt;
        const std::int64_t unit = *step(*along);
        const std::int64_t row = *step(1 - *along);
        if (row % shape().x == 0) return std::nullopt;
        const CauseKind kind = row == unit * shape().y               ? CauseKind::RowIsHeight
                               : row == unit * threads_along(*along) ? CauseKind::RowIsGridWidth
                                                                     : CauseKind::WrongRowLength;
        return Cause{kind, {row, shape().x}};
    }

    [[nodiscard]] std::optional<Cause> swapped_guards() const {
        const std::optional<int> along = axis_along_rows();
        if (!along || shape().rank() != 2 || step(1 - *along) != shape().x) return std::nullopt;
        const std::int64_t width = shape().x / *step(*along);
        const std::int64_t height = shape().y;
        const auto active_within = [&](std::int64_t across, std::int64_t down) {
            return std::pair(std::min(threads_along(*along), across), std::min(threads_along(1 - *along), down));
        };
        const auto [across, down] = active_within(height, width);
        if (active_within(width, height) == std::pair(across, down) ||
            static_cast<std::int64_t>(launch_.threads() - trace_.idle_threads) != across * down)
            return std::nullopt;
        // With no guard at all, every thread is active too.
        if (trace_.idle_threads == 0 && scenario_.grid_covers[*along] != scenario_.sizes[1]) return std::nullopt;
        return Cause{CauseKind::GuardsSwapped, {width, height}};
    }

    [[nodiscard]] std::optional<Cause> missing_guard() const {
        if (buffer_ == nullptr) return std::nullopt;
        const bool has_out_of_bounds =
            buffer_->writes.out_of_bounds_threads + buffer_->reads.out_of_bounds_threads != 0;
        for (int axis = 0; axis < 3; ++axis) {
            const std::int64_t spare = threads_along(axis) - size_[axis];
            const auto beyond = std::ranges::find_if(
                involved_threads_, [&](ThreadNumber thread) { return position(thread, axis) >= size_[axis]; });
            if (beyond == involved_threads_.end() || step(axis).value_or(0) <= 0) continue;
            if (is_write_race() && !has_out_of_bounds && trace_.idle_threads != 0 && axis_along_rows() == axis)
                return Cause{CauseKind::FlatGuard, {position(*beyond, axis), size_[axis]}, axis};
            ThreadId last;
            last.block[axis] = launch_.grid[axis] - 1;
            last.thread[axis] = launch_.block[axis] - 1;
            if (trace_.is_active(launch_.number_of(last)) && (fault_ == nullptr || fault_->threads >= spare))
                return Cause{CauseKind::MissingGuard, {threads_along(axis), size_[axis]}, axis};
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Cause> neighbour() const {
        if (fault_ == nullptr || buffer_ == nullptr) return std::nullopt;
        const std::int64_t row = size_.rank() > 1 ? step(1).value_or(0) : 0;
        const std::int64_t own = position(involved_threads_[0], 0) + position(involved_threads_[0], 1) * row;
        const std::int64_t index = finding_.example().index.value_or(0);
        if (step(0) != 1 || own >= static_cast<std::int64_t>(buffer_->buffer.shape.count()) ||
            std::abs(index - own) > neighbour_distance + 8 * row)
            return std::nullopt;
        return Cause{CauseKind::Neighbour, {own, index}};
    }

    /// Whether any written element is touched from two blocks.
    [[nodiscard]] bool crosses_blocks() const {
        constexpr std::size_t chunk = 1 << 16;
        for (std::int64_t first = buffer_->writes.touched.first; first <= buffer_->writes.touched.last;
             first += chunk) {
            const auto writers = buffer_->writes.owners(first, chunk);
            const auto readers = buffer_->reads.owners(first, chunk);
            for (std::size_t index = 0; index < chunk; ++index) {
                if (!writers[index] || !readers[index]) continue;
                const ThreadRange block = launch_.block_around(writers[index]->lowest);
                if (!block.contains(readers[index]->lowest) || !block.contains(readers[index]->highest)) return true;
            }
        }
        return false;
    }

    /// Whether the race's second access is executed before its first. Line numbers are only the fallback: in a loop,
    /// one iteration's reads can come before the next one's writes, though they are lower in the source.
    [[nodiscard]] bool other_comes_first() const {
        for (const replay::ThreadHistory& history : histories_) {
            const auto first_at = [&](const RacingAccess& side) {
                return std::ranges::find_if(history.steps, [&](const replay::AccessStep& each) {
                    return each.barriers == side.barriers && each.where == side.where && each.memory == race_->name &&
                           (each.access != rules::Load) == side.writes;
                });
            };
            if (first_at(race_->first) != history.steps.end() && first_at(*race_->second) != history.steps.end())
                return first_at(*race_->second) < first_at(race_->first);
        }
        return race_->second->where.line < race_->first.where.line;
    }

    [[nodiscard]] std::optional<Cause> unordered_read() const {
        if (race_ == nullptr || !race_->second) return std::nullopt;
        const int line = race_->first.where.line;
        const int other_line = race_->second->where.line;
        if (race_->second->writes && (line == other_line || !is_shared(race_->memory))) return std::nullopt;
        if (is_shared(race_->memory) || (buffer_ != nullptr && !crosses_blocks()))
            return other_comes_first()
                       ? Cause{CauseKind::MissingBarrier, {other_line, line, race_->second->writes ? 1 : 0}}
                       : Cause{CauseKind::MissingBarrier, {line, other_line, 1}};
        if (buffer_ == nullptr) return std::nullopt;
        if (const int fence = fence_between(scenario_.source.text, line, other_line);
            fence != 0 && race_->first.where.file == scenario_.source.name)
            return Cause{CauseKind::FenceIsNoBarrier, {}, 0, {}, fence};
        // Data that a single thread sets up for the others is not updated in place.
        const auto moves = [](const std::optional<std::int64_t>& step) { return step.value_or(0) != 0; };
        if (std::ranges::none_of(steps_.thread, moves) && std::ranges::none_of(steps_.block, moves))
            return std::nullopt;
        return Cause{CauseKind::UpdatedInPlace};
    }

    const Investigation& investigation_;
    const Finding& finding_;
    const Scenario& scenario_;
    const Launch& launch_;
    const Trace& trace_;
    Dim3 size_;
    const Fault* fault_;
    const Race* race_;
    const BufferTrace* buffer_ = nullptr;
    std::vector<ThreadNumber> involved_threads_;
    std::vector<replay::ThreadHistory> histories_;
    replay::IndexStrides steps_;
};

}  // namespace

std::optional<Cause> cause_in_code(const Investigation& investigation, const Finding& finding) {
    try {
        return CodeCauseFinder(investigation, finding).run();
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::UnsupportedInstruction) throw;
        return std::nullopt;
    }
}

}  // namespace gridlens
