#pragma once

#include "gpu/compile/dwarf.h"

namespace gridlens::compile {

// To launch a kernel that it has never seen, gridlens needs each parameter's name and type. PTX gives little more than
// sizes: a pointer is just a 64-bit number. Parsing the C++ would mean resolving macros, typedefs and templates. So the
// signature is read from the DWARF debug info of the `-G` build, in which the compiler has done all that. The kernel's
// entry there has a child for each parameter, and `TypeReader` flattens each child's type to the numbers that it holds.

/// Reads the kernel's parameters from the debug info. Throws `ErrorKind::BadDebugInfo` if that does not describe them.
Signature read_signature(const dwarf::Entries& entries, const ptx::Function& kernel);

/// The fallback for PTX without debug info. The parameters are named `p0`, `p1` and so on, and each one that is used as
/// an address becomes a pointer to bytes.
Signature infer_signature(const ptx::Function& kernel);

}  // namespace gridlens::compile
