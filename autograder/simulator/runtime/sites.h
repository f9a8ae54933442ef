// A site is a place in the program together with the calls that led there. Naming one is quick;
// its file and line are looked up only when something is reported.
#ifndef SIMULATOR_SITES_H
#define SIMULATOR_SITES_H

#include "modules.h"

typedef uint32_t SiteId; // 0: outside any code that simcc built
enum { MAX_SITES = 1 << 20 };

typedef struct {
    uintptr_t address;
    const uintptr_t *frame;
} Caller;
// Use it in the function that the program calls.
#define CALLER                                                                                     \
    ((Caller){(uintptr_t)__builtin_return_address(0),                                              \
              *(const uintptr_t **)__builtin_frame_address(0)})

typedef struct {
    const char *file; // lasts as long as the process
    int line;
} Location;

SiteId site_of(Caller caller);
Location site_location(SiteId site);
// The innermost line of the main file, also where functions have been inlined; or 0.
int site_main_line(SiteId id);
bool sites_share_line(SiteId a, SiteId b);
// Whether they are one load or store of the source, whichever calls led to it.
bool sites_share_instruction(SiteId a, SiteId b);
// Notes that a thread has stored to the word that it had loaded. A load keeps its first partner.
void sites_pair(SiteId load, SiteId store);
SiteId site_partner(SiteId id); // or 0
// "line 12", or "other.cuh:12" if that is not the file of `from`.
Phrase site_phrase(SiteId site, SiteId from);
// Whether a lies earlier in the code than b, outermost call first.
bool site_precedes(SiteId a, SiteId b);
// Whether the site is the copying of one of CUDA's vector types.
bool site_copies_vector(SiteId site);

typedef struct {
    const char *mangled_name; // NULL if there is none
    uintptr_t start, size;
} Symbol;
// The static variable at an address.
Symbol symbol_at(uintptr_t address);

#endif
