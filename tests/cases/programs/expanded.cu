// Prints a digest of the results of each instruction that lowering expands or replaces by a call. expanded.txt is what
// this prints on a GPU of compute capability 9.0, built with `nvcc -arch=sm_90`. Never edit that file by hand.
// With any argument, it prints the results themselves.
#include <cuda_bf16.h>
#include <cuda_pipeline.h>
#include <mma.h>

#include <cstdio>
#include <vector>

namespace wmma = nvcuda::wmma;

constexpr int words_per_line = 1024;
__device__ __align__(16) unsigned results[64 * words_per_line];
bool prints_all = false;

/// Calls `launch` which leaves a line of `results` for each name.
template <class Launch>
void show(const std::vector<const char*>& names, Launch launch) {
    std::vector<unsigned> words(names.size() * words_per_line);
    cudaMemcpyToSymbol(results, words.data(), 4 * words.size());
    launch();
    cudaMemcpyFromSymbol(words.data(), results, 4 * words.size());
    for (size_t line = 0; line < names.size(); ++line) {
        unsigned digest = 0;
        printf("%s:", names[line]);
        for (int index = 0; index < words_per_line; ++index) {
            const unsigned word = words[line * words_per_line + index];
            digest = (digest ^ word ^ word >> 15) * 0x9e3779b1 + 1;
            if (prints_all) printf(" %x", word);
        }
        printf(" %08x\n", digest);
    }
}

// clang-format off
#define SIMD_PAIRS(X) \
    X(__vabsdiffs2) X(__vabsdiffs4) X(__vabsdiffu2) X(__vabsdiffu4) X(__vadd2) X(__vadd4) X(__vaddss2) X(__vaddss4) \
    X(__vaddus2) X(__vaddus4) X(__vavgs2) X(__vavgs4) X(__vavgu2) X(__vavgu4) X(__vcmpeq2) X(__vcmpeq4) \
    X(__vcmpges2) X(__vcmpgeu4) X(__vcmpgts4) X(__vcmpltu2) X(__vcmpne4) X(__vhaddu2) X(__vhaddu4) X(__vmaxs2) \
    X(__vmaxs4) X(__vmaxu2) X(__vmaxu4) X(__vmins2) X(__vmins4) X(__vminu2) X(__vminu4) X(__vsads2) X(__vsads4) \
    X(__vsadu2) X(__vsadu4) X(__vseteq2) X(__vsetgts4) X(__vsub2) X(__vsub4) X(__vsubss2) X(__vsubss4) X(__vsubus2) \
    X(__vsubus4) X(__vimax_s16x2_relu) X(__vimin_s16x2_relu) X(__vimax_s32_relu) X(__vimin_s32_relu)
#define SIMD_TRIPLES(X) \
    X(__vimax3_u16x2) X(__vimin3_s16x2_relu) X(__viaddmax_s16x2) X(__viaddmin_u16x2) X(__dp4a)
#define VIDEO(X) \
    X("vadd4.s32.u32.s32.sat") X("vadd2.u32.s32.s32.sat") X("vsub4.u32.u32.u32.sat") X("vsub2.s32.s32.u32") \
    X("vsub4.s32.s32.s32.add") X("vmin4.s32.u32.s32") X("vmax2.u32.s32.u32.add") X("vabsdiff4.s32.s32.s32.sat") \
    X("vabsdiff2.u32.u32.s32.add")
// clang-format on

__device__ unsigned edge_bytes(unsigned index) {
    const unsigned edges = 0x00017f80 ^ (index & 16 ? 0xfffc0155 : 0);
    return __byte_perm(edges, ~edges, index * 0x3d97 >> 1 & 0x7777);
}

__global__ void simd() {
    unsigned* out = results;
    const unsigned a = edge_bytes(blockIdx.x), b = edge_bytes(threadIdx.x), c = edge_bytes(blockIdx.x ^ threadIdx.x);
    out += blockIdx.x * 32 + threadIdx.x;
#define PAIR(function) *out = function(a, b), out += words_per_line;
#define TRIPLE(function) *out = function(a, b, c), out += words_per_line;
#define ASSEMBLY(name)                                                  \
    asm(name " %0, %1, %2, %3;" : "=r"(*out) : "r"(a), "r"(b), "r"(c)); \
    out += words_per_line;
    SIMD_PAIRS(PAIR) SIMD_TRIPLES(TRIPLE) VIDEO(ASSEMBLY)
}

