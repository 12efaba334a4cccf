#pragma once

#include <cstddef>
#include <vector>

namespace gridlens::stand_in {

struct ProductSize {
    int m, n, k, batches = 1;
};

/// Sets `c` to `alpha * a * b + beta * c`, on all cores. The matrices lie column after column, without gaps. As BLAS
/// specifies, a `beta` of zero ignores what `c` holds, even if that is not a number.
void multiply_numbers(const ProductSize& size, double alpha, const std::vector<double>& a, const std::vector<double>& b,
                      double beta, std::vector<double>& c);

}  // namespace gridlens::stand_in
