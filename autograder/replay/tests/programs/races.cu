// One race for each remedy that a replay gives. page.py knows this file's line numbers.

__global__ void reverse(int *values) {
    __shared__ int staged[64];
    if (threadIdx.x < 64) {
        staged[threadIdx.x] = values[threadIdx.x];
    }
    values[threadIdx.x] = staged[63 - threadIdx.x];
}

__global__ void rounds(int *values) {
    __shared__ int tile[64];
    for (int round = 0; round < 2; round++) {
        tile[threadIdx.x] = round;
        __syncthreads();
        values[threadIdx.x] += tile[63 - threadIdx.x];
    }
}

__global__ void count(int *counter) {
    *counter += 1;
}

__global__ void branches(int *sides) {
    if (threadIdx.x == 0) {
        sides[0] = 7;
    } else {
        sides[threadIdx.x] = sides[0];
    }
}

__global__ void across(int *ends) {
    ends[0] = blockIdx.x;
}

__global__ void smooth(int *values) {
    __shared__ int near[66];
    near[threadIdx.x + 1] = values[threadIdx.x];
    if (threadIdx.x == 0) {
        near[0] = near[65] = 0;
    }
    values[threadIdx.x] = near[threadIdx.x] + near[threadIdx.x + 2];
}

__global__ void count_twice(int *tally) {
    *tally += 1;
    *tally += 2;
}

__global__ void interleaved(void) {
    __shared__ int pairs[256];
    pairs[threadIdx.x] = 1;
    __syncthreads();
    for (unsigned gap = 1; gap < 256; gap *= 2) {
        const unsigned i = 2 * gap * threadIdx.x;
        if (i < 256) {
            pairs[i] += pairs[i + gap];
        }
    }
}

int main(void) {
    int *values;
    cudaMalloc(&values, 64 * sizeof *values);
    cudaMemset(values, 0, 64 * sizeof *values);
    reverse<<<1, 64>>>(values);
    rounds<<<1, 64>>>(values);
    count<<<1, 2>>>(values);
    branches<<<1, 2>>>(values);
    across<<<2, 1>>>(values);
    smooth<<<1, 64>>>(values);
    count_twice<<<1, 64>>>(values);
    interleaved<<<1, 256>>>();
    cudaDeviceSynchronize();
    return 0;
}
