#pragma once

#include <QTest>
#include <algorithm>

#include "tests/window/window_driver.h"
#include "ui/files/whole_file.h"
#include "ui/views/steps/caption_view.h"
#include "ui/views/steps/stage_view.h"
#include "ui/views/steps/step_strip.h"

namespace gridlens::test {

/// Reads the Steps view as a user does: from the shapes that are painted, not from the recording behind them.
class StageReader {
public:
    explicit StageReader(WindowDriver& desk) : desk_(desk) {}

    /// Pastes one of the textbook's kernels, and makes it small in whichever way is offered first.
    void open_small(const QString& kernel) {
        desk_.paste(files::read_file(QStringLiteral(":/cases/textbook/%1.cu").arg(kernel), 1));
        desk_.show_steps();
        desk_.press(desk_.find<QAbstractButton>("Shrink the tile").isVisible() ? "Shrink the tile" : "Make it small");
        desk_.review();
    }

    [[nodiscard]] ui::StageView& view() const { return *desk_.window.findChild<ui::StageView*>(); }
    [[nodiscard]] ui::Caption caption() const { return desk_.window.findChild<ui::CaptionView*>()->caption().value(); }

    /// The grids of that array: one, or one for each row.
    [[nodiscard]] std::vector<ui::CellGrid> grids(const std::string& array) const {
        std::vector<ui::CellGrid> found = view().stage()->layout.grids;
        std::erase_if(found, [&](const ui::CellGrid& grid) { return name_of(grid) != array; });
        return found;
    }

    /// What is written in each cell of one of the array's grids, or nothing where a cell is blank.
    [[nodiscard]] QStringList texts(const std::string& array, std::size_t row = 0) const {
        const ui::CellGrid grid = grids(array).at(row);
        QStringList found(static_cast<qsizetype>(grid.size()));
        for (const auto& shape : view().stage()->figure.shapes)
            if (const auto* text = std::get_if<ui::Figure::Text>(&shape);
                text != nullptr && text->alignment == Qt::AlignCenter)
                for (std::size_t slot = 0; grid.bounds().contains(text->rect.center()) && slot < grid.size(); ++slot)
                    if (grid.rect_of(slot).contains(text->rect.center()))
                        found[static_cast<qsizetype>(slot)] = text->text;
        return found;
    }

    /// As `texts`, with -1 for a blank cell.
    [[nodiscard]] QList<int> numbers(const std::string& array, std::size_t row = 0) const {
        QList<int> found;
        for (const QString& text : texts(array, row)) found << (text.isEmpty() ? -1 : text.toInt());
        return found;
    }

    /// The focus's arrows, sorted: `a[8 9]>sum`, or with `~` for an address. A row's number follows an `@`.
    [[nodiscard]] QStringList arrows() const {
        QStringList found;
        for (const ui::StageArrow& arrow : view().stage()->arrows)
            if (arrow.kind == ui::StageArrow::Followed)
                found << run_of(arrow.from_grid, arrow.from_slots) + (arrow.is_address ? '~' : '>') +
                             run_of(arrow.to_grid, arrow.to_slots);
        found.sort();
        return found;
    }

    [[nodiscard]] QPoint point_of(const std::string& array, std::int64_t element, std::size_t row = 0) const {
        const ui::CellGrid grid = grids(array).at(row);
        return grid.rect_of(grid.slot_of(element).value()).center().toPoint();
    }

    void click(const std::string& array, std::int64_t element, std::size_t row = 0) {
        QTest::mouseClick(&view(), Qt::LeftButton, {}, point_of(array, element, row));
        desk_.settle();
    }

    /// The first line of each step's label.
    [[nodiscard]] QStringList labels() const {
        QStringList found;
        for (std::size_t step = 0; step < desk_.session.stepping.steps().size(); ++step)
            found << desk_.window.findChild<ui::StepStrip*>()->label(step).front();
        return found;
    }

    [[nodiscard]] qsizetype active_threads() const {
        const std::vector<bool> active = caption().active;
        return std::count(active.begin(), active.end(), true);
    }

private:
    [[nodiscard]] std::string name_of(const ui::CellGrid& grid) const {
        return desk_.session.stepping.recording()->run.arrays[grid.array].name;
    }

    [[nodiscard]] QString run_of(std::size_t index, const std::vector<std::size_t>& cells) const {
        const std::vector<ui::CellGrid>& all = view().stage()->layout.grids;
        const ui::CellGrid& grid = all[index];
        QString name = QString::fromStdString(name_of(grid));
        if (desk_.session.stepping.recording()->looks[grid.array].is_one_threads) return name;
        if (grid.row != nullptr)
            name += '@' +
                    QString::number(std::ranges::count(std::span(all).first(index), grid.array, &ui::CellGrid::array));
        QStringList elements;
        for (const std::size_t slot : cells) elements << QString::number(grid.cell_in(slot).element);
        return name + '[' + elements.join(' ') + ']';
    }

    WindowDriver& desk_;
};

}  // namespace gridlens::test