/// Stores the elements that each lane holds, which shows their layout too.
template <class Fragment>
__device__ void store_elements(unsigned* out, const Fragment& fragment) {
    for (int index = 0; index < fragment.num_elements; ++index)
        out[threadIdx.x * 32 + index] = __float_as_uint(static_cast<float>(fragment.x[index]));
}

template <int M, int N, int K, class Input, class Stored, class Sum, class LayoutA, class LayoutB>
__global__ void whole_tiles() {
    unsigned* out = results;
    __shared__ __align__(32) Stored a[1024], b[1024];
    __shared__ __align__(32) Sum c[1024];
    for (int i = threadIdx.x; i < 1024; i += 32) a[i] = i * 7 % 11 - 3, b[i] = i * 5 % 13 - 6, c[i] = i % 17;
    __syncthreads();
    wmma::fragment<wmma::matrix_a, M, N, K, Input, LayoutA> left;
    wmma::fragment<wmma::matrix_b, M, N, K, Input, LayoutB> right;
    wmma::fragment<wmma::accumulator, M, N, K, Sum> sum;
    wmma::load_matrix_sync(left, a, 32);
    wmma::load_matrix_sync(right, b, 32);
    wmma::load_matrix_sync(sum, c, 32, wmma::mem_col_major);
    wmma::mma_sync(sum, left, right, sum);
    store_elements(out, left);
    store_elements(out + words_per_line, right);
    store_elements(out + 2 * words_per_line, sum);
    __syncthreads();
    wmma::store_matrix_sync(c, sum, 32, wmma::mem_row_major);
    __syncthreads();
    for (int i = threadIdx.x; i < 1024; i += 32)
        out[3 * words_per_line + i] = __float_as_uint(static_cast<float>(c[i]));
}

/// Small whole numbers, so that the order of the additions does not matter.
template <class T>
__device__ unsigned packed(int seed) {
    unsigned word = 0;
    for (int part = 0; part < 4 / static_cast<int>(sizeof(T)); ++part) {
        const T value((threadIdx.x * 7 + seed * 5 + part * 3) % 9 - 4.0F);
        memcpy(reinterpret_cast<char*>(&word) + part * sizeof(T), &value, sizeof(T));
    }
    return word;
}

#define FOUR_SUMS(name, In, Sum, a_list, b_list)                                                                  \
    asm("mma.sync.aligned." name " {%0,%1,%2,%3}, " a_list ", " b_list ", {%4,%5,%6,%7};"                         \
        : "=r"(out[0]), "=r"(out[1]), "=r"(out[2]), "=r"(out[3])                                                  \
        : "r"(packed<Sum>(0)), "r"(packed<Sum>(1)), "r"(packed<Sum>(2)), "r"(packed<Sum>(3)), "r"(packed<In>(4)), \
          "r"(packed<In>(5)), "r"(packed<In>(6)), "r"(packed<In>(7)), "r"(packed<In>(8)), "r"(packed<In>(9)));    \
    out += words_per_line;
#define TWO_SUMS(name, In, Sum, a_list, b_list)                                                                 \
    asm("mma.sync.aligned." name " {%0,%1}, " a_list ", " b_list ", {%2,%3};"                                   \
        : "=r"(out[0]), "=r"(out[1])                                                                            \
        : "r"(packed<Sum>(0)), "r"(packed<Sum>(1)), "r"(packed<In>(4)), "r"(packed<In>(5)), "r"(packed<In>(6)), \
          "r"(packed<In>(7)), "r"(packed<In>(8)), "r"(packed<In>(9)));                                          \
    out += words_per_line;
#define PRODUCTS(FOUR, TWO)                                                                        \
    FOUR("m16n8k16.row.col.f32.f16.f16.f32", half, float, "{%8,%9,%10,%11}", "{%12,%13}")          \
    FOUR("m16n8k8.row.col.f32.f16.f16.f32", half, float, "{%8,%9}", "{%12}")                       \
    FOUR("m16n8k16.row.col.f32.bf16.bf16.f32", nv_bfloat16, float, "{%8,%9,%10,%11}", "{%12,%13}") \
    FOUR("m16n8k8.row.col.f32.tf32.tf32.f32", float, float, "{%8,%9,%10,%11}", "{%12,%13}")        \
    FOUR("m16n8k4.row.col.f32.tf32.tf32.f32", float, float, "{%8,%9}", "{%12}")                    \
    FOUR("m16n8k32.row.col.s32.s8.u8.s32", signed char, int, "{%8,%9,%10,%11}", "{%12,%13}")       \
    FOUR("m16n8k16.row.col.s32.s8.s8.s32", signed char, int, "{%8,%9}", "{%12}")                   \
    TWO("m16n8k16.row.col.f16.f16.f16.f16", half, half, "{%4,%5,%6,%7}", "{%8,%9}")                \
    TWO("m8n8k16.row.col.s32.u8.s8.s32", signed char, int, "{%4}", "{%8}")

