// MinGW's own `fma` rounds twice, and so is often wrong in its last bit. The CPU engine calls it on processors without
// the instruction. These take its place, and use the one in Microsoft's C library, which is part of Windows 10.
#include "gpu/platform/library.h"

namespace {

template <class Real>
Real call_microsofts(const char* name, Real a, Real b, Real c) {
    static const auto function =
        reinterpret_cast<Real (*)(Real, Real, Real)>(gridlens::platform::Library("ucrtbase.dll").find(name));
    return function(a, b, c);
}

}  // namespace

extern "C" double fma(double a, double b, double c) { return call_microsofts("fma", a, b, c); }
extern "C" float fmaf(float a, float b, float c) { return call_microsofts("fmaf", a, b, c); }
