#pragma once

#include <QCoreApplication>

#include "ui/widgets/segmented_control.h"
#include "ui/wording/language.h"

namespace gridlens::ui {

/// Chooses which language's words an editor shows. It starts with the window's.
class LanguageChoice : public SegmentedControl {
    Q_DECLARE_TR_FUNCTIONS(LanguageChoice)

public:
    LanguageChoice()
        : SegmentedControl(tr("Language of the text"), {QStringLiteral("English"), QStringLiteral("中文")}) {
        set_current(wording::language() == "zh" ? 1 : 0);
    }

    [[nodiscard]] std::string language() const { return button(1)->isChecked() ? "zh" : "en"; }
    [[nodiscard]] std::string other_language() const { return language() == "zh" ? "en" : "zh"; }
};

}  // namespace gridlens::ui
