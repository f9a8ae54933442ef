#include "tasks.h"

#include "observer.h"
#include "report.h"
#include "team.h"

#include <stdlib.h>
#include <string.h>

enum { FLAG_FINAL = 1 << 1, FLAG_DEPEND = 1 << 3, DEPEND_IN = 1 };

// Past this many, a new task is run by its creator, which keeps the queue quick to search.
enum { MAX_QUEUED = 256 };

// Dependences order only the children of one task.
static Clock *clock_of(const Task *task, size_t dependence, bool writes) {
    return map_obtain(&task->parent->dependence_clocks,
                      (uintptr_t)task->dependences[dependence].address, writes, sizeof(Clock));
}

static void empty_clock(void *clock) {
    clock_clear(clock);
}

void task_forget_children(Task *task) {
    clock_clear(&task->children_done);
    map_clear(&task->dependence_clocks, empty_clock);
}

// gcc lists the writers first. The short form is {count, writers, addresses...}; the long one is
// {0, count, writers, mutually exclusive, readers, addresses..., depend objects...}.
static void read_dependences(Task *task, void **list) {
    const uintptr_t *counts = (const uintptr_t *)list;
    bool is_long = counts[0] == 0;
    size_t count = counts[is_long], writers = is_long ? counts[2] + counts[3] : counts[1];
    size_t plain = is_long ? writers + counts[4] : count;
    task->dependences = allocate(count * sizeof *task->dependences);
    task->dependence_count = count;
    for (size_t i = 0; i < count; i++) {
        void **item = list[(is_long ? 5 : 2) + i];
        task->dependences[i] = i < plain ? (Dependence){item, i < writers}
                                         : (Dependence){item[0], (uintptr_t)item[1] != DEPEND_IN};
        if (!task->dependences[i].address) {
            report_limit("the race check cannot follow a dependence on all memory");
        }
    }
}

static bool depend_on_each_other(const Task *a, const Task *b) {
    if (a->parent != b->parent) {
        return false;
    }
    for (size_t i = 0; i < a->dependence_count; i++) {
        for (size_t j = 0; j < b->dependence_count; j++) {
            if (a->dependences[i].address == b->dependences[j].address &&
                (a->dependences[i].writes || b->dependences[j].writes)) {
                return true;
            }
        }
    }
    return false;
}

static void drop_reference(Task *task) {
    while (--task->references == 0) {
        Task *parent = task->parent;
        clock_clear(&task->created);
        task_forget_children(task);
        free(task->dependences);
        free(task);
        task = parent;
    }
}

static void finish(Task *task, TaskQueue *queue) {
    for (size_t i = 0; i < task->dependence_count; i++) {
        strand_release(clock_of(task, i, task->dependences[i].writes));
    }
    strand_release(&task->parent->children_done);
    task->parent->unfinished_children--;
    strand_release(&queue->done);
    if (task->group) {
        strand_release(&task->group->done);
        task->group->unfinished--;
    }
    for (Task *later = task->next; later && task->dependence_count; later = later->next) {
        later->blockers -= depend_on_each_other(task, later);
    }
    Task **link = &queue->first;
    while (*link != task) {
        link = &(*link)->next;
    }
    *link = task->next;
    queue->length--;
    shadow_forget(task->data, task->data_size);
    free(task->data);
    drop_reference(task);
}

static void run(void *argument) {
    Task *task = argument;
    Member *member = current_member();
    Task *suspended = member->task;
    running->strand.is_divisible |= task->is_divisible;
    for (size_t i = 0; i < task->dependence_count; i++) {
        strand_acquire(clock_of(task, i, true));
        if (task->dependences[i].writes) {
            strand_acquire(clock_of(task, i, false));
        }
    }
    member->task = task;
    observe_beginning(IN_TASK, (const char *)task->body + 1);
    task->body(task->data);
    observe_end(IN_TASK);
    member->task = suspended;
    finish(task, &member->team->tasks);
}

typedef struct {
    bool (*is_done)(const void *);
    const void *awaited;
    const Task *ancestor;
    const TaskQueue *queue;
} Wait;

static bool descends_from(const Task *task, const Task *ancestor) {
    while (task && task != ancestor) {
        task = task->parent;
    }
    return task == ancestor;
}

static Task *find_runnable(const Wait *wait) {
    for (Task *task = wait->queue->first; task; task = task->next) {
        if (!task->is_taken && !task->blockers &&
            (!wait->ancestor || descends_from(task, wait->ancestor))) {
            return task;
        }
    }
    return NULL;
}

