#include "gpu/platform/download.h"

#include <vector>

#include "gpu/platform/windows/basics.h"
// This must follow windows.h.
#include <wininet.h>

namespace gridlens::platform {

void download(const std::string& url, const std::function<bool(std::string_view)>& take) {
    const auto owned = [](HINTERNET handle) {
        if (handle == nullptr) throw std::runtime_error("WinINet error " + std::to_string(GetLastError()));
        return std::shared_ptr<void>(handle, InternetCloseHandle);
    };
    const auto session = owned(InternetOpenW(L"gridlens", INTERNET_OPEN_TYPE_PRECONFIG, nullptr, nullptr, 0));
    const auto request =
        owned(InternetOpenUrlW(session.get(), wide(url).c_str(), nullptr, 0,
                               INTERNET_FLAG_RELOAD | INTERNET_FLAG_NO_CACHE_WRITE | INTERNET_FLAG_NO_UI, 0));
    DWORD status = HTTP_STATUS_OK;
    DWORD size = sizeof status;
    HttpQueryInfoW(request.get(), HTTP_QUERY_STATUS_CODE | HTTP_QUERY_FLAG_NUMBER, &status, &size, nullptr);
    if (status != HTTP_STATUS_OK) throw std::runtime_error("HTTP status " + std::to_string(status));
    std::vector<char> piece(1 << 16);
    do {
        if (!InternetReadFile(request.get(), piece.data(), piece.size(), &size)) owned(nullptr);
    } while (size != 0 && take({piece.data(), size}));
}

}  // namespace gridlens::platform
