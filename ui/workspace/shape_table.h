#pragma once

#include <QTimer>
#include <deque>

#include "gpu/run/shape_result.h"

namespace gridlens::ui {

class Workspace;

/// The shapes tried on the open kernel and data. After an edit, the pinned ones run again and the rest are dropped.
/// `Workspace::shapes_changed` announces its rows, and `rival_changed` the second canvas's launch.
class ShapeTable {
public:
    /// A second shape, to stand beside the open one.
    struct Rival {
        Outcome outcome;
        std::shared_ptr<const Traffic> traffic;
    };

    explicit ShapeTable(Workspace& workspace);

    /// In the order of `comes_before`.
    [[nodiscard]] const std::vector<ShapeResult>& rows() const { return rows_; }
    [[nodiscard]] const ShapeResult* row(const Launch& launch) const;
    void load(const Launch& launch);
    [[nodiscard]] bool is_pinned(Dim3 block) const;
    void set_pinned(Dim3 block, bool pinned);
    /// Drops all but the pinned shapes and the open one.
    void clear();

    void sweep();
    void cancel_sweep();
    [[nodiscard]] bool is_sweeping() const { return !waiting_.empty(); }
    /// How many shapes are done, and of how many.
    [[nodiscard]] std::pair<std::size_t, std::size_t> progress() const {
        return {planned_ - waiting_.size(), planned_};
    }
    /// Why the last shape that could not run did not.
    [[nodiscard]] const std::optional<Error>& trouble() const { return trouble_; }

    [[nodiscard]] bool has_rival() const { return rival_launch_.has_value(); }
    /// Null until it has run, and if it is illegal.
    [[nodiscard]] const Rival* rival() const { return rival_ && rival_->outcome.trace ? rival_.get() : nullptr; }
    void set_rival(std::optional<Launch> launch);

private:
    void follow_run();
    void note_open_shape();
    void rerun_rows();
    void enter(const ShapeResult& result);
    void plan(const std::vector<Dim3>& blocks);
    void try_next();
    void run_rival();

    Workspace& workspace_;
    Scenario work_;
    Target target_;
    std::vector<ShapeResult> rows_;
    std::vector<Dim3> pinned_;
    std::deque<Dim3> waiting_;
    QTimer news_delay_;
    std::size_t planned_ = 0;
    std::optional<Error> trouble_;
    std::optional<Launch> rival_launch_;
    std::shared_ptr<const Rival> rival_;
};

}  // namespace gridlens::ui
