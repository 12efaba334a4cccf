#pragma once

#include "gpu/trace/kernel.h"

namespace gridlens {

/// Fills in `KernelFunction::manners`.
void find_manners(Kernel& kernel);

constexpr std::uint32_t constant_styles = rules::LastConstant - rules::FirstConstant + 1;

/// Threads that all store one constant do not really race, but a shadow has room for only a few styles. So constants
/// are numbered, and a store's style is one digit of its constant's number, in the base `constant_styles`. Equal
/// constants agree in every digit, and different ones differ in some: a run for each digit tells them all apart.
void style_constants(Kernel& kernel, std::uint32_t place_value);

}  // namespace gridlens
