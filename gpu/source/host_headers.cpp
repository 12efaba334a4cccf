#include "gpu/source/host_headers.h"

#include <algorithm>
#include <ranges>

#include "gpu/source/whole_file.h"

namespace gridlens::source {
namespace {

// A name that ends in `*` stands for all that start so.
constexpr std::string_view common_headers =
    "stdio.h cstdio stdlib.h cstdlib math.h cmath string.h cstring assert.h cassert time.h ctime stdint.h cstdint "
    "limits.h climits float.h cfloat stddef.h cstddef ctype.h errno.h iostream vector chrono "
    "unistd.h windows.h malloc.h memory.h pthread.h omp.h sys/* "
    "cuda.h cuda_runtime.h cuda_runtime_api.h cuda_profiler_api.h device_launch_parameters.h "
    "curand.h cublas* cudnn* cusolver*";
constexpr std::string_view other_headers =
    "inttypes.h locale.h signal.h stdarg.h stdbool.h wchar.h bits/* "
    "conio.h direct.h dirent.h fcntl.h getopt.h io.h process.h sched.h semaphore.h strings.h Windows.h "
    "GL/* GLUT/* GLFW/* OpenGL/* mpi.h cuda_gl_interop.h device_functions.h cufft* cusparse* nvml.h nvToolsExt* "
    "nvtx3/*";

bool is_listed(std::string_view name, std::string_view list) {
    return std::ranges::any_of(std::views::split(list, ' '), [&](const auto& word) {
        const std::string_view entry(word.begin(), word.end());
        return entry.ends_with('*') ? name.starts_with(entry.substr(0, entry.size() - 1)) : name == entry;
    });
}

}  // namespace

bool includes_host_header(const Token& token, bool counts_all) {
    if (token.kind != Token::Directive || token.text.find("include") == std::string::npos) return false;
    const std::size_t start = token.text.find_first_of("<\"") + 1;
    if (start == 0) return false;
    const std::string_view name = token.text.substr(start, token.text.find_first_of(">\"", start) - start);
    // The headers of the C++ library have no suffix.
    const bool is_standard = name.find_first_of("./") == std::string_view::npos && token.text[start - 1] == '<';
    return is_listed(name, common_headers) ||
           (counts_all && (is_standard || is_pytorch_header(name) || is_listed(name, other_headers)));
}

}  // namespace gridlens::source
