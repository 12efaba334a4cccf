// GCC 12's `std::filesystem::path` gives its text out as UTF-8, but takes narrow text in by the C locale, which on
// Windows cannot be UTF-8. So the linker sends that conversion here; see `CMakeLists.txt` in the folder above.
#include <locale>

#include "gpu/platform/windows/basics.h"

/// Stands in for `std::codecvt<wchar_t, char, std::mbstate_t>::do_in`. A path leaves room for all of the result.
extern "C" std::codecvt_base::result __wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_(
    const void* /*facet*/, std::mbstate_t& /*state*/, const char* from, const char* from_end, const char*& from_next,
    wchar_t* to, wchar_t* to_end, wchar_t*& to_next) {
    to_next = to + MultiByteToWideChar(CP_UTF8, 0, from, from_end - from, to, to_end - to);
    from_next = to_next != to ? from_end : from;
    return from_next == from_end ? std::codecvt_base::ok : std::codecvt_base::error;
}
