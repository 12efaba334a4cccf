#include <algorithm>
#include <numeric>
#include <utility>

#include "gpu/compile/compiled_kernel.h"
#include "gpu/diagnosis/trials.h"
#include "gpu/replay/arithmetic.h"
#include "gpu/replay/index_steps.h"

namespace gridlens {
namespace {

/// How far from a thread's own element, or from zero, an index counts as a near miss.
constexpr std::int64_t near = 64;

class Examination {
public:
    Examination(const Case& examined, const Finding& finding)
        : case_(examined),
          finding_(finding),
          scenario_(examined.outcome.scenario),
          launch_(scenario_.launch),
          trace_(*examined.outcome.trace),
          size_(scenario_.covered_size()),
          fault_(std::get_if<Fault>(&finding.detail)),
          race_(std::get_if<Race>(&finding.detail)) {
        if (const auto thread = finding.example().thread) culprits_.push_back(*thread);
        if (race_ != nullptr && race_->second) culprits_.push_back(race_->second->thread);
        stories_ = replay::tell_stories(examined.outcome, culprits_,
                                        std::pair(finding.buffer(), finding.example().index.value_or(0)),
                                        examined.options.trace, examined.stop);
        const auto found = std::ranges::find(trace_.buffers, finding.buffer(),
                                             [](const BufferTrace& each) { return each.buffer.name; });
        if (found == trace_.buffers.end()) return;
        buffer_ = &*found;
        const bool reads = fault_ != nullptr && fault_->kind == rules::BadRead;
        steps_ = replay::measure_index_steps(
            examined.outcome, found - trace_.buffers.begin(), reads ? Direction::Reads : Direction::Writes,
            finding.where().line, culprits_.empty() ? 0 : culprits_[0], examined.options.trace, examined.stop);
    }