__global__ void lane_products() {
    unsigned* out = results;
    out += 4 * threadIdx.x;
    PRODUCTS(FOUR_SUMS, TWO_SUMS)
}

__global__ void rows() {
    unsigned* out = results;
    __shared__ __align__(16) unsigned tile[128];
    for (int i = threadIdx.x; i < 128; i += 32) tile[i] = 0x10000 + 0x20002 * i;
    __syncthreads();
    const unsigned row = __cvta_generic_to_shared(&tile[threadIdx.x * 5 % 32 * 4]);
    unsigned* own = out + 4 * threadIdx.x;
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                 : "=r"(own[0]), "=r"(own[1]), "=r"(own[2]), "=r"(own[3])
                 : "r"(row)
                 : "memory");
    own += 128;
    asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0,%1}, [%2];"
                 : "=r"(own[0]), "=r"(own[1])
                 : "r"(row)
                 : "memory");
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(own[2]) : "r"(row) : "memory");
    __syncthreads();
    asm volatile("stmatrix.sync.aligned.m8n8.x4.trans.shared.b16 [%0], {%1,%2,%3,%1};"
                 :
                 : "r"(row), "r"(own[0]), "r"(own[1]), "r"(own[2])
                 : "memory");
    __syncthreads();
    asm volatile("stmatrix.sync.aligned.m8n8.x1.shared.b16 [%0], {%1};" : : "r"(row), "r"(own[0]) : "memory");
    __syncthreads();
    for (int i = threadIdx.x; i < 128; i += 32) out[words_per_line + i] = tile[i];
    const unsigned special[] = {0x7f800000, 0xff800000, 0x7f7fffff, 0x00001000,
                                0x80000fff, 0x3f801000, 0x7fc00000, 0xff800001};
    const unsigned bits = threadIdx.x < 8 ? special[threadIdx.x] : edge_bytes(threadIdx.x) * 0x3001;
    out[2 * words_per_line + threadIdx.x] = __float_as_uint(wmma::__float_to_tf32(__uint_as_float(bits)));
}

__global__ void lanes() {
    unsigned* out = results;
    const unsigned lane = threadIdx.x % 32, members = threadIdx.x < 64 ? ~0U : 0xffU << lane / 8 * 8;
    int agree, agree_wide, leads;
    out[threadIdx.x] = __match_all_sync(members, threadIdx.x / 20, &agree);
    out[128 + threadIdx.x] = __match_all_sync(members, static_cast<long long>(threadIdx.x / 44) << 40, &agree_wide);
    out[256 + threadIdx.x] = agree + 2 * agree_wide;
    asm volatile("{ .reg .pred p; elect.sync _|p, -1; selp.b32 %0, 1, 0, p; }" : "=r"(leads));
    out[words_per_line + threadIdx.x] = leads;
}

__global__ void copies() {
    unsigned* out = results;
    __shared__ uint4 tile[32][2];
    const unsigned t = threadIdx.x;
    unsigned* in = out + 512;
    for (int i = 0; i < 4; ++i) in[4 * t + i] = 0x01020304 * (4 * t + i + 1);
    __syncthreads();
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
                 :
                 : "r"(static_cast<unsigned>(__cvta_generic_to_shared(tile[t]))), "l"(in + 4 * t), "r"(t % 17)
                 : "memory");
    __pipeline_memcpy_async(&tile[t][1].x, in + 2 * t, 8, 3);
    __pipeline_commit();
    __pipeline_memcpy_async(&tile[t][1].z, in + t, 4);
    __pipeline_memcpy_async(&tile[t][1].w, in + t, 4, 4);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
    for (int i = 0; i < 2; ++i) reinterpret_cast<uint4*>(out)[2 * t + i] = tile[31 - t][i];
}

