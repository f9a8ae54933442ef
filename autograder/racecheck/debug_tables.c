#include "debug_tables.h"

#include "map.h"
#include "report.h"

#include <dlfcn.h>
#include <link.h>

// libbacktrace reads the tables of every library that dl_iterate_phdr shows it, and the C library's
// alone can take a third of a second. So the linker leads it here, to see only this one.
static const struct link_map *library_in_question;

typedef int Visitor(struct dl_phdr_info *library, size_t size, void *data);
typedef struct {
    Visitor *visitor;
    void *data;
} Visit;

int __real_dl_iterate_phdr(Visitor *visitor, void *data);

static int visit_if_in_question(struct dl_phdr_info *library, size_t size, void *data) {
    const Visit *visit = data;
    return library->dlpi_addr == library_in_question->l_addr
               ? visit->visitor(library, size, visit->data)
               : 0;
}

int __wrap_dl_iterate_phdr(Visitor *visitor, void *data) {
    return __real_dl_iterate_phdr(visit_if_in_question, &(Visit){visitor, data});
}

// Without debugging information a finding still stands, at line 0.
static void ignore_error(void *data __attribute__((unused)),
                         const char *message __attribute__((unused)),
                         int number __attribute__((unused))) {}

static Map known;

void forget_debug_tables(void) {
    map_clear(&known, NULL);
}

// NULL if no library holds the address.
static struct backtrace_state *tables_for(uintptr_t address) {
    Dl_info unused;
    if (!dladdr1((const void *)address, &unused, (void **)&library_in_question, RTLD_DL_LINKMAP)) {
        return NULL;
    }
    struct backtrace_state **tables = (struct backtrace_state **)map_obtain(
        &known, (uintptr_t)library_in_question, 0, sizeof(void *));
    if (!*tables) {
        *tables = backtrace_create_state(NULL, 0, ignore_error, NULL);
    }
    if (!*tables) {
        report_limit("the race check could not read debugging information");
    }
    return *tables;
}

bool visit_source_lines(uintptr_t address, backtrace_full_callback visitor, void *data) {
    struct backtrace_state *tables = tables_for(address);
    return tables && backtrace_pcinfo(tables, address, visitor, ignore_error, data);
}

static void take_symbol(void *data, uintptr_t address __attribute__((unused)), const char *name,
                        uintptr_t start __attribute__((unused)),
                        uintptr_t size __attribute__((unused))) {
    *(const char **)data = name;
}

const char *variable_at(uintptr_t address) {
    struct backtrace_state *tables = tables_for(address);
    const char *name = NULL;
    if (tables) {
        backtrace_syminfo(tables, address, take_symbol, ignore_error, (void *)&name);
    }
    return name;
}
