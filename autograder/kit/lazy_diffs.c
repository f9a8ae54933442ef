// Criterion starts libgit2 in each of its processes, in case an assertion has two texts to compare.
// libgit2 then parses all the system's certificates, which takes longer than most tests do. These
// stand in for its functions, and put that off until a comparison is made.
#include <dlfcn.h>
#include <stddef.h>

typedef int Start(void);
typedef int Diff(const void *old_text, size_t old_length, const char *old_name,
                 const void *new_text, size_t new_length, const char *new_name, const void *options,
                 void *on_file, void *on_binary, void *on_hunk, void *on_line, void *context);

Start git_libgit2_init, git_libgit2_shutdown;
Diff git_diff_buffers;

// These two return how many starts have yet to be ended.
int git_libgit2_init(void) {
    return 1;
}

int git_libgit2_shutdown(void) {
    return 0;
}

int git_diff_buffers(const void *old_text, size_t old_length, const char *old_name,
                     const void *new_text, size_t new_length, const char *new_name,
                     const void *options, void *on_file, void *on_binary, void *on_hunk,
                     void *on_line, void *context) {
    Start *start = dlsym(RTLD_NEXT, "git_libgit2_init");
    Diff *diff = dlsym(RTLD_NEXT, "git_diff_buffers");
    if (!start || !diff || start() < 0) {
        return -1;
    }
    return diff(old_text, old_length, old_name, new_text, new_length, new_name, options, on_file,
                on_binary, on_hunk, on_line, context);
}
