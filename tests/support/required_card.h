#pragma once

#include <cstdlib>
#include <stdexcept>
#include <string>

namespace gridlens::test {

/// Hands back the reason to skip a test that needs a card. Under `GRIDLENS_REQUIRE_CARD` it throws instead, which fails
/// the test, so that a run on a machine whose card is out of order cannot pass by skipping everything.
inline std::string unless_card_is_required(const std::string& why_no_card) {
    if (std::getenv("GRIDLENS_REQUIRE_CARD") == nullptr) return why_no_card;
    throw std::runtime_error("GRIDLENS_REQUIRE_CARD is set, but there is no card to use. " + why_no_card);
}

}  // namespace gridlens::test
