#include "ui/paint/stage/caption.h"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>

#include "gpu/steps/idle_reason.h"
#include "ui/paint/colours.h"
#include "ui/paint/fonts.h"
#include "ui/wording/quantities.h"
#include "ui/wording/steps.h"

namespace gridlens::ui {
namespace {

using steps::AccessIndex;

/// Leaves out whole terms of a sum that is too long, as one would by hand.
QString without_middle_terms(const QString& sum, qsizetype most_characters) {
    const QString plus = QStringLiteral(" + ");
    QStringList terms;
    for (const QString& part : sum.split(plus)) {
        if (!terms.isEmpty() && terms.back().count('(') > terms.back().count(')'))
            terms.back() += plus + part;
        else
            terms << part;
    }
    QString shown = sum;
    for (qsizetype kept = terms.size() - 2; shown.size() > most_characters && kept > 0; --kept)
        shown = (terms.first(kept) << QStringLiteral("…") << terms.back()).join(plus);
    return shown;
}

class CaptionPainter {
    Q_DECLARE_TR_FUNCTIONS(CaptionPainter)

public:
    CaptionPainter(const StageScene& scene, Caption& caption, const QFont& font)
        : scene_(scene),
          run_(scene.recording.run),
          caption_(caption),
          font_(font),
          unit_(em(font)),
          first_(run_.accesses_before(scene.step.begin)),
          end_(run_.accesses_before(scene.step.end)) {}

    void draw(const QRectF& area) {
        const double map_width = std::min(12.5 * unit_, area.width() / 4);
        draw_threads({area.topLeft(), QSizeF(map_width, area.height())});
        text_ = area.adjusted(map_width + 1.2 * unit_, 0, 0, 0);
        if (!describe_fault() && !describe_fragment()) describe_write();
        draw_legend();
    }

private:
    void draw_threads(const QRectF& area) {
        caption_.active = steps::accessing_threads(run_, scene_.step, true);
        const bool has_work = std::find(caption_.active.begin(), caption_.active.end(), true) != caption_.active.end();
        for (std::uint32_t thread = 0; thread < run_.threads() && (scene_.grain == steps::Grain::Line || !has_work);
             ++thread)
            caption_.active[thread] = scene_.grain == steps::Grain::Line && run_.runs(scene_.step.begin, thread);
        const Dim3 block = run_.launch.block;
        const std::uint32_t columns = std::min(block.x, block.rank() == 1 && block.x <= warp_size ? 8 : warp_size);
        const std::uint32_t rows = divide_rounding_up(run_.threads(), columns);
        const double cell = std::min({area.width() / columns, (area.height() - 1.5 * unit_) / rows, 1.6 * unit_});
        const double top = area.top() + (area.height() - 1.5 * unit_ - cell * rows) / 2;
        const QColor idle = mix(colours_.panel, colours_.border, 0.6);
        for (std::uint32_t thread = 0; thread < run_.threads(); ++thread) {
            const std::uint32_t row = thread / columns;
            const QRectF& rect =
                caption_.threads.emplace_back(area.left() + thread % columns * cell, top + row * cell, cell, cell);
            const bool is_active = caption_.active[thread];
            const double gap = cell > 3.5 ? 1 : 0;
            caption_.figure.add(Figure::Box{rect.adjusted(0, 0, -gap, -gap), is_active ? colours_.accent : idle});
            if (cell >= 1.15 * unit_ && block.rank() == 1)
                caption_.figure.add(Figure::Text{rect.adjusted(0, 0, -1, -1), QString::number(thread),
                                                 is_active ? colours_.on_accent : colours_.muted, 0.55 * cell});
        }
        caption_.figure.add(
            Figure::Box{caption_.threads[scene_.thread].adjusted(-1.5, -1.5, 0.5, 0.5), {}, colours_.text, 1.8, 2});
        const auto count = std::count(caption_.active.begin(), caption_.active.end(), true);
        add_fitted({{area.left(), area.bottom() - 1.3 * unit_, area.width() + unit_, 1.3 * unit_},
                    tr("%1 of %2 threads active").arg(count).arg(run_.threads()),
                    colours_.muted,
                    0.85 * unit_,
                    Qt::AlignLeft});
    }

    void add_fitted(const Figure::Text& text) { caption_.figure.add(fitted(text, font_)); }

    [[nodiscard]] QRectF line_rect(qsizetype index) const {
        return {text_.left(), text_.top() + 1.65 * unit_ * static_cast<double>(index), text_.width(), 1.65 * unit_};
    }

    void add_line(const QString& text, const QColor& colour, bool is_code) {
        add_fitted({line_rect(caption_.lines.size()), text, colour, (is_code ? 1.08 : 1) * unit_, Qt::AlignLeft, false,
                    is_code});
        caption_.lines << text;
    }

