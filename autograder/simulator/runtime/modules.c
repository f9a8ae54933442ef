#include "modules.h"

#include <link.h>

static Module *modules;

// libbacktrace reads the debug tables of every library that dl_iterate_phdr shows it, and the C
// library's alone can take a third of a second. So the linker leads it here, to see only modules.
typedef int Visitor(struct dl_phdr_info *object, size_t size, void *data);
typedef struct {
    Visitor *visitor;
    void *data;
} Visit;

int __real_dl_iterate_phdr(Visitor *visitor, void *data);

static int visit_if_module(struct dl_phdr_info *object, size_t size, void *data) {
    const Visit *visit = data;
    return module_at((uintptr_t)object->dlpi_phdr) ? visit->visitor(object, size, visit->data) : 0;
}

int __wrap_dl_iterate_phdr(Visitor *visitor, void *data) {
    return __real_dl_iterate_phdr(visit_if_module, &(Visit){visitor, data});
}

// On entry the module's start is any address within it.
static int find_extent(struct dl_phdr_info *object, size_t size, void *data) {
    (void)size;
    Module *module = data;
    uintptr_t low = UINTPTR_MAX, high = 0, constants_end = 0;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_GNU_RELRO ||
            (segment->p_type == PT_LOAD && !(segment->p_flags & PF_W))) {
            constants_end =
                MAX(constants_end, object->dlpi_addr + segment->p_vaddr + segment->p_memsz);
        }
        if (segment->p_type == PT_LOAD) {
            low = MIN(low, object->dlpi_addr + segment->p_vaddr);
            high = MAX(high, object->dlpi_addr + segment->p_vaddr + segment->p_memsz);
        }
    }
    if (module->start < low || module->start >= high) {
        return 0;
    }
    module->start = low;
    module->writable_start = constants_end;
    module->size = high - low;
    return 1;
}

void module_add(const void *inside, const char *main_file) {
    Module *module = zeroed(1, sizeof *module);
    module->start = (uintptr_t)inside;
    module->main_file = must_exist(strdup(main_file));
    __real_dl_iterate_phdr(find_extent, module);
    module->next = modules;
    modules = module;
}

const Module *module_at(uintptr_t address) {
    const Module *module = modules;
    while (module && !module_holds(module, address)) {
        module = module->next;
    }
    return module;
}
