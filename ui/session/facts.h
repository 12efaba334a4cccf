#pragma once

#include <QStringList>
#include <optional>

// A lesson cannot state its numbers outright, because they depend on the card, the compiler and whatever the user has
// changed. Its text has placeholders such as `{threads}` instead, which are called facts and are listed in
// `docs/authoring.md`. Each is looked up in the session's latest results. These arrive one by one, so the text is
// filled in again whenever `Course::facts_changed` is emitted.
namespace gridlens::ui {

struct Session;

/// Returns nothing if the name is unknown, or if the value is not available yet.
std::optional<QString> find_fact(Session& session, const QString& name);

/// The names of the text's placeholders.
QStringList facts_in(const QString& text);

/// Replaces each `{fact}` with its value, or with an ellipsis while it has none.
QString with_facts(Session& session, QString text);

}  // namespace gridlens::ui
