#pragma once

#include <string>
#include <vector>

#include "gpu/device/card.h"
#include "gpu/model/data_type.h"
#include "gpu/model/launch.h"

namespace gridlens::device {

/// A module that the driver has loaded on the card, from PTX or from a linked image.
class LoadedModule {
public:
    struct Variable {
        CUdeviceptr address = 0;
        std::size_t bytes = 0;
    };

    LoadedModule(std::shared_ptr<Card> card, const std::string& ptx, int register_cap = 0);

    [[nodiscard]] CUfunction function(const std::string& name) const;
    /// Empty if the driver dropped it as unused.
    [[nodiscard]] Variable variable(const std::string& name) const;

private:
    std::shared_ptr<Card> card_;
    std::shared_ptr<CUmod_st> module_;
};

/// Opts in to that much dynamic shared memory, without which a launch gets 48 KiB in all.
void allow_shared_bytes(CUfunction function, std::uint32_t bytes);

/// Queues a kernel on `stream`, or else on the card's work stream.
void launch(const Card& card, CUfunction function, const Launch& shape, std::vector<void*> parameters,
            CUstream stream = nullptr);

std::vector<void*> pointers_to(std::vector<Bytes>& parameters);

}  // namespace gridlens::device
