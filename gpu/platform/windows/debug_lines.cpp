#include "gpu/platform/debug_lines.h"

#include <mutex>

#include "gpu/platform/windows/basics.h"
// This must follow windows.h.
#include <dbghelp.h>

namespace gridlens::platform {

std::vector<DebugLine> find_debug_lines(const std::filesystem::path& program,
                                        const std::vector<std::uint64_t>& addresses,
                                        const std::filesystem::path& /*tool_folder*/) {
    // DbgHelp is for one thread at a time. It takes any value in place of a process, if it is only to read files.
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    const HANDLE session = &mutex;
    SymSetOptions(SYMOPT_LOAD_LINES | SYMOPT_FAIL_CRITICAL_ERRORS);
    if (!SymInitializeW(session, program.parent_path().c_str(), FALSE)) throw_last_error();
    const std::shared_ptr<void> cleanup(session, SymCleanup);
    SymLoadModuleExW(session, nullptr, program.c_str(), nullptr, 0, 0, nullptr, 0);
    std::vector<DebugLine> lines;
    for (const std::uint64_t address : addresses) {
        IMAGEHLP_LINEW64 found{};
        found.SizeOfStruct = sizeof found;
        if (DWORD offset = 0; SymGetLineFromAddrW64(session, address, &offset, &found) && found.LineNumber != 0)
            lines.push_back({address, found.FileName, static_cast<int>(found.LineNumber)});
    }
    return lines;
}

}  // namespace gridlens::platform
