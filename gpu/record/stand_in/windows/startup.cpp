// Prepares the program's process before `main`, and handles the exceptions that would end it.
#include <cxxabi.h>
#include <fcntl.h>
#include <io.h>

#include <array>
#include <csignal>
#include <cstdio>

#include "gpu/record/stand_in/connection.h"
#include "gpu/record/stand_in/system.h"
#include "gpu/record/stand_in/windows/handles.h"

namespace gridlens::stand_in {
namespace {

HANDLE main_thread = nullptr;
/// A thread that has overflowed its stack sets these, and leaves the report to a thread that has room for it.
const CONTEXT* overflow_context = nullptr;
HANDLE overflow_event = nullptr;

protocol::CallStack call_stack_at(CONTEXT context) {
    protocol::CallStack call_stack{};
    // The first address is no return address, but will be taken for one.
    call_stack[0] = context.Rip + 1;
    for (std::size_t depth = 1; depth < call_stack.size(); ++depth) {
        DWORD64 image = 0;
        if (auto* function = RtlLookupFunctionEntry(context.Rip, &image, nullptr)) {
            void* handler_data = nullptr;
            DWORD64 frame = 0;
            RtlVirtualUnwind(UNW_FLAG_NHANDLER, image, context.Rip, function, &context, &handler_data, &frame, nullptr);
        } else if (depth == 1) {
            // A function that calls no other has no entry, and nothing on the stack but its return address.
            context.Rip = *static_cast<const DWORD64*>(pointer_to(context.Rsp));
            context.Rsp += sizeof context.Rip;
        } else {
            break;
        }
        call_stack[depth] = context.Rip;
    }
    return call_stack;
}

void end_with_report(const protocol::CrashReport& report, DWORD code) {
    write_shared_file(&report, sizeof report, 0);
    TerminateProcess(GetCurrentProcess(), code);
}

/// gridlens protects the pages that queued work still uses. If the fault is on one of those, it reports the race and
/// opens the page, and the instruction runs again. It is not inlined, because it needs much stack.
[[gnu::noinline]] bool may_retry_access(const EXCEPTION_POINTERS& exception) {
    const Address address = exception.ExceptionRecord->ExceptionInformation[1];
    MEMORY_BASIC_INFORMATION page{};
    return VirtualQuery(pointer_to(address), &page, sizeof page) != 0 && page.State == MEM_COMMIT &&
           send_request(protocol::HostPageFault{address}, call_stack_at(*exception.ContextRecord)).reply.may_retry;
}

LONG WINAPI on_any_exception(EXCEPTION_POINTERS* exception) {
    const DWORD code = exception->ExceptionRecord->ExceptionCode;
    if (code == STATUS_STACK_OVERFLOW) {
        overflow_context = exception->ContextRecord;
        SetEvent(overflow_event);
        Sleep(INFINITE);
    }
    return code == STATUS_ACCESS_VIOLATION && may_retry_access(*exception) ? EXCEPTION_CONTINUE_EXECUTION
                                                                           : EXCEPTION_CONTINUE_SEARCH;
}

LONG WINAPI on_unhandled_exception(EXCEPTION_POINTERS* exception) {
    const EXCEPTION_RECORD& record = *exception->ExceptionRecord;
    // GCC's exceptions have codes that start so. If nothing catches one, its runtime goes on to `std::terminate`.
    constexpr DWORD gcc_mark = 0x20474343, gcc_mask = 0x20FFFFFF;
    if ((record.ExceptionCode & gcc_mask) == gcc_mark) return EXCEPTION_CONTINUE_EXECUTION;
    end_with_report({record.ExceptionCode == STATUS_ACCESS_VIOLATION ? record.ExceptionInformation[1] : 0,
                     call_stack_at(*exception->ContextRecord)},
                    record.ExceptionCode);
    return EXCEPTION_CONTINUE_SEARCH;
}

void end_as_interrupted() {
    CONTEXT context{};
    context.ContextFlags = CONTEXT_FULL;
    SuspendThread(main_thread);
    GetThreadContext(main_thread, &context);
    end_with_report({0, call_stack_at(context)}, STATUS_CONTROL_C_EXIT);
}

/// This thread ends with the main one, so that it never keeps the process alive.
DWORD WINAPI wait_for_end(void* end_event) {
    const std::array<HANDLE, 3> causes{end_event, overflow_event, main_thread};
    const DWORD cause = WaitForMultipleObjects(causes.size(), causes.data(), FALSE, INFINITE) - WAIT_OBJECT_0;
    if (cause == 0) end_as_interrupted();
    if (cause == 1) end_with_report({0, call_stack_at(*overflow_context)}, STATUS_STACK_OVERFLOW);
    DWORD code = 0;
    GetExitCodeThread(main_thread, &code);
    return code;
}

/// The priority puts this before the program's own constructors, which may call the runtime.
[[gnu::constructor(101)]] void prepare_process() {
    inherited_file<protocol::socket_descriptor>();
    inherited_file<protocol::shared_file_descriptor>();
    // The destructors of `thread_local` variables must be asked for before any such variable is (GCC bug 83562).
    abi::__cxa_thread_atexit([](void*) {}, nullptr, nullptr);
    // Windows has no line buffering, and would change the ends of lines.
    for (std::FILE* stream : {stdout, stderr}) {
        std::setvbuf(stream, nullptr, _IONBF, 0);
        _setmode(_fileno(stream), _O_BINARY);
    }
    // Neither a crash nor a failed `assert` may open a dialog.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    _set_error_mode(_OUT_TO_STDERR);
    overflow_event = CreateEventW(nullptr, TRUE, FALSE, nullptr);
    AddVectoredExceptionHandler(TRUE, on_any_exception);
    SetUnhandledExceptionFilter(on_unhandled_exception);
    std::signal(SIGABRT, [](int) { end_with_report({0, capture_call_stack()}, STATUS_STACK_BUFFER_OVERRUN); });
    main_thread = OpenThread(THREAD_ALL_ACCESS, FALSE, GetCurrentThreadId());
    SetConsoleCtrlHandler(
        [](DWORD /*event*/) -> BOOL {
            end_as_interrupted();
            return TRUE;
        },
        TRUE);
    CreateThread(nullptr, 0, wait_for_end, inherited_handle("GRIDLENS_END_EVENT"), 0, nullptr);
}

}  // namespace
}  // namespace gridlens::stand_in
