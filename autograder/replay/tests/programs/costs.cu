// Each line of the kernel makes one access whose cost page.py knows, and asks the counters for.

__global__ void patterns(float *x, double *wide, float4 *widest) {
    __shared__ float tile[32][32];
    __shared__ double doubles[64];
    const int lane = threadIdx.x;
    x[lane] = 1;
    x[lane + 1 + 64] = 2;
    x[lane * 2 + 128] = 3;
    x[lane * 32 + 256] = 4;
    wide[lane] = 5;
    widest[lane] = make_float4(6, 6, 6, 6);
    tile[0][lane] = 1;
    tile[lane][1] = 2;
    tile[lane / 16][lane % 16 * 2] = 3;
    doubles[lane] = 4;
    doubles[lane * 2] = 5;
}

int main(void) {
    float *x;
    double *wide;
    float4 *widest;
    cudaMalloc(&x, 2048 * sizeof *x);
    cudaMalloc(&wide, 32 * sizeof *wide);
    cudaMalloc(&widest, 32 * sizeof *widest);
    patterns<<<1, 32>>>(x, wide, widest);
    cudaDeviceSynchronize();
    return 0;
}
