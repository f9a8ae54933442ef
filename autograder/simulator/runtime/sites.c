#include "sites.h"

#include <backtrace.h>

enum { MAX_DEPTH = 16 };

typedef struct {
    uintptr_t addresses[MAX_DEPTH]; // innermost first
    int depth;
    const Module *module;
    Location location;
    bool copies_vector;
    SiteId partner;
} Site;

typedef struct {
    uint64_t hash;
    SiteId site;
} Slot;

static Site *sites;
static size_t site_count;
static Slot first_slots[256], *slots = first_slots;
static size_t slot_mask = 255;

static Slot *slot_for(uint64_t hash) {
    size_t index = hash >> 40;
    while (slots[index & slot_mask].site && slots[index & slot_mask].hash != hash) {
        index++;
    }
    return &slots[index & slot_mask];
}

static void grow_slots(void) {
    Slot *old = slots;
    size_t old_count = slot_mask + 1;
    slots = zeroed(4 * old_count, sizeof *slots);
    slot_mask = 4 * old_count - 1;
    for (size_t i = 0; i < old_count; i++) {
        if (old[i].site) {
            *slot_for(old[i].hash) = old[i];
        }
    }
    if (old != first_slots) {
        free(old);
    }
}

// Only simcc's code is sure to keep frame pointers, so a walk ends where it leaves the module.
static Caller outer_caller(Caller caller) {
    return (Caller){caller.frame[1], *(const uintptr_t *const *)caller.frame};
}

static __attribute__((noinline)) SiteId add_site(uint64_t hash, Caller caller,
                                                 const Module *module) {
    if (site_count + 1 == MAX_SITES) {
        return 0;
    }
    if (2 * site_count > slot_mask) {
        grow_slots();
    }
    sites = with_room(sites, site_count, sizeof *sites);
    Site *site = &sites[site_count++];
    *site = (Site){.module = module};
    for (; site->depth < MAX_DEPTH && module_holds(module, caller.address);
         caller = outer_caller(caller)) {
        site->addresses[site->depth++] = caller.address;
    }
    *slot_for(hash) = (Slot){hash, site_count};
    return site_count;
}

SiteId site_of(Caller caller) {
    static const Module *latest;
    if (UNLIKELY(!latest || !module_holds(latest, caller.address))) {
        latest = module_at(caller.address);
    }
    const Module *module = latest;
    if (!module) {
        return 0;
    }
    uint64_t hash = 0;
    Caller walk = caller;
    for (int depth = 0; depth < MAX_DEPTH && module_holds(module, walk.address); depth++) {
        hash = ((hash << 23 | hash >> 41) ^ walk.address) * 0x9e3779b97f4a7c15;
        walk = outer_caller(walk);
    }
    SiteId known = slot_for(hash)->site;
    return known ? known : add_site(hash, caller, module);
}

static void ignore_error(void *data, const char *message, int number) {
    (void)data, (void)message, (void)number;
}

// A state knows the modules that were loaded when it was first used, and cannot be freed.
static struct backtrace_state *debug_tables(const Module *module) {
    static struct backtrace_state *state;
    static const Module *newest_known;
    const Module *known = newest_known;
    while (known && known != module) {
        known = known->next;
    }
    if (!known) {
        state = backtrace_create_state(NULL, 0, ignore_error, NULL);
        newest_known = module;
    }
    return must_exist(state);
}

typedef struct {
    Location location;
    const char *function;
} Frame;

// The last call is for the function into which any others were inlined.
static int keep_frame(void *data, uintptr_t address, const char *file, int line,
                      const char *function) {
    (void)address;
    *(Frame *)data = (Frame){{file, line}, function};
    return 0;
}

// By its mangled name: a copying or moving constructor or assignment.
static bool copies_object(const char *function) {
    static const char *const marks[] = {"aSERK", "aSEO", "C2ERK", "C2EO", "C4ERK", "C4EO"};
    for (size_t i = 0; function && i < sizeof marks / sizeof *marks; i++) {
        if (strstr(function, marks[i])) {
            return true;
        }
    }
    return function && strcmp(function, "operator=") == 0;
}

