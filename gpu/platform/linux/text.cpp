#include "gpu/platform/text.h"

#include <iconv.h>

#include <cerrno>
#include <clocale>
#include <cstdint>
#include <system_error>

namespace gridlens::platform {

std::optional<std::string> convert_text(std::string_view bytes, const std::string& from, const std::string& to) {
    iconv_t converter = iconv_open(to.c_str(), from.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) throw std::system_error(errno, std::generic_category());
    std::string converted(4 * bytes.size(), '\0');
    char* input = const_cast<char*>(bytes.data());
    char* output = converted.data();
    std::size_t unread = bytes.size();
    std::size_t room = converted.size();
    const bool is_whole = iconv(converter, &input, &unread, &output, &room) == 0;
    iconv_close(converter);
    converted.resize(converted.size() - room);
    return is_whole ? std::optional(std::move(converted)) : std::nullopt;
}

void in_plain_locale(const std::function<void()>& work) {
    static locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
    locale_t users = uselocale(plain);
    work();
    uselocale(users);
}

}  // namespace gridlens::platform
