#include "gpu/emulator/instruction_forms.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <sstream>

namespace gridlens::emulator {
namespace {

constexpr bool approximate = true;

constexpr auto all_forms = std::to_array<InstructionForms>({
    // Integers
    {"{add,sub,div,rem,min,max}.{u16,s16,u32,s32,u64,s64}", "T T T"},
    {"{add,sub}.sat.s32", "T T T"},
    {"{add.cc,sub.cc,addc,subc,addc.cc,subc.cc}.{u32,s32,u64,s64}", "T T T"},
    {"{neg,abs}.{s16,s32,s64}", "T T"},
    {"mul.{lo,hi}.{u16,s16,u32,s32,u64,s64}", "T T T"},
    {"mul.wide.{u16,s16,u32,s32}", "W T T"},
    {"{mad.lo,mad.hi,sad}.{u16,s16,u32,s32,u64,s64}", "T T T T"},
    {"mad.wide.{u16,s16,u32,s32}", "W T T W"},
    {"{mad.lo.cc,mad.hi.cc,madc.lo,madc.hi,madc.lo.cc,madc.hi.cc}.{u32,s32,u64,s64}", "T T T T"},
    {"mul24.{lo,hi}.{u32,s32}", "T T T"},
    {"mad24.{lo,hi}.{u32,s32}", "T T T T"},
    {"{dp4a,dp2a.lo,dp2a.hi}.{u32,s32}.{u32,s32}", "u u u u"},
    // Bits
    {"{and,or,xor}.{pred,b16,b32,b64}", "T T T"},
    {"{not.pred,not.b16,not.b32,not.b64,cnot.b16,cnot.b32,cnot.b64,brev.b32,brev.b64}", "T T"},
    {"{shl,shr}.{b16,b32,b64}", "T T u"},
    {"shr.{u16,s16,u32,s32,u64,s64}", "T T u"},
    {"{popc,clz}.{b32,b64}", "u T"},
    {"bfind{.shiftamt,}.{u32,s32,u64,s64}", "u T"},
    {"bfe.{u32,s32,u64,s64}", "T T u u"},
    {"bfi.{b32,b64}", "T T T u u"},
    {"{bmsk.clamp.b32,bmsk.wrap.b32}", "T u u"},
    {"fns.b32", "T T 13 u"},
    {"szext.{clamp,wrap}.{u32,s32}", "T T u"},
    {"shf.{l,r}.{clamp,wrap}.b32", "T T T u"},
    {"prmt.b32", "T T T T"},
    {"lop3.b32", "T T T T 0x9c"},
    {"mov.{pred,b16,b32,b64,u16,s16,u32,s32,u64,s64,f32,f64}", "T T"},
    // Single and double precision
    {"{add,sub,mul}.{rn,rz,rm,rp}{.ftz,}{.sat,}.f32", "T T T"},
    {"{fma,mad}.{rn,rz,rm,rp}{.ftz,}{.sat,}.f32", "T T T T"},
    {"{add,sub,mul,div}.{rn,rz,rm,rp}.f64", "T T T"},
    {"{fma,mad}.{rn,rz,rm,rp}.f64", "T T T T"},
    {"div.{rn,rz,rm,rp}{.ftz,}.f32", "T T T"},
    {"{rcp,sqrt}.{rn,rz,rm,rp}.{ftz.f32,f32,f64}", "T T"},
    {"{neg,abs}.{ftz.f32,f32,f64}", "T T"},
    {"{min,max}.{ftz.f32,f32,NaN.f32,ftz.NaN.f32,f64}", "T T T"},
    {"copysign.{f32,f64}", "T T T"},
    {"testp.{finite,infinite,number,notanumber,normal,subnormal}.{f32,f64}", "p T"},
    {"div.{approx,full}{.ftz,}.f32", "T T T", approximate},
    {"{rcp,sqrt,rsqrt,sin,cos,lg2,ex2}.approx{.ftz,}.f32", "T T", approximate},
    {"{tanh.approx.f32,rcp.approx.ftz.f64,rsqrt.approx.f64,rsqrt.approx.ftz.f64}", "T T", approximate},
    // Halves
    {"{add,sub,mul}.rn{.ftz,}{.sat,}.{f16,f16x2}", "T T T"},
    {"fma.rn{.ftz,}{.sat,.relu,}.{f16,f16x2}", "T T T T"},
    {"{add,sub,mul}.rn.{bf16,bf16x2}", "T T T"},
    {"fma.rn{.relu,}.{bf16,bf16x2}", "T T T T"},
    {"{neg,abs}.{ftz.f16,f16,f16x2,bf16,bf16x2}", "T T"},
    {"{min,max}{.NaN,}.{f16,f16x2,bf16,bf16x2}", "T T T"},
    {"{ex2.approx.f16,ex2.approx.ftz.bf16,tanh.approx.f16,tanh.approx.bf16}", "T T", approximate},
    // Comparisons
    {"setp.{eq,ne,lt,le,gt,ge}.{u16,s16,u32,s32,u64,s64}", "p T T"},
    {"setp.{lo,ls,hi,hs}.{u16,u32,u64}", "p T T"},
    {"setp.{eq,ne}.{b16,b32,b64}", "p T T"},
    {"setp.{eq,ne,lt,le,gt,ge,equ,neu,ltu,leu,gtu,geu,num,nan}.{ftz.f32,f32,f64,ftz.f16,f16,bf16}", "p T T"},
    {"setp.lt.{f16x2,bf16x2}", "p|p T T"},
    {"setp.lt.{and,or,xor}.{s32,f32}", "p|p T T p"},
    {"set.{eq,ne,lt,le,gt,ge,equ,neu,ltu,leu,gtu,geu,num,nan}.{u32,s32,f32}.{f32,f64}", "T S S"},
    {"set.{eq,lt}.{u32,f32}.{u16,s16,u32,s32,u64,s64}", "T S S"},
    {"set.{lo,ls,hi,hs}.u32.u32", "T S S"},
    {"set.{eq,ne}.u32.{b16,b32,b64}", "T S S"},
    {"set.lt.{and,or,xor}{.ftz,}.u32.f32", "T S S p"},
    {"set.{lt,geu}.{f16.f16,f16x2.f16x2,bf16.bf16,bf16x2.bf16x2,u32.f16,u32.f16x2,u32.bf16x2}", "T S S"},
    {"selp.{b16,b32,b64,u16,s16,u32,s32,u64,s64,f32,f64}", "T T T p"},
    {"slct.{b16,b32,b64,u16,s16,u32,s32,u64,s64,f32,f64}.{s32,f32}", "T T T S"},
    {"slct.ftz.u32.f32", "T T T S"},
    // Conversions
    {"cvt.{u8,s8,u16,s16,u32,s32,u64,s64}.{u8,s8,u16,s16,u32,s32,u64,s64}", "T S"},
    {"cvt.sat.{u8,s8}.{u16,s16,u32,s32,u64,s64}", "T S"},
    {"cvt.sat.{u16.s16,s16.u16,u16.s32,s16.s32,u32.s32,s32.u32,u32.s64,s32.s64,u64.s64,s64.u64,u64.s32}", "T S"},
    {"cvt.{rn,rz,rm,rp}.{f16,f32,f64}.{u8,s8,u16,s16,u32,s32,u64,s64}", "T S"},
    {"cvt.{rn,rz,rm,rp}.bf16.{u16,s16,u32,s32,u64,s64}", "T S"},
    {"cvt.{rni,rzi,rmi,rpi}.{u8,s8,u16,s16,u32,s32,u64,s64}.{f16,f32,f64}", "T S"},
    {"cvt.{rni,rzi,rmi,rpi}.{u16,s16,u32,s32,u64,s64}.bf16", "T S"},
    {"cvt.{rni,rzi,rmi,rpi}.ftz{.sat,}.{s32,u64,f32}.f32", "T S"},
    {"cvt.{rni,rzi,rmi,rpi}.{f16.f16,bf16.bf16,f32.f32,f64.f64}", "T S"},
    {"cvt.{rn,rz,rm,rp}.{f16.f32,f16.f64,bf16.f32,bf16.f64,f32.f64,ftz.f32.f64,sat.f32.f64,sat.f16.f32}", "T S"},
    {"cvt.{f32.f16,f32.bf16,f64.f16,f64.bf16,f64.f32,ftz.f64.f32,ftz.f32.f32,sat.f32.f32,sat.f64.f64}", "T S"},
    {"cvt.rn.{f16.bf16,bf16.f16,relu.f16.f32,relu.bf16.f32}", "T S"},
    {"cvt.{rn,rz}{.relu,}.{f16x2,bf16x2}.f32", "T S S"},
    // Memory
    {"{ld,ldu}.global.{u8,s8,u16,s16,u32,s32,u64,s64,f32,f64}", "T G"},
    {"st.global.{u8,u16,u32,u64,f32,f64}", "_ G T"},
    {"atom.global.{add.u32,add.s32,add.u64,add.f32,add.f64,inc.u32,dec.u32,exch.b32,exch.b64}", "T G T"},
    {"atom.shared.{add.u32,add.s32,add.u64,add.f32,add.f64,inc.u32,dec.u32,exch.b32,exch.b64}", "T H T"},
    {"atom.global.{min,max}.{u32,s32,u64,s64}", "T G T"},
    {"atom.global.{and,or,xor}.{b32,b64}", "T G T"},
    {"atom.global.add.noftz.{f16,f16x2,bf16,bf16x2}", "T G T"},
    {"atom.global.cas.{b16,b32,b64}", "T G T T"},
    {"red.global.{add.u32,add.f32,min.s64,max.u32,and.b32,inc.u32}", "_ G T"},
    // Warps and blocks
    {"shfl.sync.{up,down,bfly,idx}.b32", "T|p T u u -1"},
    {"vote.sync.{all,any,uni}.pred", "p p -1"},
    {"vote.sync.ballot.b32", "u p -1"},
    {"match.any.sync.{b32,b64}", "u T -1"},
    {"redux.sync.{add.u32,add.s32,min.u32,min.s32,max.u32,max.s32,and.b32,or.b32,xor.b32}", "T T -1"},
    {"{bar,barrier}.red.popc.u32", "u 0 p"},
    {"{bar,barrier}.red.{and,or}.pred", "p 0 p"},
    {"{activemask,bra,call,ret,exit,trap,nanosleep,membar,fence}", ""},
});

/// By mnemonic.
std::map<std::string, std::set<std::string>> listed_modifiers() {
    std::map<std::string, std::set<std::string>> modifiers;
    for (const InstructionForms& forms : all_forms) {
        for (const std::string& name : forms.expand()) {
            std::istringstream words(name);
            std::string word;
            std::getline(words, word, '.');
            std::set<std::string>& known = modifiers[word];
            while (std::getline(words, word, '.')) known.insert(word);
        }
    }
    return modifiers;
}

}  // namespace

std::vector<std::string> InstructionForms::expand() const {
    const std::size_t open = names.find('{');
    if (open == std::string_view::npos) return {std::string(names)};
    const std::size_t close = names.find('}');
    const std::vector<std::string> endings = InstructionForms{names.substr(close + 1), {}}.expand();
    std::vector<std::string> all;
    for (std::size_t start = open + 1, end = 0; start <= close; start = end + 1) {
        end = names.find_first_of(",}", start);
        for (const std::string& ending : endings)
            all.push_back(std::string(names.substr(0, open)).append(names.substr(start, end - start)) + ending);
    }
    return all;
}

std::span<const InstructionForms> instruction_forms() { return all_forms; }

bool is_listed(const ptx::Instruction& instruction) {
    static const std::map<std::string, std::set<std::string>> listed = listed_modifiers();
    const auto known = listed.find(std::string(instruction.info().mnemonic()));
    if (known == listed.end()) return false;
    // Modifiers for spaces, scopes, caches and memory orders change no result, so accesses and barriers may have any.
    const ptx::OpcodeInfo& info = instruction.info();
    if (known->second.empty() || info.loads() || info.stores() || info.sync == ptx::Sync::WarpBarrier ||
        info.sync == ptx::Sync::BlockBarrier)
        return true;
    return std::ranges::all_of(instruction.modifiers,
                               [&](const std::string& each) { return known->second.contains(each); });
}

}  // namespace gridlens::emulator
