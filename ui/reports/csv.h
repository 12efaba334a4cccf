#pragma once

#include <QString>

namespace gridlens::reports {

/// A name may come from someone else's file, and must not become a spreadsheet's formula.
inline QString csv_text(QString cell) {
    if (!cell.isEmpty() && !cell.front().isLetterOrNumber() && cell.front() != '/' && cell.front() != '.')
        cell.prepend('\'');
    return cell.isEmpty() ? cell : '"' + cell.replace('"', QStringLiteral("\"\"")) + '"';
}

}  // namespace gridlens::reports
