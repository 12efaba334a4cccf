#include "gpu/platform/process.h"

#include <algorithm>
#include <array>
#include <csignal>

#include "gpu/platform/windows/basics.h"

namespace gridlens::platform {
namespace {

/// Windows passes one line, which the C library splits again. Backslashes are doubled only before a quote.
std::wstring command_line_of(const std::vector<std::string>& arguments) {
    std::string line;
    for (const std::string& argument : arguments) {
        line += line.empty() ? "\"" : " \"";
        std::size_t backslashes = 0;
        for (const char c : argument) {
            if (c == '"') line.append(backslashes + 1, '\\');
            backslashes = c == '\\' ? backslashes + 1 : 0;
            line += c;
        }
        line.append(backslashes, '\\') += '"';
    }
    return wide(line);
}

/// The settings one after another, each with a zero at its end. Their names ignore case.
std::wstring environment_for(const ProcessSetup& setup) {
    const auto is_before = [](const std::wstring& one, const std::wstring& other) {
        return _wcsicmp(one.c_str(), other.c_str()) < 0;
    };
    std::map<std::wstring, std::wstring, decltype(is_before)> settings;
    const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> own(GetEnvironmentStringsW(),
                                                                           FreeEnvironmentStringsW);
    for (const wchar_t* next = own.get(); *next != L'\0'; next += std::wcslen(next) + 1) {
        const std::wstring text(next);
        const std::size_t equals = text.find(L'=', 1);
        settings[text.substr(0, equals)] = text.substr(equals + 1);
    }
    for (const std::string& name : setup.removed_settings) settings.erase(wide(name));
    for (const auto& [name, value] : setup.environment) settings[wide(name)] = wide(value);
    std::wstring block;
    for (const auto& [name, value] : settings) block += name + L'=' + value + L'\0';
    return block;
}

std::wstring path_of_program(const std::filesystem::path& program) {
    const wchar_t* folders = _wgetenv(L"PATH");
    if (program.has_parent_path() || folders == nullptr) return program;
    std::wstring found(MAX_PATH, L'\0');
    found.resize(SearchPathW(folders, program.c_str(), L".exe", found.size(), found.data(), nullptr));
    if (found.empty()) throw_last_error();
    return found;
}

/// The handles that a child gets. They are copies, so that no other child inherits the originals.
class InheritedHandles {
public:
    /// Returns null for a handle that is not open, as a window's standard streams are not.
    HANDLE add(HANDLE original) {
        HANDLE copy = nullptr;
        if (!DuplicateHandle(GetCurrentProcess(), original, GetCurrentProcess(), &copy, 0, TRUE, DUPLICATE_SAME_ACCESS))
            return nullptr;
        owners_.push_back(owned_handle(copy));
        return handles_.emplace_back(copy);
    }

    std::string add_as_text(HANDLE original) { return std::to_string(reinterpret_cast<std::uintptr_t>(add(original))); }

    LPPROC_THREAD_ATTRIBUTE_LIST as_attributes() {
        SIZE_T bytes = 0;
        InitializeProcThreadAttributeList(nullptr, 1, 0, &bytes);
        list_.resize(bytes);
        const auto list = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(list_.data());
        if (!InitializeProcThreadAttributeList(list, 1, 0, &bytes) ||
            !UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, handles_.data(),
                                       handles_.size() * sizeof(HANDLE), nullptr, nullptr))
            throw_last_error();
        return list;
    }

private:
    std::vector<OwnedHandle> owners_;
    std::vector<HANDLE> handles_;
    std::vector<std::byte> list_;
};

/// All processes of the job die when its handle is closed, and so also when this process dies.
void set_job_limits(HANDLE job, std::uint64_t memory_bytes = 0, std::chrono::seconds processor_time = {}) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                              (memory_bytes != 0 ? JOB_OBJECT_LIMIT_PROCESS_MEMORY : 0) |
                                              (processor_time.count() != 0 ? JOB_OBJECT_LIMIT_PROCESS_TIME : 0);
    limits.ProcessMemoryLimit = memory_bytes;
    constexpr std::int64_t ticks_in_second = 10'000'000;
    limits.BasicLimitInformation.PerProcessUserTimeLimit.QuadPart = processor_time.count() * ticks_in_second;
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
}

