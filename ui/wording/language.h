#pragma once

#include <QString>
#include <map>
#include <string>

namespace gridlens::wording {

/// A text from a lesson, keyed by language.
using LocalizedText = std::map<std::string, std::string>;

// A language is `en` or `zh`.
std::string system_language();
const std::string& language();
/// Needs a Qt application, and stays in effect for as long as that application exists.
void use_language(const std::string& code);

/// The text in the current language, or in any other if it has no such translation.
QString in_language(const LocalizedText& words);

}  // namespace gridlens::wording
