#pragma once

#include <QString>
#include <optional>

// The numbers in a lesson's text, which `docs/teaching.md` lists. Each comes from what has just been run.
namespace gridlens::ui {

class Workspace;

/// Nothing for an unknown one, and while it is not to be had.
std::optional<QString> find_fact(Workspace& workspace, const QString& name);

/// Replaces each `{fact}`, with an ellipsis while there is none.
QString with_facts(Workspace& workspace, QString text);

}  // namespace gridlens::ui
