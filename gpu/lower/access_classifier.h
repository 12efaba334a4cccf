#pragma once

#include "gpu/lower/kernel.h"

namespace gridlens {

/// Fills in `KernelFunction::accesses`.
void classify_accesses(Kernel& kernel);

constexpr std::uint32_t constant_classes = rules::LastConstant - rules::FirstConstant + 1;

/// Sets the `AccessClass` of each store of a constant.
///
/// Threads that all store the same constant race only benignly, but a shadow has room to tell just `constant_classes`
/// constants apart. So the kernel's constants are numbered, and a store's class is one digit of its constant's number,
/// in base `constant_classes`. `place_value` selects the digit. Different constants differ in some digit, so one run
/// for each digit tells them all apart.
void classify_constants(Kernel& kernel, std::uint32_t place_value);

}  // namespace gridlens
