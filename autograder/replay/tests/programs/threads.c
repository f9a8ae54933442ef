// Regions whose timelines can be worked out by hand. The tests know this file's line numbers.
#include <stdio.h>

static long work(int rounds) {
    long sum = 0;
    for (int i = 0; i < rounds; i++) {
        sum += i;
    }
    return sum;
}

int main(void) {
    long racy = 0, locked = 0;
#pragma omp parallel for num_threads(2)
    for (int i = 0; i < 4; i++) {
        racy += work(i == 0 ? 1000 : 100);
    }
#pragma omp parallel for num_threads(2) schedule(dynamic)
    for (int i = 0; i < 4; i++) {
        work(i == 0 ? 1000 : 100);
    }
#pragma omp parallel num_threads(3)
    {
#pragma omp critical
        locked += work(100);
    }
#pragma omp parallel for num_threads(2)
    for (int i = 0; i < 5000; i++) {
        work(3);
    }
    printf("%ld %ld\n", racy, locked);
    return 0;
}
