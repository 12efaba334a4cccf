#pragma once

#include <map>
#include <string>

namespace gridlens::test {

/// Feeds any bytes to one of our parsers, and what it accepts to the code that uses it. It may throw an `Error`.
using FuzzTarget = void (*)(const std::string& input);

/// By name, which is also that of the folder with its inputs.
const std::map<std::string, FuzzTarget>& fuzz_targets();

/// False if the input is refused. Anything but a clear error is thrown on.
bool is_accepted(FuzzTarget target, const std::string& input);

}  // namespace gridlens::test
