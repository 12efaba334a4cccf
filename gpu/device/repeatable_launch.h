#pragma once

#include "gpu/device/loaded_module.h"
#include "gpu/lower/compiled_kernel.h"
#include "gpu/trace/trace.h"

namespace gridlens::device {

/// A launch that can run many times, each from the original data. Where the kernel changes its own input, each launch
/// of a batch has a copy of that input, so that restoring stays outside the timed span.
class RepeatableLaunch {
public:
    RepeatableLaunch(Card& card, const LoadedModule& module, const CompiledKernel& kernel, const Arguments& arguments,
                     const Trace& trace);
    ~RepeatableLaunch();
    RepeatableLaunch(const RepeatableLaunch&) = delete;
    RepeatableLaunch& operator=(const RepeatableLaunch&) = delete;

    [[nodiscard]] std::size_t largest_batch() const { return parameters_.size(); }
    void restore() const;
    void queue(std::size_t batch);

private:
    struct Backup {
        CUdeviceptr target;
        StoragePtr original;
    };

    void set_variables(const LoadedModule& module, const CompiledKernel& kernel, const Arguments& arguments);
    [[nodiscard]] Backup back_up(const LoadedModule::Variable& variable) const;
    void back_up_variables(const LoadedModule& module, const CompiledKernel& kernel);

    Card& card_;
    CUfunction function_;
    Launch launch_;
    std::vector<std::vector<Bytes>> parameters_;  ///< Per launch of a batch.
    std::vector<StoragePtr> copies_;
    std::vector<Backup> backups_, replaced_variables_;
};

}  // namespace gridlens::device
