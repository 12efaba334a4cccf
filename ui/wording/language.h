#pragma once

#include <QString>
#include <map>
#include <string>

namespace gridlens::wording {

/// One text of a lesson's, by language.
using Words = std::map<std::string, std::string>;

// A language is `en` or `zh`.
std::string system_language();
const std::string& language();
/// Needs an application, and holds for as long as that lives.
void use_language(const std::string& code);

/// In the language in use, or else in any that it has.
QString in_language(const Words& words);

}  // namespace gridlens::wording
