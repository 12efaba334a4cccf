#pragma once

#include <memory>
#include <optional>

#include "gpu/device/card_info.h"
#include "gpu/model/error.h"

namespace gridlens {

namespace device {
class Card;
}

enum class EngineChoice { Auto, Gpu, Cpu };

struct EngineStatus {
    std::shared_ptr<device::Card> card;  ///< Null while the CPU engine is in use.
    std::optional<CardInfo> info;        ///< Set even if the card was found but cannot be used.
    std::optional<Error> why_no_card;    ///< Empty where the user chose the CPU engine.
};

}  // namespace gridlens
