// Far more than a page can hold, and then one race: in the 12th launch, in block 6 of 9, and in the
// last round of a long loop.

__global__ void churn(int *values, int rounds, int bad_block) {
    __shared__ int latest[128];
    const int t = threadIdx.x;
    for (int round = 0; round < rounds; round++) {
        latest[t] = values[blockIdx.x * 128 + t] + round;
        if (blockIdx.x == bad_block && round == rounds - 1 && t == 127) {
            latest[5] = -1;
        }
    }
    values[blockIdx.x * 128 + t] = t;
}

int main(void) {
    int *values;
    cudaMalloc(&values, 9 * 128 * sizeof *values);
    cudaMemset(values, 0, 9 * 128 * sizeof *values);
    for (int launch = 0; launch < 12; launch++) {
        churn<<<9, 128>>>(values, launch == 0 || launch == 11 ? 150 : 1, launch == 11 ? 6 : -1);
    }
    cudaDeviceSynchronize();
    return 0;
}
