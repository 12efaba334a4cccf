#pragma once

#include "gpu/lower/compiled_kernel.h"
#include "gpu/record/allocation_pool.h"
#include "gpu/record/runtime.h"

namespace gridlens {
class Engines;
}

namespace gridlens::record {

/// Turns a program's launch into a scenario, and afterwards gives the program what the kernel wrote.
class LaunchCapture {
public:
    LaunchCapture(RuntimeState& runtime, Engines& engines, protocol::ModuleIndex module, const CompiledKernel& kernel,
                  const Launch& launch, std::vector<Bytes> parameters, bool is_cooperative);

    /// Its buffers are still one-dimensional, and the caller has to fill in its source and kernel.
    Scenario& scenario() { return scenario_; }
    /// The pointer arguments that point into no allocation, by the name of their parameter.
    [[nodiscard]] const std::map<std::string, Word>& stray_pointers() const { return stray_pointers_; }
    /// `checked` says which parts were written. It is `trace` itself, unless that is from a repeat and so has no maps.
    /// Returns the launches that the kernel has made.
    std::vector<NotedLaunch> write_back(const Trace& trace, const Trace& checked);
    /// Puts footprints in the trace's buffers in terms of the program's allocations.
    [[nodiscard]] std::vector<Footprint> in_allocations(std::vector<Footprint> footprints) const;

private:
    void add_pointer(const Parameter& parameter);
    void add_buffer(const std::string& name, Allocation& allocation, Snapshot snapshot, const DataType& type);
    void add_variables();
    void add_heap();
    /// Notes the allocations that these bytes point into, since a kernel can follow pointers that it finds in its data.
    void follow_pointers(std::span<const std::byte> bytes);
    void add_reached_allocations();
    void write_back_changes(Allocation& allocation, const BufferTrace& result);

    RuntimeState& runtime_;
    protocol::ModuleIndex module_;
    const CompiledKernel& kernel_;
    Scenario scenario_;
    RecordedLaunch& recorded_;
    std::map<Allocation*, std::string> buffer_names_;
    std::map<std::string, Word> stray_pointers_;
    std::vector<StoragePtr> unsearched_;
    /// The allocations that only pointers in memory lead to, in the order in which they were found.
    std::vector<std::pair<Allocation*, Snapshot>> reached_;
    std::set<const Allocation*> is_reached_;
    std::optional<AllocationPool> pool_;
};

}  // namespace gridlens::record
