#pragma once

#include <QAbstractTableModel>

#include "gpu/record/transcript.h"

namespace gridlens::ui {

/// A program's steps as rows: the line, the call, and what it worked on.
class CallList : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Line, Call, Detail, Columns };

    using QAbstractTableModel::QAbstractTableModel;

    /// Rows keep their place while a transcript grows.
    void show(std::shared_ptr<const record::Transcript> transcript);

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override { return Columns; }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    [[nodiscard]] std::optional<Severity> worst_at(std::size_t row) const;

    std::shared_ptr<const record::Transcript> transcript_;
};

}  // namespace gridlens::ui
