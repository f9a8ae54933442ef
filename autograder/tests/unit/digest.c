#include "base/digest.h"
#include "base/files.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void wait_until_files_have_settled(void) {
    sleep(4);
}

// As the next command would find it.
static const char *digest_with_store(const char *store, const char *path) {
    keep_digests_in(store);
    return digest_of_files(list_of(path));
}

Test(digest, a_kept_digest_lasts_only_until_the_file_changes) {
    const char *folder = scratch_folder(g_get_tmp_dir());
    const char *store = text("%s/digests", folder), *path = text("%s/a header.h", folder);
    write_text(path, "one");
    const char *first = digest_with_store(store, path);
    cr_expect_not(file_exists(store), "a file that is new may change again unseen");

    wait_until_files_have_settled();
    cr_expect_str_eq(digest_with_store(store, path), first);
    cr_expect_str_eq(digest_with_store(store, path), first);
    cr_expect_eq(split(must_read_file(store).bytes, "\n").count, 1, "it is hashed once");

    // The same file, with the same size and date.
    struct stat before;
    const int file = open(path, O_WRONLY);
    cr_assert(fstat(file, &before) == 0 && write(file, "two", 3) == 3 &&
              futimens(file, (struct timespec[]){before.st_atim, before.st_mtim}) == 0);
    close(file);
    const char *second = digest_with_store(store, path);
    cr_expect_str_neq(second, first);
    wait_until_files_have_settled();
    cr_expect_str_eq(digest_with_store(store, path), second);

    write_text(store, text("damaged\n%.70s", must_read_file(store).bytes));
    cr_expect_str_eq(digest_with_store(store, path), second);
    remove_tree(folder);
}