static const Site *resolve(SiteId id) {
    Site *site = &sites[id - 1];
    if (site->location.file) {
        return site;
    }
    const char *main_file = site->module->main_file;
    site->location = (Location){main_file, 0};
    for (int i = 0; i < site->depth; i++) {
        Frame frame = {0};
        backtrace_pcinfo(debug_tables(site->module), site->addresses[i] - 1, keep_frame,
                         ignore_error, &frame);
        const char *file = frame.location.file;
        if (!file) {
            continue;
        }
        bool is_ours = strstr(file, "/simulator/include/") || strstr(file, "/include/c++/");
        if (i == 0) {
            site->copies_vector = is_ours && strcmp(basename(file), "vector_types.h") == 0;
        }
        if (is_ours || copies_object(frame.function)) {
            continue;
        }
        if (strcmp(basename(file), basename(main_file)) == 0) {
            site->location = (Location){main_file, frame.location.line};
            break;
        }
        if (site->location.line == 0) {
            site->location = frame.location;
        }
    }
    return site;
}

Location site_location(SiteId site) {
    return site ? resolve(site)->location : (Location){"", 0};
}

// Stops at the first frame that is in the file which `data` names.
static int find_line(void *data, uintptr_t address, const char *file, int line,
                     const char *function) {
    (void)address, (void)function;
    Location *wanted = data;
    wanted->line = file && strcmp(basename(file), basename(wanted->file)) == 0 ? line : 0;
    return wanted->line;
}

int site_main_line(SiteId id) {
    const Site *site = id ? &sites[id - 1] : NULL;
    Location found = {site ? site->module->main_file : "", 0};
    for (int i = 0; site && i < site->depth && !found.line; i++) {
        backtrace_pcinfo(debug_tables(site->module), site->addresses[i] - 1, find_line,
                         ignore_error, &found);
    }
    return found.line;
}

bool sites_share_line(SiteId a, SiteId b) {
    Location first = site_location(a), second = site_location(b);
    return first.line == second.line && strcmp(first.file, second.file) == 0;
}

bool sites_share_instruction(SiteId a, SiteId b) {
    return a && b && sites[a - 1].addresses[0] == sites[b - 1].addresses[0];
}

void sites_pair(SiteId load, SiteId store) {
    if (load && store && !sites[load - 1].partner) {
        sites[load - 1].partner = store;
        sites[store - 1].partner = load;
    }
}

SiteId site_partner(SiteId id) {
    return id ? sites[id - 1].partner : 0;
}

Phrase site_phrase(SiteId site, SiteId from) {
    Location there = site_location(site);
    if (there.line == 0) {
        return phrase("a line outside this file");
    }
    if (strcmp(there.file, site_location(from).file) == 0) {
        return phrase("line %d", there.line);
    }
    return phrase("%s:%d", there.file, there.line);
}

bool site_precedes(SiteId a, SiteId b) {
    if (!a || !b) {
        return a < b;
    }
    const Site *first = &sites[a - 1], *second = &sites[b - 1];
    for (int i = first->depth - 1, j = second->depth - 1; i >= 0 && j >= 0; i--, j--) {
        if (first->addresses[i] != second->addresses[j]) {
            return first->addresses[i] < second->addresses[j];
        }
    }
    return first->depth < second->depth;
}

bool site_copies_vector(SiteId site) {
    return site && resolve(site)->copies_vector;
}

static void keep_symbol(void *data, uintptr_t address, const char *name, uintptr_t start,
                        uintptr_t size) {
    (void)address;
    *(Symbol *)data = (Symbol){name, start, name ? size : 0};
}

Symbol symbol_at(uintptr_t address) {
    const Module *module = module_at(address);
    Symbol symbol = {0};
    if (module) {
        backtrace_syminfo(debug_tables(module), address, keep_symbol, ignore_error, &symbol);
    }
    return symbol;
}
