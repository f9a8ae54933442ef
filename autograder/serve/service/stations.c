#include "stations.h"

#include "base/error.h"
#include "base/files.h"
#include "book/course.h"
#include "process/queue.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    FEWEST_SLOTS = 2, // so that an answer that hangs never has a station to itself
    MOST_USUAL_SLOTS = 8,
    MOST_SLOTS = 200,
    SLURM_ANSWER_SECONDS = 60,
};

static List sites_options(const Settings *settings) {
    char **words = NULL;
    if (setting(settings, "SRUN") &&
        (!g_shell_parse_argv(setting(settings, "SRUN"), NULL, &words, NULL) || **words != '-')) {
        die("SRUN must be srun's options, as in SRUN=\"--partition=teaching --account=cs\".");
    }
    return words ? list_append_all(&(List){0}, (const char *const *)words) : (List){0};
}

// Of two options that differ only in their value, the later counts. Others would clash.
static List srun_for(const Settings *settings, const Target *target) {
    const List given = sites_options(settings);
    const char *all = text(" %s", list_join(given, " "));
    const bool has_gpus = g_regex_match_simple(" (-G|--gpus|--gres[= ]\\S*gpu)", all, 0, 0);
    List srun = split("srun --quiet --job-name=workbook --nodes=1 --ntasks=1 --time=30", " ");
    list_add(&srun, target == &GPU_TARGET && !has_gpus ? "--gpus=1" : NULL);
    list_add(&srun, strstr(all, " --cpus-per-gpu") ? NULL : "--cpus-per-task=4");
    list_extend(&srun, given);
    return srun;
}

static void try_srun(List srun) {
    Command trial = {list_copy(srun), .seconds = SLURM_ANSWER_SECONDS};
    list_add(&trial.arguments, "--test-only", "true");
    list_append_all(&trial.environment, (const char *const *)environ);
    const Outcome outcome = run_command(&trial);
    if (!succeeded(outcome)) {
        die("Slurm would not take a job: srun %s.\n%sGive your site's partition, account and the "
            "like as SRUN=\"...\".",
            describe_ending(outcome), outcome.output);
    }
}

static Station slurm_station(const Settings *settings, const char *out) {
    const Target *target = target_named(setting_or(settings, "TARGET", GPU_TARGET.name));
    List srun = srun_for(settings, target);
    try_srun(srun);
    const char *description =
        text("Slurm jobs, for the %s: %s", target->noun, list_join(srun, " "));
    list_add(&srun, "sh", "autograder/serve/job/on_node.sh", out, text("TARGET=%s", target->name));
    const List passed_on = split("BOOK COURSE NVCC SANDBOX", " ");
    FOR_VALUES(name, passed_on) {
        list_add(&srun, text("%s=%s", name, setting_or(settings, name, "")));
    }
    return (Station){"Slurm", description, MOST_USUAL_SLOTS, target, .srun = srun};
}

static Station local_station(Workplace workplace, const char *device, int gpu) {
    const Machine *machine = workplace.machine;
    const char *name = machine->why_no_gpu ? "processor" : text("GPU %s", device ? device : "0");
    const char *what = machine->why_no_gpu
                           ? text("CUDA runs in the simulator, since %s", machine->why_no_gpu)
                           : machine->gpu_name;
    const size_t cores = machine->cores / (device ? machine->gpu_count : 1);
    workplace.is_shared = true;
    return (Station){name,
                     text("%s: %s; in %s", name, what, sandbox_name(workplace.sandbox)),
                     CLAMP(cores / 2, FEWEST_SLOTS, MOST_USUAL_SLOTS),
                     machine->target,
                     workplace,
                     device,
                     gpu,
                     .srun = {0}};
}

static Stations local_stations(const Settings *settings, const Book *book, const char *out) {
    List secrets = list_of(out, setting(settings, "ROSTER"));
    list_add(&secrets, setting(settings, "KEY"));
    list_add(&secrets, book->course ? book->course->path : NULL);
    const Workplace first = find_workplace(settings, book, secrets);
    const size_t gpus = first.machine->gpu_count;
    const char *shown = getenv("CUDA_VISIBLE_DEVICES");
    const List devices = split(shown ? shown : "", ",");
    Stations stations = {0};
    for (size_t gpu = 0; gpus > 1 && gpu < gpus; gpu++) {
        const char *device = gpu < devices.count ? devices.items[gpu] : text("%zu", gpu);
        setenv("CUDA_VISIBLE_DEVICES", device, true);
        const Workplace workplace = gpu == 0 ? first : find_workplace(settings, book, secrets);
        if (workplace.machine->why_no_gpu) {
            fprintf(stderr, "GPU %s is not used: %s.\n", device, workplace.machine->why_no_gpu);
        } else {
            array_add(&stations, local_station(workplace, device, (int)gpu));
        }
    }
    if (stations.count == 0) {
        array_add(&stations, local_station(first, NULL, ANY_GPU));
    }
    return stations;
}

Stations find_stations(const Settings *settings, const Book *book, const char *out) {
    const size_t slots = (size_t)setting_number(settings, "JOBS", 1, MOST_SLOTS, 0);
    Stations stations = {0};
    required_sandbox(settings);
    if (setting_is_on(settings, "SLURM", setting(settings, "SRUN"))) {
        array_add(&stations, slurm_station(settings, out));
    } else {
        stations = local_stations(settings, book, out);
    }
    FOR_EACH(station, stations) {
        station->slots = slots ? slots : station->slots;
    }
    return stations;
}
