#include <curand.h>

#include <cstdio>
#include <vector>

int main() {
    curandGenerator_t generator;
    curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_DEFAULT);
    curandSetPseudoRandomGeneratorSeed(generator, 0x1234'5678'9abcULL);
    std::vector<unsigned> whole(5000);
    std::vector<float> uniform(10001);
    curandGenerate(generator, whole.data(), whole.size());
    curandGenerateUniform(generator, uniform.data(), uniform.size());
    std::printf("%u %u %u %.9g %.9g\n", whole[0], whole[1], whole[4999], uniform[0], uniform[10000]);
    curandSetGeneratorOffset(generator, 1'000'003);
    curandGenerate(generator, whole.data(), whole.size());
    std::printf("%u %u\n", whole[0], whole[4999]);
    curandDestroyGenerator(generator);
}
