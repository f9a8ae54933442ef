// Asking the driver and the GPU about themselves, always in a child process.
#include "machine.h"

#include "compile/answer.h"
#include "kit/device/device.h"
#include "process/queue.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

enum { CAPABILITY_MAJOR = 75, CAPABILITY_MINOR = 76 }; // the driver's attribute numbers

typedef struct {
    bool has_driver, busy;
    long cards;
    const char *name, *architecture, *problem; // each may be NULL
} Probe;

static const Layout PROBE =
    LAYOUT(Probe, {FIELD(Probe, has_driver)}, {FIELD(Probe, busy)}, {FIELD(Probe, cards)},
           {FIELD(Probe, name), .nullable = true}, {FIELD(Probe, architecture), .nullable = true},
           {FIELD(Probe, problem), .nullable = true});

static const char *ask_driver(Probe *probe) {
    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
    if (!driver) {
        return "there is no NVIDIA driver";
    }
    probe->has_driver = true;
    int (*start)(unsigned) = dlsym(driver, "cuInit");
    int (*get_device)(int *, int) = dlsym(driver, "cuDeviceGet");
    int (*get_name)(char *, int, int) = dlsym(driver, "cuDeviceGetName");
    int (*get_attribute)(int *, int, int) = dlsym(driver, "cuDeviceGetAttribute");
    int (*get_error)(int, const char **) = dlsym(driver, "cuGetErrorString");
    if (!start || !get_device || !get_name || !get_attribute || !get_error) {
        return "libcuda.so.1 is not an NVIDIA driver";
    }
    int device = 0, major = 0, minor = 0, error = start(0);
    error = error ? error : get_device(&device, 0);
    if (error) {
        enum { STUB_LIBRARY = 34 };
        const char *reason = NULL;
        get_error(error, &reason);
        return text("the driver says: %s", error == STUB_LIBRARY ? "CUDA driver is a stub library"
                                           : reason              ? reason
                                                                 : text("error %d", error));
    }
    for (int other; get_device(&other, (int)probe->cards) == 0;) {
        probe->cards++;
    }
    char name[256] = "";
    get_name(name, sizeof name, device);
    get_attribute(&major, CAPABILITY_MAJOR, device);
    get_attribute(&minor, CAPABILITY_MINOR, device);
    probe->name = text("%s", name);
    probe->architecture = text("sm_%d%d", major, minor);
    return NULL;
}

static const char *run_kernel(const char *path, Probe *probe) {
    void *plugin = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    if (!plugin) {
        return text("the CUDA runtime does not load: %s", dlerror());
    }
    const Runtime *runtime = dlsym(plugin, "device_runtime");
    const Instruments *instruments = dlsym(plugin, "device_instruments");
    const int error = instruments->probe();
    double lost = 0;
    probe->busy = !error && instruments->share_lost_to_others(&lost) == 0 && lost > BUSY_SHARE;
    return error ? text("a test kernel failed: %s", runtime->error_text(error)) : NULL;
}

int probe_in_this_process(const char *plugin) {
    Probe probe = {0};
    const char *problem = ask_driver(&probe);
    probe.problem = !problem && plugin ? run_kernel(plugin, &probe) : problem;
    json_dumpf(to_json(&PROBE, &probe), stdout, JSON_COMPACT);
    return 0;
}

// It runs a kernel only once the plug-in has been built.
static Probe probe_in_child(const Machine *machine, Claim claim, Confinement confinement) {
    Command command = {.seconds = 60, .confinement = confinement};
    list_add(&command.arguments, text("%s/bin/workbook", machine->tools.build), "probe",
             machine->gpu_plugin);
    command.confinement.gpu = true;
    command.confinement.readable = our_libraries(&machine->tools);
    list_add(&command.confinement.readable, command.arguments.items[0], machine->gpu_plugin);
    const Outcome outcome =
        machine->gpu_plugin ? run_queued(command, claim) : run_command(&command);
    const char *start = strchr(outcome.output, '{');
    const json_t *answer = start ? json_loads(start, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    if (!answer) {
        return (Probe){.has_driver = true,
                       .problem = text("a look at the GPU %s%s%s", describe_ending(outcome),
                                       *outcome.output ? ": " : "", first_line(outcome.output))};
    }
    return *(Probe *)from_json(&PROBE, answer);
}

const char *probe_gpu(Machine *machine) {
    const Probe card = probe_in_child(machine, CLAIM_PART_OF_GPU, (Confinement){0});
    machine->has_driver = card.has_driver;
    machine->gpu_count = (size_t)card.cards;
    if (card.problem) {
        return card.problem;
    }
    machine->gpu_name = card.name ? card.name : "GPU";
    machine->tools.gpu_architecture = card.architecture;
    if (!machine->tools.nvcc) {
        return text("the %s cannot be used without nvcc", machine->gpu_name);
    }
    const Product plugin = gpu_plugin(&machine->tools);
    if (!plugin.path) {
        return text("nvcc cannot build for the %s: %s", machine->gpu_name,
                    first_lines(plugin.problem, 3));
    }
    machine->gpu_plugin = plugin.path;
    return probe_in_child(machine, CLAIM_PART_OF_GPU, (Confinement){0}).problem;
}

bool gpu_is_busy(const Machine *machine) {
    return probe_in_child(machine, CLAIM_MACHINE, (Confinement){0}).busy;
}

const char *trouble_with_gpu_in(const Machine *machine, Confinement confinement) {
    const char *problem = probe_in_child(machine, CLAIM_PART_OF_GPU, confinement).problem;
    return problem ? text("the GPU cannot be used in it: %s", problem) : NULL;
}
