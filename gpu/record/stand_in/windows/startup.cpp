// Prepares the program's process before `main`, and handles the exceptions that would end it.
#include <fcntl.h>
#include <io.h>

#include <csignal>
#include <cstdio>

#include "gpu/record/stand_in/connection.h"
#include "gpu/record/stand_in/system.h"
#include "gpu/record/stand_in/windows/handles.h"

namespace gridlens::stand_in {
namespace {

HANDLE main_thread = nullptr;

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
/// opens the page, and the instruction runs again.
LONG WINAPI on_any_exception(EXCEPTION_POINTERS* exception) {
    const EXCEPTION_RECORD& record = *exception->ExceptionRecord;
    // There may be too little stack left to search for a handler.
    if (record.ExceptionCode == STATUS_STACK_OVERFLOW)
        end_with_report({0, call_stack_at(*exception->ContextRecord)}, STATUS_STACK_OVERFLOW);
    if (record.ExceptionCode != STATUS_ACCESS_VIOLATION) return EXCEPTION_CONTINUE_SEARCH;
    const Address address = record.ExceptionInformation[1];
    MEMORY_BASIC_INFORMATION page{};
    const bool may_retry =
        VirtualQuery(pointer_to(address), &page, sizeof page) != 0 && page.State == MEM_COMMIT &&
        send_request(protocol::HostPageFault{address}, call_stack_at(*exception->ContextRecord)).reply.may_retry;
    return may_retry ? EXCEPTION_CONTINUE_EXECUTION : EXCEPTION_CONTINUE_SEARCH;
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

DWORD WINAPI wait_for_end(void* event) {
    if (WaitForSingleObject(event, INFINITE) == WAIT_OBJECT_0) end_as_interrupted();
    return 0;
}

/// The priority puts this before the program's own constructors, which may call the runtime.
[[gnu::constructor(101)]] void prepare_process() {
    inherited_file<protocol::socket_descriptor>();
    inherited_file<protocol::shared_file_descriptor>();
    // Windows has no line buffering, and would change the ends of lines.
    for (std::FILE* stream : {stdout, stderr}) {
        std::setvbuf(stream, nullptr, _IONBF, 0);
        _setmode(_fileno(stream), _O_BINARY);
    }
    // Neither a crash nor a failed `assert` may open a dialog.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    _set_error_mode(_OUT_TO_STDERR);
    // The handlers need room even if the program has crashed by overflowing its stack.
    ULONG handler_stack_bytes = 1 << 17;
    SetThreadStackGuarantee(&handler_stack_bytes);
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
