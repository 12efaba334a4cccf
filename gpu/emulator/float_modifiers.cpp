#include "gpu/emulator/float_modifiers.h"

#include <cfenv>

#include "gpu/emulator/lanewise.h"

namespace gridlens::emulator {
namespace {

void run_rounded(const Op& op, WarpContext& context, Mask mask) {
    std::fesetround(static_cast<int>(op.index));
    op.inner(op, context, mask);
    std::fesetround(FE_TONEAREST);
}

bool flushes(const Decoder& decoder, ptx::Type type) {
    return decoder.has("ftz") && type.kind == ptx::Type::Float && (type.bytes == 4 || decoder.has("approx"));
}

Handler flush(ptx::Type type) {
    return by_float(type, []<class T>(T) { return lanewise([](T value) { return flush_subnormal(value); }); });
}

}  // namespace

Slot float_source(Decoder& decoder, std::size_t index, ptx::Type type) {
    const Slot slot = decoder.source(index, type);
    if (!flushes(decoder, type)) return slot;
    const Slot flushed = decoder.temporary(type);
    decoder.emit(flush(type), {flushed, slot});
    return flushed;
}

void apply_rounding(const Decoder& decoder, Op& op) {
    const int mode = decoder.has("rz")   ? FE_TOWARDZERO
                     : decoder.has("rm") ? FE_DOWNWARD
                     : decoder.has("rp") ? FE_UPWARD
                                         : FE_TONEAREST;
    if (mode == FE_TONEAREST) return;
    op.inner = op.run;
    op.run = run_rounded;
    op.index = mode;
}

void finish_float(Decoder& decoder, Slot result, ptx::Type type) {
    if (flushes(decoder, type)) decoder.emit(flush(type), {result, result});
    if (!decoder.has("sat")) return;
    const Handler saturate = by_float(type, []<class T>(T) {
        return lanewise([](T value) { return value > 1 ? T{1} : value > 0 ? value : T{0}; });
    });
    decoder.emit(saturate, {result, result});
}

}  // namespace gridlens::emulator
