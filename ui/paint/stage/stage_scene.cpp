#include "ui/paint/stage/stage_scene.h"

#include <algorithm>
#include <cstring>

#include "gpu/steps/worked_value.h"
#include "ui/paint/colours.h"

namespace gridlens::ui {
namespace {

bool holds_text(const steps::Array& array) {
    constexpr std::size_t sample = 256;
    if (array.type.bytes != 1 || !array.initial || array.shape.rank() != 1) return false;
    const std::span start(reinterpret_cast<const unsigned char*>(array.initial->bytes().data()),
                          std::min(array.initial->size(), sample));
    const auto letters = static_cast<std::size_t>(
        std::ranges::count_if(start, [](unsigned char c) { return c < 128 && QChar::isLetter(c); }));
    return 2 * letters > start.size() &&
           std::ranges::none_of(start, [](unsigned char c) { return c != 0 && c < ' ' && !QChar::isSpace(c); });
}

/// A flat shared array with whole rows for a block with two axes is a tile.
std::int64_t row_length_of(const steps::BlockRun& run, const steps::Array& array) {
    if (array.shape.rank() > 1) return array.shape.x;
    if (array.matrix_row_length != 0) return array.matrix_row_length;
    const Dim3 block = run.launch.block;
    return array.kind == steps::Array::Shared && block.rank() > 1 && array.shape.x % block.count() == 0 ? block.x : 0;
}

void find_touched_lines(const steps::ArrayUse& use, Recording::Look& look) {
    std::set<std::int64_t> columns;
    for (const std::int64_t element : use.elements) {
        const std::int64_t line = rules::element_holding(element, look.row_length);
        if (look.lines.empty() || look.lines.back() != line) look.lines.push_back(line);
        columns.insert(element - line * look.row_length);
    }
    look.columns.assign(columns.begin(), columns.end());
}

}  // namespace

Recording::Recording(steps::BlockRun recorded, const Scenario& launched)
    : run(std::move(recorded)),
      scenario(launched),
      flow(steps::find_flow(run)),
      main_result(steps::main_result(run)),
      looks(run.arrays.size()) {
    constexpr std::size_t samples = 128;
    constexpr int most_characters = 5;
    for (const steps::ArrayUse& use : flow.uses) {
        Look& look = looks[use.array];
        look.is_text = holds_text(run.arrays[use.array]);
        look.row_length = row_length_of(run, run.arrays[use.array]);
        if (look.row_length != 0) find_touched_lines(use, look);
        for (std::size_t index = 0; index < use.accesses.size(); index += use.accesses.size() / samples + 1) {
            const steps::Access& access = run.accesses[use.accesses[use.accesses.size() - 1 - index]];
            const auto length = static_cast<int>(text_at(access.cell, access.line + 1).size());
            look.characters = std::clamp(length, look.characters, most_characters);
        }
        if (run.arrays[use.array].role != steps::Array::Accumulator) continue;
        std::set<std::int64_t> threads;
        for (const steps::AccessIndex access : main_result ? main_result->accesses : std::vector<steps::AccessIndex>())
            if (run.accesses[access].cell.array == use.array) threads.insert(run.accesses[access].cell.element);
        look.is_one_threads = threads.size() <= 1;
    }
}

std::optional<Bytes> Recording::shown_value(steps::Cell cell, steps::Time time) const {
    const steps::ArrayUse* use = flow.use_of(cell.array);
    const bool is_output = use != nullptr && !use->is_input;
    return is_output && run.writes_to(cell, run.accesses_before(time)).empty() ? std::nullopt
                                                                               : run.value_at(cell, time);
}

QString Recording::text_at(steps::Cell cell, steps::Time time) const {
    constexpr int digits = 2;
    const DataType& type = run.arrays[cell.array].type;
    const std::optional<Bytes> value = shown_value(cell, time);
    if (!value || type.is_colour()) return {};
    if (const auto writes = run.writes_to(cell, run.accesses_before(time));
        !writes.empty() && run.accesses[writes.back()].is_tainted)
        return QStringLiteral("?");
    const auto byte = static_cast<char>(value->front());
    if (looks[cell.array].is_text && byte >= ' ' && byte <= '~')
        return byte == ' ' ? QStringLiteral("␣") : QString(byte);
    if (type.fields.size() != 1) return QStringLiteral("{…}");
    std::uint64_t bits = 0;
    std::memcpy(&bits, value->data() + type.fields[0].offset, type.fields[0].bytes);
    return QString::fromStdString(steps::short_number({type.fields[0].kind, type.fields[0].bytes}, bits, digits));
}

QColor Recording::colour_at(steps::Cell cell, steps::Time time) const {
    if (!run.arrays[cell.array].type.is_colour()) return {};
    const std::optional<Bytes> value = shown_value(cell, time);
    return value ? QColor(static_cast<int>((*value)[0]), static_cast<int>((*value)[1]), static_cast<int>((*value)[2]))
                 : QColor();
}

bool StageScene::shows_fragment_lanes() const {
    const steps::BlockRun& run = recording.run;
    return grain == steps::Grain::Line &&
           std::any_of(run.accesses.begin() + run.accesses_before(step.begin),
                       run.accesses.begin() + run.accesses_before(step.end),
                       [](const steps::Access& access) { return access.fragment_lane != steps::Access::no_lane; });
}

QColor StageColours::of_lane(std::uint32_t lane) const {
    // The four lanes that share a line of a tile get four hues, and every other line is paler.
    return mix(cell, QColor::fromHslF(0.08F + 0.25F * static_cast<float>(lane % 4) * 0.9F, 0.75F, 0.5F),
               lane / 4 % 2 == 0 ? 0.42 : 0.24);
}

StageColours::StageColours() {
    const Colours& colours = Colours::current();
    const bool is_dark = &colours == &Colours::dark();
    cell = is_dark ? colours.raised : colours.window;
    read = mix(cell, colours.transfer, 0.3);
    written = mix(cell, colours.compute, is_dark ? 0.4 : 0.36);
    followed = colours.keyword;
    followed_cell = mix(cell, followed, is_dark ? 0.24 : 0.15);
    other_arrows = mix(colours.panel, colours.muted, 0.6);
}

}  // namespace gridlens::ui
