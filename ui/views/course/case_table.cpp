#include "ui/views/course/case_table.h"

#include <QHeaderView>
#include <QTableWidget>

#include "ui/widgets/basics.h"

namespace gridlens::ui {

CaseTable::CaseTable(const Scenario& scenario, const Cases& cases)
    : usual_(scenario.scalars), table_(new QTableWidget) {
    // The sizes come first, in the order of their axes. An argument that follows a formula cannot be set.
    std::vector<std::string> candidates(scenario.sizes.begin(), scenario.sizes.end());
    for (const auto& [name, value] : scenario.scalars) candidates.push_back(name);
    QStringList headings;
    for (const std::string& name : candidates) {
        if (!usual_.contains(name) || scenario.scalar_formulas.contains(name) || std::ranges::count(names_, name) != 0)
            continue;
        names_.push_back(name);
        headings << QString::fromStdString(name);
    }
    table_->setAccessibleName(tr("Test cases"));
    table_->setColumnCount(static_cast<int>(names_.size()));
    table_->setHorizontalHeaderLabels(headings);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table_->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table_->setTabKeyNavigation(false);
    for (const auto& values : cases) add_row(table_->rowCount(), values);
    QPushButton* add = make_tool(tr("Add a case"), "small-tool");
    QPushButton* remove = make_tool(tr("Remove the case"), "small-tool");
    connect(add, &QPushButton::clicked, this, [this] {
        const int row = table_->currentRow() < 0 ? table_->rowCount() : table_->currentRow() + 1;
        add_row(row, {});
        table_->setCurrentCell(row, 0);
    });
    connect(remove, &QPushButton::clicked, this, [this] {
        if (table_->rowCount() > 1) table_->removeRow(table_->currentRow());
    });
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addWidget(table_, 1);
    column->addWidget(boxed("", QBoxLayout::LeftToRight, {add, remove}, 4));
}

void CaseTable::add_row(int row, const std::map<std::string, std::string>& values) {
    table_->insertRow(row);
    for (int column = 0; const std::string& name : names_)
        table_->setItem(
            row, column++,
            new QTableWidgetItem(QString::fromStdString((values.contains(name) ? values : usual_).at(name))));
}

CaseTable::Cases CaseTable::cases() const {
    Cases cases(table_->rowCount());
    for (int row = 0; row < table_->rowCount(); ++row)
        for (int column = 0; const std::string& name : names_)
            if (const QString value = table_->item(row, column++)->text().trimmed(); !value.isEmpty())
                cases[row][name] = value.toStdString();
    return cases;
}

}  // namespace gridlens::ui
