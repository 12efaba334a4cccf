// What the Start menu runs. `gridlens.exe` is a console program, so Windows would open a console for it. This starts it
// with a hidden one, which its compilers then share.
#include <windows.h>

#include <string>

#include "gpu/platform/process.h"

int WINAPI wWinMain(HINSTANCE /*instance*/, HINSTANCE /*previous*/, PWSTR arguments, int /*show*/) {
    const std::filesystem::path program = gridlens::platform::own_folder() / "gridlens.exe";
    std::wstring line = L'"' + program.wstring() + L"\" " + arguments;
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    PROCESS_INFORMATION started{};
    if (CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, FALSE, CREATE_NO_WINDOW, nullptr, nullptr,
                       &startup, &started)) {
        AllowSetForegroundWindow(started.dwProcessId);
        return 0;
    }
    MessageBoxW(
        nullptr,
        (L"gridlens could not start " + program.wstring() + L". If it is in a zip file, extract all of that first.")
            .c_str(),
        L"gridlens", MB_ICONERROR);
    return 1;
}
