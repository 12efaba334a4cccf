#include "ui/views/common/margin_notes.h"

#include <QCoreApplication>

#include "gpu/analysis/hints.h"
#include "ui/wording/costs.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {
namespace {

struct Margin {
    Q_DECLARE_TR_FUNCTIONS(Margin)
};

}  // namespace

std::map<int, CodeView::Note> margin_notes(const Traffic& traffic, const std::string& file) {
    std::map<int, CodeView::Note> notes;
    for (const LineActivity& line : traffic.lines)
        if (line.where.file == file)
            notes[line.where.line] = {
                line.active_lanes(),
                {},
                false,
                Margin::tr("%1 of 32 lanes are active here, on average.").arg(wording::average(line.active_lanes()))};
    std::map<int, std::pair<double, bool>> worst;
    for (const AccessTraffic& access : traffic.accesses) {
        const Cost& cost = access.cost;
        const rules::MemorySpace space = space_of(access.memory);
        if (access.where.file != file || space == rules::LocalSpace) continue;
        CodeView::Note& note = notes[access.where.line];
        const QString each = wording::transfers(space, cost.per_request(cost.transfers));
        note.detail += '\n' + Margin::tr("%1: %2 in %3, so %4 per request.")
                                  .arg(wording::access_name(access),
                                       wording::transfers(space, static_cast<double>(cost.transfers)),
                                       wording::requests(cost.requests), each);
        const std::pair rank(cost.excess(), space == rules::SharedSpace && access.access == rules::Load);
        if (rank <= worst[access.where.line]) continue;
        worst[access.where.line] = rank;
        note = {cost.per_request(cost.lanes), each, hint_for(access).has_value(), note.detail};
    }
    return notes;
}

}  // namespace gridlens::ui
