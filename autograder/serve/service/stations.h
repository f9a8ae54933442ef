// Where requests run: one station for each GPU, or one for a machine without any, or one for Slurm.
#ifndef SERVE_SERVICE_STATIONS_H
#define SERVE_SERVICE_STATIONS_H

#include "serve/job/job.h"

typedef struct {
    const char *name, *description; // "GPU 0"; and for the instructor, a sentence
    size_t slots;                   // how many requests it takes at once
    const Target *target;

    Workplace workplace; // on this machine
    const char *device;  // its CUDA_VISIBLE_DEVICES, or NULL unless there are several
    int gpu;             // its number in the graders' queue (process/queue.h)

    List srun; // or else the command that does a job elsewhere
} Station;
typedef ARRAY_OF(Station) Stations;

// From SLURM, SRUN, JOBS, TARGET, NVCC and SANDBOX. Dies, saying why, if none would work.
Stations find_stations(const Settings *settings, const Book *book, const char *out);

#endif
