#include "gpu/record/build_notes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

namespace gridlens::record {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BuildNote, path, macros, include_folders, architecture)

namespace {

constexpr std::string_view note_start = "\1gridlens source\1";

}  // namespace

std::string assembly_for(const BuildNote& note) {
    // A path may hold any bytes, which MessagePack keeps and JSON would refuse.
    std::vector<std::uint8_t> bytes(note_start.begin(), note_start.end());
    nlohmann::json::to_msgpack(note, bytes);
    return fmt::format(".pushsection .gridlens; .byte {}; .popsection", fmt::join(bytes, ","));
}

std::vector<BuildNote> find_build_notes(std::string_view program) {
    std::vector<BuildNote> notes;
    for (std::size_t at = 0; (at = program.find(note_start, at)) != std::string_view::npos;) {
        at += note_start.size();
        try {
            notes.push_back(nlohmann::json::from_msgpack(program.begin() + at, program.end(), false).get<BuildNote>());
        } catch (const nlohmann::json::exception&) {
            // These bytes only looked like the start of a note.
        }
    }
    return notes;
}

}  // namespace gridlens::record
