#include "queue.h"

#include "activity.h"
#include "api.h"
#include "counters.h"
#include "history.h"
#include "observer.h"
#include "output.h"

// A real queue blocks the host when it is full, too.
enum { MAX_PENDING = 1024, MAX_PENDING_BYTES = 64 << 20 };

static cudaStream_t *streams; // the first is the default stream, the second the per-thread one
static size_t stream_count;
static Work *oldest, **end_of_list = &oldest;
static size_t pending_count, pending_bytes;
static bool is_running;
static uint64_t latest_sequence, overlapped_by_host;

void frontier_raise(Frontier *frontier, size_t slot, uint64_t sequence) {
    if (slot >= frontier->count) {
        frontier->latest =
            must_exist(reallocarray(frontier->latest, stream_count, sizeof(uint64_t)));
        while (frontier->count < stream_count) {
            frontier->latest[frontier->count++] = 0;
        }
    }
    frontier->latest[slot] = MAX(frontier->latest[slot], sequence);
}

void frontier_join(Frontier *frontier, const Frontier *other) {
    for (size_t slot = 0; slot < other->count; slot++) {
        frontier_raise(frontier, slot, other->latest[slot]);
    }
}

static cudaStream_t add_stream(void) {
    streams = with_room(streams, stream_count, sizeof *streams);
    cudaStream_t stream = streams[stream_count] = zeroed(1, sizeof *stream);
    stream->slot = stream_count++;
    stream->is_blocking = true;
    return stream;
}

cudaStream_t queue_find_stream(cudaStream_t handle) {
    while (stream_count < 2) {
        add_stream();
    }
    if ((uintptr_t)handle <= 2) {
        return streams[(uintptr_t)handle == 2];
    }
    for (size_t i = 0; i < stream_count; i++) {
        if (streams[i] == handle && !handle->destroyed) {
            return handle;
        }
    }
    return NULL;
}

static bool is_reusable(cudaStream_t stream) {
    return stream->destroyed && !stream->capture && queue_has_reached(&stream->frontier);
}

cudaStream_t queue_new_stream(bool is_blocking) {
    queue_find_stream(NULL);
    size_t i = 0;
    while (i < stream_count && !is_reusable(streams[i])) {
        i++;
    }
    cudaStream_t stream = i < stream_count ? streams[i] : add_stream();
    stream->destroyed = false;
    stream->is_blocking = is_blocking;
    return stream;
}

Work *work_new(const char *what, void (*run)(Work *), size_t payload_bytes) {
    Work *work = zeroed(1, sizeof *work + payload_bytes);
    work->what = what;
    work->site = api_site();
    work->run = run;
    work->bytes = payload_bytes;
    return work;
}

// The default stream and the blocking streams wait for each other.
static void join_implicit_waits(cudaStream_t stream) {
    for (size_t i = 0; i < stream_count; i++) {
        if (stream->is_blocking && streams[i]->is_blocking && (i == 0 || stream->slot == 0)) {
            frontier_join(&stream->frontier, &streams[i]->frontier);
        }
        frontier_raise(&stream->frontier, i, streams[i]->done);
    }
}

static void mark_concurrent(Work *work) {
    for (size_t i = 0; i < stream_count; i++) {
        Work *other = streams[i]->last_pending;
        for (; other && !frontier_covers(&work->after, i, other->sequence);
             other = other->previous_in_stream) {
            work->concurrent = other->concurrent = true;
            activity_note_overlap(work, other);
        }
    }
}

static void run_and_remove(Work **link) {
    Work *work = *link;
    cudaStream_t stream = work->stream;
    *link = work->next;
    if (!*link) {
        end_of_list = link;
    }
    Work **follower = &stream->last_pending;
    for (Work *next = work->next; next && *follower != work; next = next->next) {
        if (next->stream == stream) {
            follower = &next->previous_in_stream;
        }
    }
    *follower = NULL;
    pending_count--;
    pending_bytes -= work->bytes;

    work->concurrent |= work->sequence <= overlapped_by_host;
    is_running = true;
    if (observe_beginning(work)) {
        work->run(work);
    }
    if (observer.work_ends) {
        observer.work_ends();
    }
    is_running = false;
    stream->done = work->sequence;
    free(work->after.latest);
    free(work);
    if (!oldest) {
        history_forget();
    }
}

void queue_issue(cudaStream_t stream, Work *work) {
    while (oldest && (pending_count >= MAX_PENDING || pending_bytes > MAX_PENDING_BYTES)) {
        run_and_remove(&oldest);
    }
    join_implicit_waits(stream);
    work->sequence = ++latest_sequence;
    work->stream = stream;
    frontier_raise(&stream->frontier, stream->slot, work->sequence);
    frontier_join(&work->after, &stream->frontier);
    mark_concurrent(work);
    work->previous_in_stream = stream->last_pending;
    stream->last_pending = *end_of_list = work;
    end_of_list = &work->next;
    pending_count++;
    pending_bytes += work->bytes;
    observe_issue(work);
}

bool queue_is_empty(void) {
    return !oldest;
}

bool queue_is_running(void) {
    return is_running;
}

bool queue_has_reached(const Frontier *frontier) {
    for (size_t slot = 0; slot < frontier->count; slot++) {
        if (streams[slot]->done < frontier->latest[slot]) {
            return false;
        }
    }
    return true;
}

static cudaError_t finish_wait(void) {
    output_flush();
    if (settings.counters) {
        counters_report(false);
    }
    return api_result(api_sticky_error());
}

cudaError_t queue_wait_for(const Frontier *frontier) {
    if (frontier->count > 0) {
        observe_wait(frontier);
    }
    for (Work **link = &oldest; *link;) {
        if (frontier_covers(frontier, (*link)->stream->slot, (*link)->sequence)) {
            run_and_remove(link);
        } else {
            link = &(*link)->next;
        }
    }
    return finish_wait();
}

cudaError_t queue_wait_for_stream(cudaStream_t stream) {
    if (stream->slot == 0) {
        join_implicit_waits(stream);
    }
    return queue_wait_for(&stream->frontier);
}

void queue_abandon(void) {
    while (oldest) {
        run_and_remove(&oldest);
    }
}

cudaError_t queue_wait_for_all(void) {
    observe_wait(NULL);
    queue_abandon();
    return finish_wait();
}

uint64_t queue_overlap_with_host(void) {
    return overlapped_by_host = latest_sequence;
}
