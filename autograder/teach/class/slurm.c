// Spreading a class over a Slurm job array. Each job runs `make class PART=i/n`, and a last one
// `make class PART=merge`, with the settings that are kept in OUT.
#include "class.h"

#include "base/error.h"
#include "base/files.h"
#include "process/process.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double YEAR = 365 * 24 * 3600.0; // with --wait, sbatch lasts as long as the queue

typedef struct {
    const char *name, *log, *script;
    List options;
    const char *complaint; // sbatch's
} Job;

// Make, since a node may need its own build of the grader.
static const char *write_script(const char *out, const char *name, const char *words) {
    const char *path = state_path(out, name);
    write_text(path,
               text("#!/bin/sh\nunset MAKEFLAGS MFLAGS MAKELEVEL\n"
                    "cd %s && exec make class %s %s\n",
                    g_shell_quote(realpath(".", NULL)), g_shell_quote(text("OUT=%s", out)), words));
    return path;
}

// The job's number, or NULL.
static const char *sbatch(const char *out, Job *job, List sites_options) {
    Command command = {.seconds = YEAR};
    list_add(&command.arguments, "sbatch", "--parsable", text("--job-name=%s", job->name),
             "--nodes=1", "--ntasks=1",
             text("--output=%s/logs/%s", replace_all(out, "%", "%%"), job->log));
    list_extend(&command.arguments, job->options);
    list_extend(&command.arguments, sites_options); // of two, the later counts
    list_add(&command.arguments, job->script);
    list_append_all(&command.environment, (const char *const *)environ); // the job inherits it
    const Outcome outcome = run_command(&command);
    const List lines = split(outcome.output, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        const char *number = split(text("%s;-", lines.items[i]), ";").items[0];
        long long ignored;
        if (parse_whole_number(number, 1, INT64_MAX, &ignored)) {
            return number;
        }
    }
    job->complaint = text("sbatch %s:\n%s", describe_ending(outcome), outcome.output);
    return NULL;
}

// The site's options, sorted by what they have to do with GPUs. Of two like options, sbatch takes
// the later, so its --gres has to be joined with ours.
typedef struct {
    List plain;    // that suit any job
    List for_gpus; // that sbatch refuses, or that go wrong, in a job without a GPU
    List other_gres, gpu_gres;
    bool asks_for_gpus, asks_for_cpus;
} SiteOptions;

static void read_gres(SiteOptions *site, const char *value) {
    const List resources = split(value, ",");
    site->other_gres = site->gpu_gres = (List){0};
    FOR_VALUES(resource, resources) {
        const bool is_gpu =
            g_regex_match_simple("^(gres[:/])?(gpu|mps|shard)(:|$)", resource, 0, 0);
        list_add(is_gpu ? &site->gpu_gres : &site->other_gres, resource);
    }
}

static SiteOptions sort_options(List words) {
    SiteOptions site = {0};
    for (size_t i = 0; i < words.count; i++) {
        const char *name = text("%.*s", (int)strcspn(words.items[i], "="), words.items[i]);
        List option = list_of(words.items[i]);
        const char *value = words.items[i] + strlen(name) + (words.items[i][strlen(name)] == '=');
        if (!*value && i + 1 < words.count && *words.items[i + 1] != '-') {
            value = words.items[++i];
            list_add(&option, value);
        }
        const bool is_per_task = same_text(name, "--tres-per-task");
        const bool asks = starts_with(name, "--gpus") || starts_with(name, "-G") ||
                          (is_per_task && strstr(value, "gpu"));
        site.asks_for_gpus = site.asks_for_gpus || asks;
        site.asks_for_cpus = site.asks_for_cpus || same_text(name, "--cpus-per-gpu") ||
                             (is_per_task && strstr(value, "cpu"));
        if (same_text(name, "--gres")) {
            read_gres(&site, value);
        } else {
            const bool needs_gpu = asks || ends_with(name, "-per-gpu") ||
                                   starts_with(name, "--gpu-") || same_text(name, "--tres-bind") ||
                                   same_text(name, "--gres-flags");
            list_extend(needs_gpu ? &site.for_gpus : &site.plain, option);
        }
    }
    return site;
}

static List options_for(const Class *class, const SiteOptions *site, bool with_gpu) {
    List gres = list_copy(site->other_gres), options = {0};
    if (with_gpu) {
        const bool needs_ours =
            class->target == &GPU_TARGET && !site->asks_for_gpus && !site->gpu_gres.count;
        list_extend(&gres, needs_ours ? list_of("gpu:1") : site->gpu_gres);
    }
    list_add(&options, gres.count ? text("--gres=%s", list_join(gres, ",")) : NULL);
    list_extend(&options, with_gpu ? site->for_gpus : (List){0});
    list_extend(&options, site->plain);
    return options;
}

void submit_to_slurm(const Class *class, size_t parts, List options) {
    const char *out = realpath(class->out, NULL);
    make_folders(text("%s/logs", out));
    const SiteOptions site = sort_options(options);
    const char *words = text("\"PART=$SLURM_ARRAY_TASK_ID/%zu\"", parts);
    Job job = {"class", "part-%A-%a.log", .script = write_script(out, "part.sh", words)};
    list_add(&job.options, text("--array=0-%zu", parts - 1),
             site.asks_for_cpus ? NULL : "--cpus-per-task=4");
    const char *array = sbatch(out, &job, options_for(class, &site, true));
    if (!array) {
        die("%sGive your site's partition, account and the like as SBATCH=\"...\".", job.complaint);
    }

    job =
        (Job){"class-merge", "merge-%j.log", .script = write_script(out, "merge.sh", "PART=merge")};
    list_add(&job.options, text("--dependency=afterany:%s", array));
    const char *merge = sbatch(out, &job, options_for(class, &site, false));
    if (!merge) { // some partitions take no job without a GPU
        merge = sbatch(out, &job, options_for(class, &site, true));
    }
    if (!merge) {
        die("%sJob array %s is submitted. When it has ended, run: sh %s", job.complaint, array,
            g_shell_quote(job.script));
    }
    printf("Submitted job array %s, of %zu, and job %s to merge it.\n"
           "That writes %s/grades.csv, and its summary to %s/logs/merge-%s.log.\n",
           array, parts, merge, class->out, class->out, merge);
}
