#pragma once

#include <QWidget>
#include <array>

#include "ui/session/document.h"
#include "ui/session/inspection.h"
#include "ui/session/program_model.h"
#include "ui/session/review.h"
#include "ui/session/run_model.h"
#include "ui/session/scenario_model.h"
#include "ui/session/selection_model.h"
#include "ui/session/view_model.h"
#include "ui/views/common/notices.h"

class QLabel;
class QPushButton;

namespace gridlens::ui {

/// Beside the editor: a card for each notice. It takes no room while there is none.
class FindingsPanel : public QWidget {
    Q_OBJECT

public:
    explicit FindingsPanel(const NoticeModels& models, QWidget* parent = nullptr);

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
    void open(std::size_t index);
    /// Takes the action by value, because running it replaces the notice that owns it.
    void run(std::function<void()> action);

    NoticeModels models_;
    std::vector<Notice> notices_;
    std::vector<Card> cards_;  ///< Reused between runs, because making widgets takes longer than a GPU run.
};

}  // namespace gridlens::ui
