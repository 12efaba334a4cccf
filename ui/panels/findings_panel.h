#pragma once

#include <QWidget>
#include <vector>

class QLabel;

namespace gridlens::ui {

class Workspace;

/// What the trace found wrong, or that it found nothing. Each finding links to its example.
class FindingsPanel : public QWidget {
    Q_OBJECT

public:
    explicit FindingsPanel(Workspace& workspace, QWidget* parent = nullptr);

private:
    struct Card {
        QWidget* frame;
        QLabel *title, *body;
        QWidget* show;
    };
    struct Entry;

    [[nodiscard]] std::vector<Entry> entries() const;
    void refresh();
    void add_card();

    Workspace& workspace_;
    std::vector<Card> cards_;  ///< Used again from run to run, since making widgets takes longer than a run on a card.
};

}  // namespace gridlens::ui