/// The first warp hands values to the second, and the third takes no part.
__global__ void named_barriers() {
    unsigned* out = results;
    __shared__ unsigned passed[32];
    for (unsigned turn = 0; turn < 3 && threadIdx.x < 64; ++turn) {
        if (threadIdx.x < 32) {
            passed[threadIdx.x] = 100 * turn + threadIdx.x;
            asm volatile("bar.arrive 1, 64; bar.sync 2, 64;" : : : "memory");
        } else {
            asm volatile("bar.sync 1, 64;" : : : "memory");
            out[64 * turn + threadIdx.x] = passed[63 - threadIdx.x];
            asm volatile("bar.arrive 2, 64;" : : : "memory");
        }
    }
}

__global__ void sample(cudaTextureObject_t texture, float scale) {
    unsigned* out = results;
    const float x = (threadIdx.x * 0.137F - 1.6F) * scale, y = (blockIdx.x * 0.125F - 1.5F) * scale;
    out[blockIdx.x * 32 + threadIdx.x] = __float_as_uint(tex2D<float>(texture, x, y));
}

/// The rows are alike if it filters, because a texture unit rounds the product of two weights in a way of its own.
void show_texture(const char* name, cudaTextureAddressMode mode, cudaTextureFilterMode filter, bool is_normalized) {
    float texels[4][5];
    for (int index = 0; index < 20; ++index) texels[index / 5][index % 5] = (filter ? index % 5 : index) * 7 % 23 + 1;
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaResourceDesc resource{cudaResourceTypeArray};
    cudaMallocArray(&resource.res.array.array, &format, 5, 4);
    cudaMemcpy2DToArray(resource.res.array.array, 0, 0, texels, 20, 20, 4, cudaMemcpyHostToDevice);
    cudaTextureDesc settings{{mode, filter ? cudaAddressModeClamp : mode}, filter};
    settings.normalizedCoords = is_normalized;
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &resource, &settings, nullptr);
    show({name}, [&] { sample<<<32, 32>>>(texture, is_normalized ? 1 : 3); });
    cudaDestroyTextureObject(texture);
    cudaFreeArray(resource.res.array.array);
}

int main(int argc, char**) {
    prints_all = argc > 1;
#define NAME(function) #function,
#define TEXT(text, ...) text,
    show({SIMD_PAIRS(NAME) SIMD_TRIPLES(NAME) VIDEO(TEXT)}, [] { simd<<<32, 32>>>(); });
    using wmma::col_major, wmma::row_major, wmma::precision::tf32;
#define TILES(...) show({"A of " #__VA_ARGS__, "B", "sums", "stored"}, [] { whole_tiles<__VA_ARGS__><<<1, 32>>>(); })
    TILES(16, 16, 16, half, half, float, row_major, col_major);
    TILES(16, 16, 16, half, half, half, col_major, row_major);
    TILES(32, 8, 16, half, half, float, row_major, row_major);
    TILES(8, 32, 16, half, half, half, col_major, col_major);
    TILES(16, 16, 16, nv_bfloat16, nv_bfloat16, float, row_major, row_major);
    TILES(8, 32, 16, nv_bfloat16, nv_bfloat16, float, col_major, col_major);
    TILES(16, 16, 8, tf32, float, float, row_major, col_major);
    TILES(16, 16, 16, signed char, signed char, int, col_major, row_major);
    TILES(32, 8, 16, unsigned char, unsigned char, int, row_major, col_major);
    TILES(8, 32, 16, signed char, signed char, int, row_major, row_major);
    TILES(8, 8, 4, double, double, double, row_major, col_major);
    show({PRODUCTS(TEXT, TEXT)}, [] { lane_products<<<1, 32>>>(); });
    show({"ldmatrix", "stmatrix", "cvt.rna.tf32"}, [] { rows<<<1, 32>>>(); });
    show({"match.all", "elect"}, [] { lanes<<<1, 128>>>(); });
    show({"cp.async"}, [] { copies<<<1, 32>>>(); });
    show({"bar.arrive"}, [] { named_barriers<<<1, 96>>>(); });
    for (const cudaTextureFilterMode filter : {cudaFilterModePoint, cudaFilterModeLinear}) {
        show_texture("wrap", cudaAddressModeWrap, filter, true);
        show_texture("mirror", cudaAddressModeMirror, filter, true);
        show_texture("clamp", cudaAddressModeClamp, filter, true);
        show_texture("border", cudaAddressModeBorder, filter, true);
        show_texture("clamp, in texels", cudaAddressModeClamp, filter, false);
        show_texture("border, in texels", cudaAddressModeBorder, filter, false);
        show_texture("wrap, in texels", cudaAddressModeWrap, filter, false);
    }
}
