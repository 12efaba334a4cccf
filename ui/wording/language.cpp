#include "ui/wording/language.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

namespace gridlens::wording {
namespace {

std::string& language_in_use() {
    static std::string code = "en";
    return code;
}

}  // namespace

std::string system_language() {
    const QStringList wanted = QLocale::system().uiLanguages();
    return !wanted.isEmpty() && wanted.front().startsWith(u"zh") ? "zh" : "en";
}

const std::string& language() { return language_in_use(); }

void use_language(const std::string& code) {
    language_in_use() = code == "zh" ? code : "en";
    QCoreApplication* application = QCoreApplication::instance();
    qDeleteAll(application->findChildren<QTranslator*>(Qt::FindDirectChildrenOnly));
    if (code != "zh") return;
    for (const QString& file : {QLibraryInfo::path(QLibraryInfo::TranslationsPath) + QStringLiteral("/qtbase_zh_CN.qm"),
                                QStringLiteral(":/translations/gridlens_zh_CN.qm")})
        if (auto* translator = new QTranslator(application); translator->load(file))
            QCoreApplication::installTranslator(translator);
}

QString in_language(const LocalizedText& words) {
    const auto own = words.find(language());
    return words.empty() ? QString() : QString::fromStdString((own != words.end() ? own : words.begin())->second);
}

}  // namespace gridlens::wording
