#pragma once

#include <QCoreApplication>
#include <QWidget>

#include "gpu/model/scenario.h"

class QTableWidget;

namespace gridlens::ui {

/// Edits an exercise's test cases: a row for each case, and a column for each scalar argument.
class CaseTable : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(CaseTable)

public:
    using Cases = std::vector<std::map<std::string, std::string>>;

    CaseTable(const Scenario& scenario, const Cases& cases);

    /// An empty cell leaves the argument as the scenario has it.
    [[nodiscard]] Cases cases() const;

private:
    void add_row(int row, const std::map<std::string, std::string>& values);

    std::vector<std::string> names_;
    std::map<std::string, std::string> usual_;
    QTableWidget* table_;
};

}  // namespace gridlens::ui
