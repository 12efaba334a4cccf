#pragma once

extern __device__ int calls;
__device__ int scaled(int value);
void set_factor(int factor);
void run_scaling(int* values, int n);
int read_calls();
extern "C" int count_of_values(void);
