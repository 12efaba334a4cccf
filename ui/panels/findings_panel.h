#pragma once

#include <QWidget>
#include <array>

#include "ui/panels/notices.h"

class QLabel;
class QPushButton;

namespace gridlens::ui {

/// Beside the editor: a card for each notice. It takes no room while there is none.
class FindingsPanel : public QWidget {
    Q_OBJECT

public:
    explicit FindingsPanel(Workspace& workspace, QWidget* parent = nullptr);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Card {
        QWidget* frame;
        QLabel *title, *body;
        QPushButton* show;
        std::array<QPushButton*, Notice::most_actions> actions;
    };

    void refresh();
    void add_card();
    /// Takes a copy, since running it replaces the notices.
    void run(std::function<void()> action);

    Workspace& workspace_;
    std::vector<Notice> notices_;
    std::vector<Card> cards_;  ///< Used again from run to run, since making widgets takes longer than a run on a card.
};

}  // namespace gridlens::ui
