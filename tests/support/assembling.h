#pragma once

#include "gpu/run/outcome.h"

namespace gridlens::test {

/// Checks that NVIDIA's assembler takes the code that the GPU engine would run. That needs no card.
void expect_assembles(const Outcome& outcome);

}  // namespace gridlens::test
