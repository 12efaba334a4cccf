#include "ui/paint/packaged_fonts.h"

#include <QDir>
#include <QFontDatabase>
#include <QGuiApplication>

namespace gridlens::ui {
namespace {

QFileInfoList packaged_fonts() {
    return QDir(QCoreApplication::applicationDirPath() + "/fonts").entryInfoList({"DejaVu*.ttf"});
}

}  // namespace

void use_packaged_fonts() {
    const QFileInfoList files = packaged_fonts();
    if (files.isEmpty()) return;
    for (const QFileInfo& file : files) QFontDatabase::addApplicationFont(file.filePath());
    // DejaVu has no Chinese.
    QFont font = QGuiApplication::font();
    font.setFamilies({QStringLiteral("DejaVu Sans"), QStringLiteral("Microsoft YaHei UI"), font.family()});
    QGuiApplication::setFont(font);
}

QString code_font_family() {
    return packaged_fonts().isEmpty() ? QFontDatabase::systemFont(QFontDatabase::FixedFont).family()
                                      : QStringLiteral("DejaVu Sans Mono");
}

}  // namespace gridlens::ui