static bool can_proceed(const void *argument) {
    const Wait *wait = argument;
    return wait->is_done(wait->awaited) || find_runnable(wait);
}

void tasks_run_until(bool (*is_done)(const void *), const void *awaited, const Task *ancestor) {
    Wait wait = {is_done, awaited, ancestor, &current_member()->team->tasks};
    for (thread_wait(can_proceed, &wait); !is_done(awaited); thread_wait(can_proceed, &wait)) {
        Task *task = find_runnable(&wait);
        task->is_taken = true;
        // The next task should go to another thread, whether it is already queued or is created
        // while this one runs.
        thread_offer_turn();
        strand_run(run, task, &task->created);
        thread_offer_turn();
    }
}

void *task_memory(size_t size, size_t alignment) {
    void *memory;
    if (posix_memalign(&memory, alignment < sizeof memory ? sizeof memory : alignment, size) != 0) {
        report_limit("the race check ran out of memory");
    }
    shadow_forget(memory, size);
    return memset(memory, 0, size);
}

Task *task_create(void (*body)(void *), void *data, void (*copy)(void *, void *), long size,
                  long alignment, bool is_final) {
    Task *parent = current_member()->task, *task = allocate(sizeof *task);
    *task = (Task){.parent = parent,
                   .references = 1,
                   .settings = parent->settings,
                   .group = parent->group,
                   .body = body,
                   .data = task_memory(size, alignment),
                   .data_size = size,
                   .is_final = is_final || parent->is_final};
    parent->references++;
    if (copy) {
        copy(task->data, data);
    } else if (size > 0) {
        memcpy(task->data, data, size);
    }
    return task;
}

static bool is_zero(const void *count) {
    return *(const unsigned *)count == 0;
}

void task_submit(Task *task, bool may_defer) {
    threads_catch_up();
    Team *team = current_member()->team;
    Task **link = &team->tasks.first;
    for (; *link; link = &(*link)->next) {
        task->blockers += depend_on_each_other(*link, task);
    }
    *link = task;
    team->tasks.length++;
    task->parent->unfinished_children++;
    if (task->group) {
        task->group->unfinished++;
    }
    strand_release(&task->created);
    iterations_tell_apart();
    const bool may_move = may_defer && team->size > 1 && !task->parent->is_final;
    if (may_move && team->tasks.length <= MAX_QUEUED) {
        thread_offer_turn();
        return;
    }
    task->is_taken = true;
    tasks_run_until(is_zero, &task->blockers, task->parent);
    const bool was_divisible = running->strand.is_divisible;
    if (may_move) {
        strand_run(run, task, &task->created);
    } else {
        run(task);
    }
    running->strand.is_divisible = was_divisible;
}

// A detached task needs omp_fulfill_event, which is missing, so its extra argument never matters.
void GOMP_task(void (*body)(void *), void *data, void (*copy)(void *, void *), long size,
               long alignment, bool may_defer, unsigned flags, void **dependences) {
    Task *task = task_create(body, data, copy, size, alignment, flags & FLAG_FINAL);
    if (flags & FLAG_DEPEND) {
        read_dependences(task, dependences);
    }
    task_submit(task, may_defer);
}

void GOMP_taskwait(void) {
    Task *task = current_member()->task;
    observe_beginning(WAITS_FOR_TASKS, __builtin_return_address(0));
    tasks_run_until(is_zero, &task->unfinished_children, task);
    observe_end(WAITS_FOR_TASKS);
    strand_acquire(&task->children_done);
}

static void do_nothing(void *data __attribute__((unused))) {}

void GOMP_taskwait_depend(void **dependences) {
    GOMP_task(do_nothing, NULL, NULL, 0, 1, false, FLAG_DEPEND, dependences);
}

void GOMP_taskwait_depend_nowait(void **dependences) {
    GOMP_task(do_nothing, NULL, NULL, 0, 1, true, FLAG_DEPEND, dependences);
}

void GOMP_taskyield(void) {
    thread_offer_turn();
}

void GOMP_taskgroup_start(void) {
    Task *task = current_member()->task;
    TaskGroup *group = allocate(sizeof *group);
    group->outer = task->group;
    task->group = group;
}

void GOMP_taskgroup_end(void) {
    Task *task = current_member()->task;
    TaskGroup *group = task->group;
    observe_beginning(WAITS_FOR_TASKS, __builtin_return_address(0));
    tasks_run_until(is_zero, &group->unfinished, task);
    observe_end(WAITS_FOR_TASKS);
    strand_acquire(&group->done);
    task->group = group->outer;
    clock_clear(&group->done);
    free(group);
}
