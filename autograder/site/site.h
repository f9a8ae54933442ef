// The book for the browser: the Markdown pages as a site that needs no server and no network.
//
//     write_site("build/book", &book, &machine.tools);     the simulator's tools, for the replays
//
// It starts from the lessons, the guide and docs/, and takes in every file that those link to,
// except answers to exercises. docs/site.md describes the result.
#ifndef SITE_SITE_H
#define SITE_SITE_H

#include "book/book.h"
#include "compile/toolchain.h"

// Replaces the folder as a whole. Dies if it holds anything but an earlier site.
void write_site(const char *folder, const Book *book, const Toolchain *tools);

#endif
