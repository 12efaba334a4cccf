#pragma once

#include "gpu/compile/compiled_kernel.h"
#include "gpu/record/runtime.h"

namespace gridlens::record {

/// Turns a program's launch into a scenario, and afterwards gives the program what the kernel wrote.
class Capture {
public:
    Capture(Runtime& runtime, const CompiledKernel& kernel, const Launch& launch, std::vector<Bytes> parameters);

    /// Its buffers are flat, and it names no source.
    Scenario& scenario() { return scenario_; }
    /// Those that lead to no allocation, by parameter.
    [[nodiscard]] const std::map<std::string, Word>& stray_pointers() const { return stray_pointers_; }
    void write_back(const Trace& trace);

private:
    void add_pointer(const Parameter& parameter);
    void add_buffer(const std::string& name, Allocation& allocation, const DataType& type);
    void add_variables();
    /// Adds the allocations that these bytes point into.
    void follow(std::span<const std::byte> bytes);

    Runtime& runtime_;
    const CompiledKernel& kernel_;
    Scenario scenario_;
    RecordedCall& call_;
    std::map<Allocation*, std::string> names_;
    std::map<std::string, Word> stray_pointers_;
    std::vector<std::shared_ptr<const Bytes>> unsearched_;
};

}  // namespace gridlens::record
