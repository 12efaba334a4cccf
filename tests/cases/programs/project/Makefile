NVCC ?= nvcc
CUDA_FILES = factor.o scaling.o filling.o

scaling: main.o count.o $(CUDA_FILES)
	$(NVCC) -arch=sm_80 $^ -o $@

%.o: src/%.cu
	$(NVCC) -O2 -arch=sm_80 -dc -Iinclude -DEXTRA=1 $< -o $@

main.o: src/main.cpp
	$(NVCC) -c -Iinclude $< -o $@

count.o: src/count.c
	$(CC) -c $< -o $@
