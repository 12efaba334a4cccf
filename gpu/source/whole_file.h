#pragma once

#include <string>

// What kind of file a text is.
namespace gridlens::source {

bool is_ptx(const std::string& text);

bool has_main(const std::string& text);

/// Whether it has a `main`, or launches a kernel from inside a function.
bool is_program(const std::string& text);

/// Of the C headers that gridlens supplies, `<cstdio>` is the one that plain nvcc does not.
bool lacks_stdio(const std::string& text);

}  // namespace gridlens::source
