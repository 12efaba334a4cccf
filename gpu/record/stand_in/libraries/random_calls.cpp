// cuRAND's host generators. All kinds draw from `RandomBits`. So only the default kind gives NVIDIA's own numbers, and
// only as whole numbers or uniform floats. The others have the right distribution, and the report says that they
// differ.
#include <cmath>

#include "gpu/record/stand_in/libraries/curand.h"
#include "gpu/record/stand_in/libraries/library_call.h"
#include "gpu/record/stand_in/libraries/random_bits.h"

struct curandGenerator_st {
    bool is_on_host = false, is_like_nvidias = false;
    cudaStream_t stream = nullptr;
    std::uint64_t seed = 0, offset = 0;
    std::shared_ptr<gridlens::stand_in::RandomBits> bits{};  ///< Made when the first number is needed.

    void restart(std::uint64_t new_seed, std::uint64_t new_offset) {
        seed = new_seed;
        offset = new_offset;
        bits.reset();
    }
};

namespace gridlens::stand_in {
namespace {

template <class Use>
curandStatus_t with_generator(const curandGenerator_st* generator, const Use& use) {
    if (generator == nullptr) return CURAND_STATUS_NOT_INITIALIZED;
    use();
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t create_generator(curandGenerator_t* generator, curandRngType_t type, bool is_on_host) {
    // A quasirandom sequence is chosen for its even spread, which other numbers would not have.
    if (type >= CURAND_RNG_QUASI_DEFAULT) gridlens_unsupported("CURAND_RNG_QUASI_SOBOL");
    if (type < CURAND_RNG_PSEUDO_DEFAULT) return CURAND_STATUS_TYPE_ERROR;
    *generator = new curandGenerator_st{is_on_host, type <= CURAND_RNG_PSEUDO_XORWOW};
    return CURAND_STATUS_SUCCESS;
}

// Both lie above 0, and reach 1 at most.
float uniform_float(RandomBits& bits) { return static_cast<float>(bits.next()) * 0x1p-32F + 0x1p-33F; }
double uniform_double(RandomBits& bits) {
    const std::uint64_t high = bits.next();
    return static_cast<double>((high << 21 ^ bits.next()) + 1) * 0x1p-53;
}

template <class Number, class Draw>
curandStatus_t generate(const char* function, curandGenerator_t generator, Number* output, Word count,
                        bool is_drawn_like_nvidias, Draw draw) {
    if (generator == nullptr) return CURAND_STATUS_NOT_INITIALIZED;
    if (!generator->bits) generator->bits = std::make_shared<RandomBits>(generator->seed, generator->offset);
    generator->is_like_nvidias &= is_drawn_like_nvidias;
    const bool is_on_host = generator->is_on_host;
    std::vector<Operand> operands;
    if (!is_on_host) operands.push_back({"outputPtr", output, Operand::Written, sizeof(Number), count});
    const auto fill = [=, bits = generator->bits](OperandCopies& copies) {
        char* place = is_on_host ? reinterpret_cast<char*>(output) : copies[0].data();
        for (Word index = 0; index < count; ++index) {
            const auto number = static_cast<Number>(draw(*bits));
            std::memcpy(place + index * sizeof number, &number, sizeof number);
        }
    };
    const cudaError_t status =
        run_on_host(function, is_on_host ? nullptr : generator->stream, operands, fill, !generator->is_like_nvidias);
    return status == cudaSuccess ? CURAND_STATUS_SUCCESS : CURAND_STATUS_LAUNCH_FAILURE;
}

/// cuRAND makes these in pairs, and so refuses an odd count.
template <class Real>
curandStatus_t generate_normal(const char* function, curandGenerator_t generator, Real* output, Word count, double mean,
                               double deviation, bool is_logarithmic) {
    if (count % 2 != 0) return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
    return generate(function, generator, output, count, false, [=](RandomBits& bits) {
        // This is the Box-Muller transform.
        const double radius = std::sqrt(-2 * std::log(uniform_double(bits)));
        const double normal = mean + deviation * radius * std::cos(2 * std::acos(-1.0) * uniform_double(bits));
        return is_logarithmic ? std::exp(normal) : normal;
    });
}

}  // namespace

extern "C" {

curandStatus_t curandCreateGenerator(curandGenerator_t* generator, curandRngType_t type) {
    return create_generator(generator, type, false);
}
curandStatus_t curandCreateGeneratorHost(curandGenerator_t* generator, curandRngType_t type) {
    return create_generator(generator, type, true);
}
curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
    return with_generator(generator, [&] { delete generator; });
}
curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
    return with_generator(generator, [&] { generator->stream = stream; });
}
curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator, unsigned long long seed) {
    return with_generator(generator, [&] { generator->restart(seed, generator->offset); });
}
curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
    return with_generator(generator, [&] { generator->restart(generator->seed, offset); });
}
curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t ordering) {
    return with_generator(generator, [&] { generator->is_like_nvidias &= ordering == CURAND_ORDERING_PSEUDO_DEFAULT; });
}
curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
    return with_generator(generator, [] {});
}
curandStatus_t curandGenerate(curandGenerator_t generator, unsigned* output, size_t count) {
    return generate("curandGenerate", generator, output, count, true, [](RandomBits& bits) { return bits.next(); });
}
curandStatus_t curandGenerateUniform(curandGenerator_t generator, float* output, size_t count) {
    return generate("curandGenerateUniform", generator, output, count, true, uniform_float);
}
curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double* output, size_t count) {
    return generate("curandGenerateUniformDouble", generator, output, count, false, uniform_double);
}
curandStatus_t curandGenerateNormal(curandGenerator_t generator, float* output, size_t count, float mean,
                                    float deviation) {
    return generate_normal("curandGenerateNormal", generator, output, count, mean, deviation, false);
}
curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double* output, size_t count, double mean,
                                          double deviation) {
    return generate_normal("curandGenerateNormalDouble", generator, output, count, mean, deviation, false);
}
curandStatus_t curandGenerateLogNormal(curandGenerator_t generator, float* output, size_t count, float mean,
                                       float deviation) {
    return generate_normal("curandGenerateLogNormal", generator, output, count, mean, deviation, true);
}
curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t generator, double* output, size_t count, double mean,
                                             double deviation) {
    return generate_normal("curandGenerateLogNormalDouble", generator, output, count, mean, deviation, true);
}

}  // extern "C"
}  // namespace gridlens::stand_in