/// A process that an exception ends has the exception's code as its exit code.
ExitStatus status_for(DWORD code) {
    constexpr DWORD heap_corruption = 0xC0000374;
    switch (code) {
    case STATUS_CONTROL_C_EXIT: return {0, SIGINT};
    case STATUS_INTEGER_DIVIDE_BY_ZERO:
    case STATUS_INTEGER_OVERFLOW: return {0, SIGFPE};
    case STATUS_ILLEGAL_INSTRUCTION: return {0, SIGILL};
    case STATUS_STACK_BUFFER_OVERRUN:
    case heap_corruption: return {0, SIGABRT};
    case STATUS_ACCESS_VIOLATION:
    case STATUS_STACK_OVERFLOW: return {0, SIGSEGV};
    default: return {static_cast<int>(code), 0};
    }
}

}  // namespace

struct Process::Handle {
    OwnedHandle job = owned_handle(CreateJobObjectW(nullptr, nullptr));
    OwnedHandle end_event = new_event();
    OwnedHandle process{};
};

Process::Process(ProcessSetup setup) : handle_(std::make_unique<Handle>()) {
    InheritedHandles inherited;
    setup.environment["GRIDLENS_END_EVENT"] = inherited.add_as_text(handle_->end_event.get());
    for (const auto& [number, file] : setup.files)
        if (number > standard_error)
            setup.environment["GRIDLENS_FILE_" + std::to_string(number)] =
                inherited.add_as_text(file->handle()->system.get());
    const auto stream = [&](int number, DWORD own) {
        return inherited.add(setup.files.contains(number) ? setup.files[number]->handle()->system.get()
                                                          : GetStdHandle(own));
    };
    STARTUPINFOEXW startup{};
    startup.StartupInfo.cb = sizeof startup;
    startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    startup.StartupInfo.hStdInput = stream(standard_input, STD_INPUT_HANDLE);
    startup.StartupInfo.hStdOutput = stream(standard_output, STD_OUTPUT_HANDLE);
    startup.StartupInfo.hStdError = stream(standard_error, STD_ERROR_HANDLE);
    startup.lpAttributeList = inherited.as_attributes();
    // It starts suspended, so that it is in the job before it can start a process of its own.
    const DWORD flags = CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT |
                        (setup.has_own_group ? CREATE_NEW_PROCESS_GROUP : 0);
    PROCESS_INFORMATION started{};
    if (!CreateProcessW(path_of_program(setup.program).c_str(), command_line_of(setup.arguments).data(), nullptr,
                        nullptr, TRUE, flags, environment_for(setup).data(),
                        setup.folder.empty() ? nullptr : setup.folder.make_preferred().c_str(), &startup.StartupInfo,
                        &started))
        throw_last_error();
    handle_->process = owned_handle(started.hProcess);
    set_job_limits(handle_->job.get());
    AssignProcessToJobObject(handle_->job.get(), started.hProcess);
    ResumeThread(owned_handle(started.hThread).get());
}

Process::~Process() { kill_and_wait(); }

// Windows has no limit on the size of a process's files.
void Process::limit(std::uint64_t memory_bytes, std::uint64_t /*file_bytes*/,
                    std::chrono::seconds processor_time) const {
    set_job_limits(handle_->job.get(), memory_bytes, processor_time);
}

std::optional<ExitStatus> Process::exit_status() {
    if (DWORD code = 0; !status_ && WaitForSingleObject(handle_->process.get(), 0) == WAIT_OBJECT_0 &&
                        GetExitCodeProcess(handle_->process.get(), &code))
        status_ = status_for(code);
    return status_;
}

ExitStatus Process::wait() {
    WaitForSingleObject(handle_->process.get(), INFINITE);
    return exit_status().value();
}

void Process::ask_to_end() { SetEvent(handle_->end_event.get()); }

void Process::kill() { TerminateProcess(handle_->process.get(), STATUS_CONTROL_C_EXIT); }

void Process::kill_and_wait() const {
    TerminateJobObject(handle_->job.get(), STATUS_CONTROL_C_EXIT);
    TerminateProcess(handle_->process.get(), STATUS_CONTROL_C_EXIT);
    WaitForSingleObject(handle_->process.get(), INFINITE);
}

int own_process_id() { return static_cast<int>(GetCurrentProcessId()); }

void limit_own_memory(std::uint64_t bytes) {
    const HANDLE job = CreateJobObjectW(nullptr, nullptr);
    set_job_limits(job, bytes);
    AssignProcessToJobObject(job, GetCurrentProcess());
}

// A child dies with its parent's job, so there are no orphans to end.
void end_own_process_after(std::chrono::seconds /*time*/) {}

}  // namespace gridlens::platform
