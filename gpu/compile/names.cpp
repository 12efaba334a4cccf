#include "gpu/compile/names.h"

#include <cxxabi.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "gpu/model/error.h"

namespace gridlens::compile {
namespace {

std::string without_spaces(std::string text) {
    std::erase(text, ' ');
    return text;
}

/// A name may leave out its namespace and template arguments, or add the parameters to pick an overload.
bool matches_name(const std::string& mangled, const std::string& wanted) {
    const std::string name = without_spaces(function_name(mangled));
    const std::string stem = name.substr(0, name.find('<'));
    return wanted == mangled || wanted == name || wanted == stem || stem.ends_with("::" + wanted) ||
           wanted == without_spaces(full_name(mangled));
}

std::vector<std::string> names_of(const std::vector<const ptx::Function*>& kernels) {
    std::vector<std::string> names;
    for (const ptx::Function* kernel : kernels) {
        const std::string name = function_name(kernel->name);
        const auto overloads =
            std::ranges::count(kernels, name, [](auto* other) { return function_name(other->name); });
        names.push_back(overloads > 1 ? full_name(kernel->name) : name);
    }
    return names;
}

std::string list(const std::vector<const ptx::Function*>& kernels) {
    return fmt::format("{}", fmt::join(names_of(kernels), ", "));
}

std::vector<const ptx::Function*> kernels_of(const ptx::Module& module) {
    std::vector<const ptx::Function*> all;
    for (const ptx::Function& function : module.functions)
        if (function.is_entry) all.push_back(&function);
    return all;
}

}  // namespace

std::string full_name(const std::string& mangled) {
    // Under separate compilation, what is `static` gets the prefix `__nv_static_N_`, then N characters and a `_`.
    if (constexpr std::string_view prefix = "__nv_static_"; mangled.starts_with(prefix)) {
        const std::size_t length = std::strtoul(mangled.c_str() + prefix.size(), nullptr, 10);
        if (const std::size_t start = mangled.find('_', prefix.size()) + length + 2;
            start > prefix.size() && start < mangled.size())
            return full_name(mangled.substr(start));
    }
    if (!mangled.starts_with("_Z")) return mangled;
    const std::unique_ptr<char, decltype(&std::free)> text(
        abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr), &std::free);
    std::string name = text ? text.get() : mangled;
    constexpr std::string_view anonymous = "(anonymous namespace)::";
    while (name.find(anonymous) != std::string::npos) name.erase(name.find(anonymous), anonymous.size());
    // nvcc puts what has internal linkage in a namespace that it names after the file's path.
    for (std::size_t at = 0;
         (at = name.find("_INTERNAL_", at)) != std::string::npos && name.find("::", at) != std::string::npos;)
        name.erase(at, name.find("::", at) + 2 - at);
    // Numba puts its settings into such tags.
    for (std::size_t at = 0; (at = name.find("[abi:", at)) != std::string::npos;)
        name.erase(at, name.find(']', at) + 1 - at);
    if (name.starts_with("void ")) name.erase(0, 5);
    return name;
}

std::string function_name(const std::string& mangled) {
    std::string name = full_name(mangled);
    if (!name.ends_with(')')) return name;
    int depth = 0;
    do {
        depth += name.back() == ')' ? 1 : name.back() == '(' ? -1 : 0;
        name.pop_back();
    } while (depth > 0 && !name.empty());
    return name;
}

std::string variable_name(const std::string& mangled) {
    const std::string name = full_name(mangled);
    return name.substr(name.rfind(':') + 1);
}

std::vector<std::string> kernel_names(const ptx::Module& module) { return names_of(kernels_of(module)); }

const ptx::Function& choose_kernel(const ptx::Module& module, const std::string& wanted, const std::string& file) {
    const std::vector<const ptx::Function*> all = kernels_of(module);
    std::vector<const ptx::Function*> matching = all;
    std::erase_if(matching, [&](const ptx::Function* kernel) {
        return !wanted.empty() && !matches_name(kernel->name, without_spaces(wanted));
    });
    // An exact match wins. Otherwise a kernel `scale` could not be chosen in a file that also has `image::scale` or
    // `scale<float>`.
    const auto is_exact = [&](const ptx::Function* kernel) { return function_name(kernel->name) == wanted; };
    if (std::ranges::count_if(matching, is_exact) == 1) return **std::ranges::find_if(matching, is_exact);
    if (all.empty()) throw Error(ErrorKind::NoKernel, {file});
    if (matching.empty()) throw Error(ErrorKind::UnknownKernel, {wanted, list(all)});
    if (matching.size() > 1) throw Error(ErrorKind::AmbiguousKernel, {list(matching)});
    return *matching.front();
}

}  // namespace gridlens::compile
