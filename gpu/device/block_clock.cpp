#include "gpu/device/block_clock.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "gpu/ptx/instruction_table.h"
#include "gpu/ptx/lexer.h"

namespace gridlens::device {
namespace {

/// PTX that puts the address of the block's stamp in `%stamp` and the time in `%now`, and makes `%one` true in the
/// first active lane only.
constexpr std::string_view find_stamp = R"(
.reg .b32 %index, %size, %part; .reg .b64 %stamp, %now; .reg .pred %one;
mov.u64 %now, %globaltimer;
mov.u32 %index, %ctaid.z;
mov.u32 %size, %nctaid.y; mov.u32 %part, %ctaid.y; mad.lo.u32 %index, %index, %size, %part;
mov.u32 %size, %nctaid.x; mov.u32 %part, %ctaid.x; mad.lo.u32 %index, %index, %size, %part;
ld.const.u64 %stamp, [gridlens_block_log]; mad.wide.u32 %stamp, %index, 24, %stamp;
activemask.b32 %size; mov.u32 %part, %lanemask_lt; and.b32 %size, %size, %part; setp.eq.u32 %one, %size, 0;
)";
static_assert(sizeof(BlockStamp) == 24);

constexpr std::string_view note_start = R"(mov.u32 %index, %tid.x; mov.u32 %part, %tid.y; or.b32 %index, %index, %part;
mov.u32 %part, %tid.z; or.b32 %index, %index, %part; setp.eq.u32 %one, %index, 0;
mov.u32 %part, %smid; @%one st.global.u64 [%stamp], %now; @%one st.global.u32 [%stamp+16], %part;
)";
constexpr std::string_view note_end = "@%one red.global.max.u64 [%stamp+8], %now;\n";

}  // namespace

std::string with_block_clock(const std::string& ptx, const std::string& entry) {
    std::string text;
    std::size_t copied = 0;
    const auto insert = [&](const char* place, const std::string& more) {
        const auto end = static_cast<std::size_t>(place - ptx.data());
        text.append(ptx, copied, end - copied).append(more);
        copied = end;
    };
    const auto stamp = [](std::string_view note) { return fmt::format("\n{{{}{}}}\n", find_stamp, note); };
    bool in_entry = false;
    int depth = 0;
    const char* guard = nullptr;
    for (ptx::Lexer lexer(ptx); lexer.peek().kind != ptx::Token::End;) {
        const ptx::Token token = lexer.take();
        if (token.kind == ptx::Token::String) continue;
        if (token.text == ".address_size") {
            const std::string_view bits = lexer.take().text;
            insert(bits.end(), fmt::format("\n.const .u64 {};", block_log_variable));
        }
        if (token.text == ".entry") in_entry = lexer.at(entry);
        if (token.text == "{" && depth++ == 0 && in_entry) insert(token.text.end(), stamp(note_start));
        if (token.text == "}" && --depth == 0) in_entry = false;
        if (token.text == "@" || token.text == ";") guard = token.text == "@" ? token.text.data() : nullptr;
        // The stamp goes before any guard. Lanes that the guard keeps running stamp again later, and the latest stamp
        // counts.
        const ptx::Opcode opcode = ptx::find_opcode(token.text.substr(0, token.text.find('.')), {});
        if (opcode == ptx::Opcode::Exit || (in_entry && opcode == ptx::Opcode::Ret))
            insert(guard != nullptr ? guard : token.text.data(), stamp(note_end));
    }
    return text.append(ptx, copied);
}

Schedule read_stamps(std::span<const BlockStamp> stamps, std::uint32_t sms) {
    const std::uint64_t origin = std::ranges::min(stamps, {}, &BlockStamp::start).start;
    const std::uint64_t length = std::ranges::max(stamps, {}, &BlockStamp::end).end - origin;
    // A tick is the timer's resolution, or longer if the tick counts would not fit in 32 bits.
    std::uint64_t tick = 0;
    for (const BlockStamp& stamp : stamps) tick = std::gcd(tick, std::gcd(stamp.start - origin, stamp.end - origin));
    tick = std::max(tick, (length >> 30) + 1);
    Schedule schedule{{}, sms, static_cast<std::uint32_t>(tick)};
    schedule.blocks.reserve(stamps.size());
    for (const BlockStamp& stamp : stamps) {
        const auto start = static_cast<std::uint32_t>((stamp.start - origin) / tick);
        const auto end = static_cast<std::uint32_t>((stamp.end - origin) / tick);
        schedule.blocks.push_back({static_cast<std::uint32_t>(stamp.sm), start, std::max(end, start + 1)});
        schedule.sms = std::max(schedule.sms, schedule.blocks.back().sm + 1);
    }
    return schedule;
}

}  // namespace gridlens::device
