#pragma once

#include "gpu/ptx/module.h"
#include "gpu/record/runtime.h"

namespace gridlens::record {

/// Serves the calls that make and end allocations, and knows the program's variables.
class Allocating {
public:
    Allocating(Runtime& runtime, const ptx::Module& module);

    Answer name_variable(const Values& values);
    Answer find_variable(const Values& values);
    Answer allocate(const Values& values);
    Answer register_host(const Values& values);
    Answer free(const Values& values);
    Answer locate(const Values& values);
    /// Frees everything, and gives the variables their first values again.
    void reset();
    void report_leaks();

private:
    Allocation& add(Memory memory, Word bytes, Word host_address);
    void release(Allocation& allocation);

    Runtime& runtime_;
    std::map<std::string, Bytes> first_values_;  ///< By full name.
    std::map<Word, Word> variables_;             ///< From the host's stand-in for one to its address.
    std::map<int, std::string> names_;           ///< By line: the pointer that is allocated there.
};

}  // namespace gridlens::record
