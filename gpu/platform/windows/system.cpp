#include "gpu/platform/system.h"

#include <cxxabi.h>

#include <fcntl.h>
#include <io.h>

#include <bit>
#include <cstdio>

#include "gpu/platform/windows/basics.h"

namespace gridlens::platform {
namespace {

/// When a thread ends, MinGW frees its `thread_local` variables and runs their destructors, in the order in which the
/// process first needed each of the two (GCC bug 83562). Asking for a destructor this early makes those run first.
[[gnu::constructor(101)]] void destroy_thread_locals_before_freeing_them() {
    abi::__cxa_thread_atexit([](void*) {}, nullptr, nullptr);
}

}  // namespace

unsigned available_cores() {
    DWORD_PTR allowed = 1;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return std::max(std::popcount(allowed), 1);
}

bool is_standard_error_a_terminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode);
}

void prepare_standard_streams() {
    // The console is the shell's too, so it gets its code page back.
    static const UINT earlier_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(earlier_page); });
    for (std::FILE* stream : {stdout, stderr}) {
        _setmode(_fileno(stream), _O_BINARY);
        const auto console = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
        if (DWORD mode = 0; GetConsoleMode(console, &mode))
            SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
}

void handle_interrupts(std::function<bool()> handler) {
    static std::function<bool()> kept;
    kept = std::move(handler);
    // Windows calls this on a new thread. Wine's own handler would end the process with the status of success.
    SetConsoleCtrlHandler(
        [](DWORD /*event*/) -> BOOL {
            if (kept()) TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
            return TRUE;
        },
        TRUE);
}

}  // namespace gridlens::platform
