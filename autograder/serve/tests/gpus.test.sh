#!/bin/bash
# Drives a service: the server on two GPUs, each of which is the simulator dressed as a card.
source autograder/tests/checks.sh
source autograder/serve/tests/helpers.sh
source autograder/tests/tiny_book.sh

TOOLKIT=$SCRATCH/toolkit
install -D autograder/tests/stand_in_gpu/nvcc.sh "$TOOLKIT/bin/nvcc"
gcc -shared -fPIC -DCARDS=2 autograder/tests/stand_in_gpu/driver.c -o "$TOOLKIT/libcuda.so.1"

sed -i 's/^language = c$/language = cuda/; $a fast = 1000' chapters/01-tiny/manifest.ini
sed -i 's/^void /#ifdef __cplusplus\nextern "C"\n#endif\n&/' chapters/01-tiny/tiny.h
for exercise in add_one add_one_again; do
    mv "starter/01-tiny/$exercise".{c,cu}
    cat >"solutions/01-tiny/$exercise.cu" <<END
__global__ void add(const int *x, int *y, size_t n) {
    for (size_t i = 0; i < n; i++) y[i] = x[i] + 1;
}
extern "C" void $exercise(const int *x, int *y, size_t n) { add<<<1, 1>>>(x, y, n); }
END
done

CUDA_VISIBLE_DEVICES=5,3 LD_LIBRARY_PATH=$TOOLKIT${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} \
    call_server gpus "$TOOLKIT/bin/nvcc"