    [[nodiscard]] std::optional<Cause> run() const {
        if (finding_.kind() != FindingKind::OutOfBounds && finding_.kind() != FindingKind::Gap && race_ == nullptr)
            return std::nullopt;
        for (const auto find : {&Examination::underflow, &Examination::inclusive_guard, &Examination::unatomic_update,
                                &Examination::ignored_axis, &Examination::block_stride, &Examination::loop_stride,
                                &Examination::row_length, &Examination::swapped_guards, &Examination::missing_guard,
                                &Examination::neighbour, &Examination::unordered_read}) {
            std::optional<Cause> cause = (this->*find)();
            if (!cause) continue;
            if (cause->name.empty()) cause->name = finding_.buffer();
            if (cause->line == 0) cause->line = finding_.where().line;
            return cause;
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] std::int64_t threads_along(int axis) const {
        return std::int64_t{launch_.grid[axis]} * launch_.block[axis];
    }

    [[nodiscard]] std::int64_t position(ThreadNumber thread, int axis) const {
        const ThreadId id = launch_.id_of(thread);
        return std::int64_t{id.block[axis]} * launch_.block[axis] + id.thread[axis];
    }

    /// Elements per thread along a grid axis, if threads and blocks agree on it.
    [[nodiscard]] std::optional<std::int64_t> step(int axis) const {
        const std::optional<std::int64_t> by_thread = steps_.thread[axis];
        const std::optional<std::int64_t> by_block = steps_.block[axis];
        if (launch_.block[axis] == 1) return by_block;
        return !by_block || (by_thread && *by_thread * launch_.block[axis] == *by_block) ? by_thread : std::nullopt;
    }

    [[nodiscard]] bool is_write_race() const { return race_ != nullptr && race_->second && race_->second->writes; }

    [[nodiscard]] std::optional<Cause> underflow() const {
        const std::int64_t index = finding_.example().index.value_or(0);
        const std::int64_t below = (std::int64_t{1} << 32) - index;
        if (fault_ == nullptr || below <= 0 || below > (1 << 20)) return std::nullopt;
        return Cause{CauseKind::UnsignedUnderflow, {below, index}};
    }

    [[nodiscard]] std::optional<Cause> inclusive_guard() const {
        const std::int64_t element = finding_.example().index.value_or(0);
        for (const replay::Story& story : stories_) {
            const replay::Arithmetic arithmetic(scenario_, story.thread);
            const replay::Step* access =
                story.find(finding_.buffer(), element, Direction::Writes, finding_.where().line);
            if (access == nullptr)
                access = story.find(finding_.buffer(), element, Direction::Reads, finding_.where().line);
            if (access == nullptr) continue;
            for (const replay::Decision& decision : story.decisions) {
                const std::vector<source::Token> ties = arithmetic.ties_on(decision.where.line, access->variables);
                if (ties.empty() || ties[0].offset >= scenario_.source.text.size()) continue;
                // The same slip on the line's other axis would leave the finding standing.
                for (const bool whole_line : {false, true}) {
                    Scenario changed = scenario_;
                    tighten(changed.source.text, ties[0], whole_line);
                    if (auto cause = case_.attempt(
                            {CauseKind::InclusiveGuard, {}, 0, std::string(ties[0].text), decision.where.line}, changed,
                            finding_);
                        cause && (whole_line || cause->findings.size() == case_.outcome.findings.size()))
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
        const ThreadId one = launch_.id_of(culprits_[0]);
        const ThreadId other = launch_.id_of(culprits_[1]);
        for (int axis = 2; axis >= 0; --axis) {
            std::optional<Cause> cause;
            if (one.block[axis] != other.block[axis] && steps_.block[axis] == 0)
                cause = {CauseKind::IgnoresBlock, {launch_.grid[axis]}, axis};
            if (one.thread[axis] != other.thread[axis] && steps_.thread[axis] == 0)
                cause = {CauseKind::IgnoresThread, {launch_.block[axis]}, axis};
            if (!cause) continue;
            if (axis < case_.outcome.kernel->axes.rank) return cause;
            // The kernel never reads that axis, so the launch may be what is wrong.
            Scenario changed = scenario_;
            changed.launch.block[0] *= std::exchange(changed.launch.block[axis], 1U);
            changed.fit_grid();
            return case_.attempt(*cause, changed, finding_, true).value_or(*cause);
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
        for (const replay::Story& story : stories_) {
            std::vector<std::int64_t> elements;
            for (const replay::Step& each : story.steps)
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

    /// The grid axis that runs along a row, if the other runs down.
    [[nodiscard]] std::optional<int> axis_along_rows() const {
        if (buffer_ == nullptr || step(0).value_or(0) <= 0 || step(1).value_or(0) <= 0 || step(0) == step(1))
            return std::nullopt;
        return step(0) < step(1) ? 0 : 1;
    }

    /// The buffer's own, or for a flat one that of the data.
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
        const bool strays = buffer_->writes.out_of_bounds_threads + buffer_->reads.out_of_bounds_threads != 0;
        for (int axis = 0; axis < 3; ++axis) {
            const std::int64_t spare = threads_along(axis) - size_[axis];
            const auto beyond = std::ranges::find_if(
                culprits_, [&](ThreadNumber thread) { return position(thread, axis) >= size_[axis]; });
            if (beyond == culprits_.end() || step(axis).value_or(0) <= 0) continue;
            if (is_write_race() && !strays && trace_.idle_threads != 0 && axis_along_rows() == axis)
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
        const std::int64_t own = position(culprits_[0], 0) + position(culprits_[0], 1) * row;
        const std::int64_t index = finding_.example().index.value_or(0);
        if (step(0) != 1 || own >= static_cast<std::int64_t>(buffer_->buffer.shape.count()) ||
            std::abs(index - own) > near + 8 * row)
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

    /// In a loop, the reads of one turn can come before the writes of the next, though they stand below them.
    [[nodiscard]] bool other_comes_first() const {
        for (const replay::Story& story : stories_) {
            const auto first_at = [&](const Racer& side) {
                return std::ranges::find_if(story.steps, [&](const replay::Step& each) {
                    return each.barriers == side.barriers && each.where == side.where && each.memory == race_->name &&
                           (each.access != rules::Load) == side.writes;
                });
            };
            if (first_at(race_->first) != story.steps.end() && first_at(*race_->second) != story.steps.end())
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
        return buffer_ != nullptr ? std::optional(Cause{CauseKind::UpdatedInPlace}) : std::nullopt;
    }

    const Case& case_;
    const Finding& finding_;
    const Scenario& scenario_;
    const Launch& launch_;
    const Trace& trace_;
    Dim3 size_;
    const Fault* fault_;
    const Race* race_;
    const BufferTrace* buffer_ = nullptr;
    std::vector<ThreadNumber> culprits_;
    std::vector<replay::Story> stories_;
    replay::IndexSteps steps_;
};

}  // namespace

std::optional<Cause> cause_in_code(const Case& examined, const Finding& finding) {
    try {
        return Examination(examined, finding).run();
    } catch (const Error& error) {
        if (error.problem() != Problem::UnsupportedInstruction) throw;
        return std::nullopt;
    }
}

}  // namespace gridlens
