#include "ui/views/common/call_list.h"

#include <QFont>

#include "ui/paint/colours.h"
#include "ui/wording/program.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {

void CallList::show(std::shared_ptr<const record::Transcript> transcript) {
    if (transcript == transcript_) return;
    const int before = rowCount({});
    const int after = transcript ? static_cast<int>(transcript->steps.size()) : 0;
    if (after < before) beginResetModel();
    if (after > before) beginInsertRows({}, before, after - 1);
    transcript_ = std::move(transcript);
    if (after < before) endResetModel();
    if (after > before) endInsertRows();
    if (after != 0) Q_EMIT dataChanged(index(0, 0), index(after - 1, Detail));
}

int CallList::rowCount(const QModelIndex& parent) const {
    return transcript_ && !parent.isValid() ? static_cast<int>(transcript_->steps.size()) : 0;
}

std::optional<Severity> CallList::worst_at(std::size_t row) const {
    const record::RuntimeCall& step = transcript_->steps[row];
    for (const Severity severity : {Severity::Error, Severity::Warning}) {
        if (step.report && has_any(step.report->outcome.findings, severity)) return severity;
        if (step.is_refused && severity == Severity::Error) return severity;
        for (const record::HostFinding& finding : transcript_->findings)
            if (finding.step == row && finding.severity() == severity) return severity;
    }
    return std::nullopt;
}

QVariant CallList::data(const QModelIndex& index, int role) const {
    const record::RuntimeCall& step = transcript_->steps[index.row()];
    const Colours& colours = Colours::current();
    const auto detail = [&] { return wording::describe(step); };
    if (role == Qt::DisplayRole) {
        const QString file = transcript_->project.is_one_file() ? QString() : wording::text(step.where.file) + ':';
        if (index.column() == Line) return step.where.line != 0 ? file + QString::number(step.where.line) : QString();
        if (index.column() == Detail) return detail();
        const std::optional<Severity> worst = worst_at(index.row());
        return (!worst                     ? QString()
                : worst == Severity::Error ? QStringLiteral("✕ ")
                                           : QStringLiteral("▲ ")) +
               wording::headline(step);
    }
    if (role == Qt::ToolTipRole)
        return QStringLiteral("<p style='white-space:pre'>%1</p>")
            .arg(tr("%1, line %2: %3 %4")
                     .arg(wording::text(step.where.file), QString::number(step.where.line), wording::headline(step),
                          detail())
                     .toHtmlEscaped());
    if (role == Qt::TextAlignmentRole && index.column() == Line)
        return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
    if (role == Qt::FontRole && index.column() == Call && step.report) {
        QFont bold;
        bold.setBold(true);
        return bold;
    }
    if (role != Qt::ForegroundRole) return {};
    if (index.column() != Call) return index.column() == Line ? colours.muted : colours.text;
    if (const std::optional<Severity> worst = worst_at(index.row()))
        return worst == Severity::Error ? colours.error : colours.warning;
    return step.scenario ? colours.accent : colours.muted;
}

}  // namespace gridlens::ui
