#include "gpu/record/stand_in/libraries/blas.h"

#include <cuda_bf16.h>

#include <algorithm>
#include <cstdlib>

namespace gridlens::stand_in {
namespace {

/// Calls `use` with a value of the C++ type that `type` names.
template <class Use>
auto with_type(cudaDataType type, const Use& use) {
    switch (type) {
    case CUDA_R_16F: return use(__half());
    case CUDA_R_16BF: return use(__nv_bfloat16());
    case CUDA_R_32F: return use(float());  // NOLINT(bugprone-branch-clone): the types differ
    case CUDA_R_64F: return use(double());
    case CUDA_R_8I: return use(std::int8_t());
    case CUDA_R_32I: return use(std::int32_t());
    default: gridlens_unsupported("cudaDataType");
    }
}

/// The 16-bit types convert only to and from `float`.
template <class Element>
using Intermediate = std::conditional_t<sizeof(Element) == 2, float, Element>;

}  // namespace

Word bytes_of(cudaDataType type) {
    return with_type(type, [](auto element) { return sizeof element; });
}

Numbers to_numbers(const std::vector<char>& elements, cudaDataType type) {
    return with_type(type, [&](auto element) {
        Numbers numbers(elements.size() / sizeof element);
        for (std::size_t index = 0; index < numbers.size(); ++index) {
            std::memcpy(static_cast<void*>(&element), &elements[index * sizeof element], sizeof element);
            numbers[index] = static_cast<Intermediate<decltype(element)>>(element);
        }
        return numbers;
    });
}

void store_numbers(const Numbers& numbers, cudaDataType type, std::vector<char>& elements) {
    with_type(type, [&](auto element) {
        for (std::size_t index = 0; index < numbers.size(); ++index) {
            element = static_cast<Intermediate<decltype(element)>>(numbers[index]);
            std::memcpy(&elements[index * sizeof element], &element, sizeof element);
        }
    });
}

Factor::Factor(const cublasContext& handle, const char* name, const void* address, cudaDataType type,
               std::vector<Operand>& operands)
    : type_(type), operand_(operands.size()) {
    const auto* first = static_cast<const char*>(address);
    if (handle.pointer_mode == CUBLAS_POINTER_MODE_DEVICE)
        operands.push_back({name, address, Operand::Read, bytes_of(type), 1});
    else
        on_host_ = to_numbers({first, first + bytes_of(type)}, type).front();
}

double Factor::value(const OperandCopies& copies) const {
    return on_host_ ? *on_host_ : to_numbers(copies[operand_], type_).front();
}

Operand StridedVector::operand(const char* name, Operand::Use use, cudaDataType type, int length) const {
    return {name,
            address,
            use,
            bytes_of(type),
            1,
            static_cast<Word>(std::max(length, 0)),
            static_cast<Word>(std::abs(step))};
}

Numbers StridedVector::load(const std::vector<char>& elements, cudaDataType type) const {
    Numbers numbers = to_numbers(elements, type);
    if (step < 0) std::reverse(numbers.begin(), numbers.end());
    return numbers;
}

void StridedVector::store(Numbers numbers, cudaDataType type, std::vector<char>& elements) const {
    if (step < 0) std::reverse(numbers.begin(), numbers.end());
    store_numbers(numbers, type, elements);
}

}  // namespace gridlens::stand_in
