// What `make profile` adds: Nsight Compute's view of the kernels, and the workloads' sizes.
#include "base/csv_rows.h"
#include "base/error.h"
#include "checker_output.h"
#include "suite.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name, *heading;
    double scale;
} METRICS[] = {
    {"gpu__time_duration.sum", "us", 1e-3},
    {"dram__throughput.avg.pct_of_peak_sustained_elapsed", "memory %", 1},
    {"sm__throughput.avg.pct_of_peak_sustained_elapsed", "compute %", 1},
    {"sm__warps_active.avg.pct_of_peak_sustained_active", "occupancy %", 1},
    {"l1tex__average_t_sectors_per_request_pipe_lsu_mem_global_op_ld.ratio", "sectors/load", 1},
};
enum { METRIC_COUNT = sizeof METRICS / sizeof *METRICS, MOST_LAUNCHES = 300 };

static const char *cell_under(const char *heading, List header, List row) {
    for (size_t i = 0; i < header.count && i < row.count; i++) {
        if (same_text(header.items[i], heading)) {
            return row.items[i];
        }
    }
    return "";
}

// The kit launches this before each workload.
static const char START_OF_WORKLOAD[] = "workbook_flush_cache";

typedef struct {
    const char *id, *kernel;
    double values[METRIC_COUNT]; // the time comes first
    long count;
} Launch;
typedef ARRAY_OF(Launch) Launches;

// ncu prints a row for each metric of each launch, among the lines that the program prints.
static Launches launches_in(const char *output) {
    Launches launches = {0};
    const Table table = read_csv(replace_pattern(output, "^(?!\".*\",\").*", ""), ',');
    FOR_VALUES(row, table.rows) {
        const List header = table.rows.items[0];
        const char *id =
            text("%s %s", cell_under("Process ID", header, row), cell_under("ID", header, row));
        for (size_t m = 0; m < METRIC_COUNT; m++) {
            if (!same_text(cell_under("Metric Name", header, row), METRICS[m].name)) {
                continue;
            }
            if (!launches.count || !same_text(last_of(launches)->id, id)) {
                const char *kernel = cell_under("Kernel Name", header, row);
                array_add(
                    &launches,
                    (Launch){id, replace_pattern(kernel, "^void |\\([^<>]*\\)$", ""), .count = 1});
            }
            const char *value = replace_all(cell_under("Metric Value", header, row), ",", "");
            launches.items[launches.count - 1].values[m] = strtod(value, NULL) * METRICS[m].scale;
        }
    }
    return launches;
}

// Times add up, and the other figures are averaged over the time.
static void add_launch(Launch *sum, const Launch *launch) {
    const double time = sum->values[0] + launch->values[0];
    for (size_t m = 1; m < METRIC_COUNT && time > 0; m++) {
        sum->values[m] += (launch->values[m] - sum->values[m]) * launch->values[0] / time;
    }
    sum->values[0] = time;
    sum->count++;
}

// One row for each kernel of each workload.
static Launches by_kernel(Launches launches) {
    Launches rows = {0};
    size_t first_of_workload = 0;
    FOR_EACH(launch, launches) {
        if (same_text(launch->kernel, START_OF_WORKLOAD)) {
            first_of_workload = rows.count;
        }
        size_t row = first_of_workload;
        while (row < rows.count && !same_text(rows.items[row].kernel, launch->kernel)) {
            row++;
        }
        if (row < rows.count) {
            add_launch(&rows.items[row], launch);
        } else {
            array_add(&rows, *launch);
        }
    }
    return rows;
}

const char *nsight_table(const char *output, List labels) {
    const Launches launches = launches_in(output), rows = by_kernel(launches);
    List cells = list_of(text("%-32s %8s", "kernel", "launches"));
    for (size_t m = 0; m < METRIC_COUNT; m++) {
        list_add(&cells, text(" %12s", METRICS[m].heading));
    }
    size_t workloads = 0;
    FOR_EACH(row, rows) {
        if (same_text(row->kernel, START_OF_WORKLOAD)) {
            list_add(&cells, workloads < labels.count ? text("\n%s", labels.items[workloads]) : "");
            workloads++;
            continue;
        }
        list_add(&cells, text("\n  %-30.30s %8ld", row->kernel, row->count));
        for (size_t m = 0; m < METRIC_COUNT; m++) {
            list_add(&cells, text(" %12.1f", row->values[m]));
        }
    }
    if (launches.count >= MOST_LAUNCHES) {
        list_add(&cells, text("\nOnly the first %d launches were measured.", MOST_LAUNCHES));
    }
    return rows.count > workloads ? list_join(cells, "") : NULL;
}

static const char *nsight_profile(Grading *grading) {
    const char *ncu = toolkit_program(&grading->machine->tools, "ncu");
    if (!ncu) {
        return "Nsight Compute is not installed.";
    }
    List metrics = {0};
    for (size_t m = 0; m < METRIC_COUNT; m++) {
        list_add(&metrics, METRICS[m].name);
    }
    const bool timed = grading->exercise->timed;
    Suite suite = {.job = {.stage = timed ? FAST : PROFILE, .workloads = CALL_WORKLOADS_ONCE},
                   .build = FOR_GPU,
                   .seconds = 120};
    list_add(&suite.wrapper, ncu, "--target-processes", "all", "--clock-control", "none", "--csv",
             "--print-units", "base", "--launch-count", text("%d", MOST_LAUNCHES), "--metrics",
             list_join(metrics, ","));
    const SuiteRun run = run_suite(grading, &suite);
    List labels = {0};
    FOR_EACH(workload, run.kit.workload) {
        list_add(&labels, workload->label);
    }
    const char *table = nsight_table(run.output, labels), *error = strstr(run.output, "==ERROR==");
    if (table) {
        return text("Nsight Compute, for each kernel on %s:\n\n%s",
                    timed ? "each workload" : "a small case", table);
    }
    return strstr(run.output, "ERR_NVGPUCTRPERM")
               ? "Nsight Compute is not permitted for this user; `make doctor` has the fix."
               : text("Nsight Compute saw no kernel. %s", error ? first_line(error) : "");
}

void profile_answer(Grading *grading, Result *result) {
    Profile *profile = allocate(1, sizeof *profile);
    if (grading->target->build == FOR_GPU && !(result->speed && result->speed->gave_up)) {
        profile->nsight = nsight_profile(grading);
    }
    if (result->timed && !result->speed) {
        const Suite suite = {.job = {.stage = FAST, .workloads = DESCRIBE_WORKLOADS},
                             .build = grading->target->build,
                             .seconds = 60};
        profile->workloads = run_suite(grading, &suite).kit.workload;
    }
    result->profile = profile;
}