    bool describe_fault() {
        std::optional<AccessIndex> shown;
        for (AccessIndex index = first_; index < end_; ++index) {
            const steps::Access& access = run_.accesses[index];
            if ((access.is_skipped || (access.is_unset && !access.writes)) &&
                (!shown || (access.thread == scene_.thread && run_.accesses[*shown].thread != scene_.thread)))
                shown = index;
        }
        if (shown) add_line(wording::describe_fault(run_, *shown), colours_.error, false);
        return shown.has_value();
    }

    bool describe_fragment() {
        if (!scene_.shows_fragment_lanes()) return false;
        add_line(tr("The coloured cells show which lane holds each element of the fragment."), colours_.text, false);
        add_line(tr("Those of lane %1 are framed. Click another thread on the left to see its elements.")
                     .arg(scene_.thread % warp_size),
                 colours_.muted, false);
        return true;
    }

    /// The write that the step is about: the focus's own, or else the last on its way, or else the chosen thread's.
    [[nodiscard]] std::optional<AccessIndex> chosen_write() const {
        const steps::Focus* focus = scene_.focus;
        if (focus != nullptr && focus->write && *focus->write < end_ &&
            (*focus->write >= first_ || scene_.is_focus_chosen || end_ == run_.accesses.size()))
            return focus->write;
        std::optional<AccessIndex> best;
        std::tuple<bool, bool, bool> best_rank;
        for (AccessIndex index = first_; index < end_; ++index) {
            const steps::Access& access = run_.accesses[index];
            if (!access.writes || (run_.array_of(index).is_parameter && !run_.array_of(index).is_drawn())) continue;
            const std::tuple rank(focus != nullptr && focus->has(index), access.thread == scene_.thread,
                                  run_.array_of(index).is_drawn());
            if ((!std::get<0>(rank) && !std::get<1>(rank)) || rank < best_rank) continue;
            best = index;
            best_rank = rank;
        }
        return best;
    }

    [[nodiscard]] QString describe_thread() const {
        const QString thread = wording::position(run_.launch.block.unflatten(scene_.thread), run_.launch.block);
        if (caption_.active[scene_.thread]) return tr("Thread %1 changes no value in this step.").arg(thread);
        const auto reason = steps::why_idle(run_, scene_.recording.scenario, scene_.step, scene_.thread);
        if (!reason) return tr("Thread %1 is idle in this step.").arg(thread);
        return (*reason->holds ? tr("Thread %1 is idle, because %2 is true: %3.")
                               : tr("Thread %1 is idle, because %2 is false: %3."))
            .arg(thread, wording::text(reason->formula), wording::text(reason->numbers));
    }

    void describe_write() {
        if (scene_.is_focus_chosen && scene_.focus->accesses.empty())
            return add_line(tr("No thread of this block touches %1.").arg(wording::cell_name(run_, scene_.focus->cell)),
                            colours_.muted, false);
        const std::optional<AccessIndex> write = chosen_write();
        const bool is_earlier = write && *write < first_ && scene_.is_focus_chosen;
        if (!write || (is_earlier && !caption_.active[scene_.thread]))
            add_line(describe_thread(), colours_.text, false);
        if (!write) return;
        if (run_.accesses[*write].is_atomic) return describe_queues(*write);
        // A result is worked out from the launch's inputs if that is short. Otherwise only its last part is.
        constexpr int most_values = 34;
        const bool is_result = run_.array_of(*write).is_memory() && run_.array_of(*write).kind != steps::Array::Shared;
        const double room = text_.width() / (0.61 * 0.92 * unit_);
        const auto fits = [&](const wording::WorkedWrite& each) {
            return static_cast<double>(each.target.size() + each.numbers.size() + each.result.size() + 6) <= room;
        };
        wording::WorkedWrite worked;
        if (is_result) worked = wording::worked_write(run_, *write, std::nullopt, most_values);
        bool is_done = is_result && worked.values < most_values - 1 && fits(worked);
        for (int values = most_values; values >= 2 && !is_done; values = std::min(values, worked.values) * 2 / 3) {
            worked = wording::worked_write(run_, *write, is_result ? 0 : std::min(first_, *write), values);
            is_done = fits(worked);
        }
        const QString equals = QStringLiteral(" = ");
        QStringList parts{worked.formula, worked.numbers, worked.result};
        parts.removeDuplicates();
        if (parts.size() < 3 || static_cast<double>(worked.target.size() + parts.join(equals).size() + 3) < 0.8 * room)
            return add_line(worked.target + equals + parts.join(equals), colours_.text, true);
        const QString formula = worked.target + equals + parts.takeFirst();
        const QString numbers = QString(worked.target.size(), ' ') + equals + parts.join(equals);
        const double size =
            std::clamp(text_.width() / (0.61 * static_cast<double>(std::max(formula.size(), numbers.size()))),
                       0.92 * unit_, 1.08 * unit_);
        for (const QString& line : {formula, numbers}) {
            const QString shown =
                without_middle_terms(line, static_cast<qsizetype>(text_.width() / (0.61 * std::floor(size))));
            add_fitted(
                {line_rect(caption_.lines.size()), shown, colours_.text, std::floor(size), Qt::AlignLeft, false, true});
            caption_.lines << line;
        }
    }

