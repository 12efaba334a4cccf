#include "ui/shell/theme.h"

#include <QApplication>
#include <QFile>
#include <QPalette>
#include <QSettings>
#include <algorithm>

#include "ui/paint/colours.h"
#include "ui/paint/packaged_fonts.h"

namespace gridlens::ui {
namespace {

constexpr double usual_pixel_size = 13;
constexpr const char* dark_key = "theme/dark";
constexpr const char* type_key = "theme/type_percent";

QPalette palette_for(const Colours& colours) {
    QPalette palette(colours.raised, colours.window);
    // Fusion's frames are invisible on a dark background, so in the dark theme a field gets its own shade instead.
    palette.setColor(QPalette::Base, &colours == &Colours::dark() ? colours.raised : colours.panel);
    palette.setColor(QPalette::ToolTipBase, colours.panel);
    palette.setColor(QPalette::Highlight, colours.accent);
    palette.setColor(QPalette::HighlightedText, colours.on_accent);
    palette.setColor(QPalette::Link, colours.accent);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, mix(colours.muted, colours.window, 0.45));
    }
    return palette;
}

QString style_sheet(const Colours& colours, double pixel_size) {
    QFile file(QStringLiteral(":/styles/theme.qss"));
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const auto size = [&](double factor) { return QStringLiteral("%1px").arg(qRound(pixel_size * factor)); };
    const std::initializer_list<std::pair<const char*, QString>> values{
        {"$window", colours.window.name()},
        {"$panel", colours.panel.name()},
        {"$canvas", colours.canvas.name()},
        {"$raised", colours.raised.name()},
        {"$border", colours.border.name()},
        {"$text", colours.text.name()},
        {"$muted", colours.muted.name()},
        {"$accent", colours.accent.name()},
        {"$on_accent", colours.on_accent.name()},
        {"$good", colours.good.name()},
        {"$warning", colours.warning.name()},
        {"$error", colours.error.name()},
        {"$faint", mix(colours.muted, colours.raised, 0.55).name()},
        {"$done", mix(colours.good, colours.raised, 0.6).name()},
        {"$usual", size(1)},
        {"$small", size(0.92)},
        {"$large", size(1.15)},
        {"$huge", size(1.4)},
        {"$mono", code_font_family()},
    };
    for (const auto& [name, value] : values) sheet.replace(QLatin1String(name), value);
    return sheet;
}

}  // namespace

Theme Theme::load() {
    const QSettings settings;
    return {settings.value(dark_key, &Colours::current() == &Colours::dark()).toBool(),
            std::clamp(settings.value(type_key, usual_type).toInt(), smallest_type, largest_type)};
}

void Theme::save() const {
    QSettings settings;
    settings.setValue(dark_key, dark);
    settings.setValue(type_key, type_percent);
}

void Theme::apply() const {
    const Colours& colours = dark ? Colours::dark() : Colours::light();
    // The style sheet is cleared first, because widgets under a style sheet keep their old palette.
    qApp->setStyleSheet({});
    QApplication::setStyle(QStringLiteral("Fusion"));
    QApplication::setPalette(palette_for(colours));
    qApp->setStyleSheet(style_sheet(colours, usual_pixel_size * type_percent / 100));
    // Each new style brings back the system's own fonts for lists and menus, which would not match a packaged one.
    QApplication::setFont(QApplication::font());
}

}  // namespace gridlens::ui
