#pragma once

#include <QString>

namespace gridlens::wording {

/// Turns a lesson's text into HTML. Backticks mark code, two asterisks mark a term, and line breaks stay. Nothing else
/// in it becomes markup.
QString lesson_html(const QString& text);

}  // namespace gridlens::wording
