#include "gpu/platform/download.h"

#include <curl/curl.h>

#include <memory>
#include <stdexcept>

#include "gpu/platform/library.h"

namespace gridlens::platform {
namespace {

using Taker = std::function<bool(std::string_view)>;

/// Only the system's own build of libcurl knows where the system keeps its certificates, so none is shipped.
void* find_in_curl(const char* symbol) {
    std::string reasons;
    for (const char* name : {"libcurl.so.4", "libcurl-gnutls.so.4"}) {
        const Library curl(name);
        if (curl.is_loaded()) return curl.find(symbol);
        reasons += '\n' + curl.failure();
    }
    throw std::runtime_error(reasons);
}

#define CURL_FUNCTION(name) reinterpret_cast<decltype(&(name))>(find_in_curl(#name))

std::size_t pass_bytes_on(char* bytes, std::size_t /*unit*/, std::size_t count, void* take) {
    return (*static_cast<const Taker*>(take))({bytes, count}) ? count : 0;
}

int ask_whether_to_stop(void* take, curl_off_t /*total*/, curl_off_t /*done*/, curl_off_t /*to_send*/,
                        curl_off_t /*sent*/) {
    return (*static_cast<const Taker*>(take))({}) ? 0 : 1;
}

}  // namespace

void download(const std::string& url, const Taker& take) {
    const std::shared_ptr<CURL> transfer(CURL_FUNCTION(curl_easy_init)(), CURL_FUNCTION(curl_easy_cleanup));
    const auto set = [&](CURLoption option, auto value) {
        CURL_FUNCTION(curl_easy_setopt)(transfer.get(), option, value);
    };
    constexpr long silent_seconds = 60;
    set(CURLOPT_URL, url.c_str());
    for (const CURLoption option :
         {CURLOPT_FOLLOWLOCATION, CURLOPT_FAILONERROR, CURLOPT_NOSIGNAL, CURLOPT_LOW_SPEED_LIMIT})
        set(option, 1L);
    set(CURLOPT_LOW_SPEED_TIME, silent_seconds);
    set(CURLOPT_NOPROGRESS, 0L);
    set(CURLOPT_WRITEFUNCTION, pass_bytes_on);
    set(CURLOPT_WRITEDATA, &take);
    set(CURLOPT_XFERINFOFUNCTION, ask_whether_to_stop);
    set(CURLOPT_XFERINFODATA, &take);
    const CURLcode result = CURL_FUNCTION(curl_easy_perform)(transfer.get());
    if (result != CURLE_OK && result != CURLE_WRITE_ERROR && result != CURLE_ABORTED_BY_CALLBACK)
        throw std::runtime_error(CURL_FUNCTION(curl_easy_strerror)(result));
}

}  // namespace gridlens::platform
