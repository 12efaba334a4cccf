#include <cstdlib>
#include <iostream>

#include "gpu/compile/compiler.h"
#include "tests/fuzz/targets.h"

namespace {

gridlens::test::FuzzTarget chosen = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer looks for these names

/// libFuzzer leaves alone what starts with two dashes, so `--ptx` names the target.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    gridlens::compile::serve_if_started_as_compiler(*count, *arguments);
    std::string names;
    for (const auto& [name, target] : gridlens::test::fuzz_targets()) {
        names += " --" + name;
        for (int index = 1; index < *count; ++index)
            if ((*arguments)[index] == "--" + name) chosen = target;
    }
    if (chosen != nullptr) return 0;
    std::cerr << "choose one of" << names << '\n';
    std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    gridlens::test::is_accepted(chosen, {bytes, size});
    return 0;
}

// NOLINTEND(readability-identifier-naming)