    /// The atomic updates of a cell so far, in their order.
    [[nodiscard]] std::vector<AccessIndex> queue_at(steps::Cell cell) const {
        std::vector<AccessIndex> queue;
        for (const AccessIndex write : run_.writes_to(cell, end_))
            if (run_.accesses[write].is_atomic) queue.push_back(write);
        return queue;
    }

    /// If the value came through another queue, such as a block's own bin, that one is shown first.
    void describe_queues(AccessIndex write) {
        const steps::Cell cell = run_.accesses[write].cell;
        for (const steps::Input input : run_.inputs_of(write)) {
            const steps::Cell source = run_.accesses[input.access].cell;
            if (input.is_address || source == cell || !caption_.lines.isEmpty()) continue;
            if (!queue_at(source).empty()) draw_queue(source);
        }
        draw_queue(cell);
        if (caption_.lines.size() < 3)
            add_line(tr("Atomic updates queue up, so each thread builds on the one before."), colours_.muted, false);
    }

    void draw_queue(steps::Cell cell) {
        const std::vector<AccessIndex> queue = queue_at(cell);
        const QRectF line = line_rect(caption_.lines.size());
        double left = line.left();
        QStringList words;
        const auto add = [&](const QString& word, bool is_thread) {
            Figure::Text text{{}, word, colours_.text, (is_thread ? 0.85 : 1.08) * unit_, Qt::AlignCenter, false, true};
            text.rect = {left, line.top() + 2, width_of(text, font_) + (is_thread ? 0.8 * unit_ : 0),
                         line.height() - 4};
            if (is_thread)
                caption_.figure.add(Figure::Box{text.rect, own_colours_.written, {}, 0, text.rect.height() / 2});
            left = text.rect.right() + 0.45 * unit_;
            caption_.figure.add(std::move(text));
            words << word;
        };
        // An atomic's read comes just before its write.
        add(wording::cell_name(run_, cell) + QStringLiteral(": ") + wording::access_value(run_, queue.front() - 1),
            false);
        for (std::size_t index = 0; index < queue.size(); ++index) {
            if (left > line.right() - 13 * unit_ && index + 1 < queue.size()) {
                add(QStringLiteral("…"), false);
                index = queue.size() - 1;
            }
            add(wording::short_thread_name(run_, run_.accesses[queue[index]].thread) + QStringLiteral(" ›"), true);
            add(wording::access_value(run_, queue[index]), false);
        }
        caption_.lines << words.join(' ');
    }

    void draw_legend() {
        double left = text_.left();
        const double top = text_.bottom() - 1.3 * unit_;
        const auto add = [&](const QString& words, auto swatch) {
            const Figure::Text text{
                {left + 1.6 * unit_, top, 0, 1.3 * unit_}, words, colours_.muted, 0.85 * unit_, Qt::AlignLeft};
            const double right = text.rect.left() + width_of(text, font_);
            if (right > text_.right()) return;
            caption_.figure.add(swatch(QRectF(left, top + 0.25 * unit_, 1.25 * unit_, 0.8 * unit_)));
            caption_.figure.add(text);
            left = right + unit_;
        };
        const auto box = [](const QColor& colour) {
            return [=](const QRectF& rect) { return Figure::Box{rect, colour}; };
        };
        const auto arrow = [&](Qt::PenStyle style) {
            return [=, this](const QRectF& rect) {
                const QPointF from(rect.left(), rect.center().y());
                const QPointF to(rect.right(), from.y());
                return Figure::Arrow{from, to, from, to, own_colours_.followed, 1.5, 0.45 * unit_, style};
            };
        };
        add(tr("read now"), box(own_colours_.read));
        add(tr("written now"), box(own_colours_.written));
        if (scene_.focus == nullptr) return;
        add((scene_.focus->write ? tr("the way into %1") : tr("where %1 goes"))
                .arg(wording::cell_name(run_, scene_.focus->cell)),
            arrow(Qt::SolidLine));
        if (std::ranges::any_of(scene_.focus->accesses, [&](AccessIndex access) {
                return std::ranges::any_of(run_.inputs_of(access), [](steps::Input input) { return input.is_address; });
            }))
            add(tr("used as an index"), arrow(Qt::DotLine));
        if (!scene_.shows_rows && scene_.focus->write.value_or(0) >= end_)
            add(tr("still to come"), arrow(Qt::DashLine));
    }

    const StageScene& scene_;
    const steps::BlockRun& run_;
    Caption& caption_;
    const QFont& font_;
    double unit_;
    AccessIndex first_, end_;  ///< The step's accesses.
    QRectF text_;
    const Colours& colours_ = Colours::current();
    StageColours own_colours_;
};

}  // namespace

Caption::Caption(const StageScene& scene, const QRectF& area, const QFont& font) {
    CaptionPainter(scene, *this, font).draw(area);
}

}  // namespace gridlens::ui
