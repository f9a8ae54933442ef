// What the name of a handed-in file says about it.
#ifndef CLASS_FILE_NAMES_H
#define CLASS_FILE_NAMES_H

#include "base/names.h"
#include "report/standings.h"

// A file or folder that systems and tools leave behind: .git, __MACOSX, build and the like.
bool is_litter(const char *name);

bool is_zip_name(const char *name);
bool is_source_name(const char *name);

// The length of ".zip", ".tar.gz" or another archive's ending; 0 for any other file.
size_t archive_ending(const char *name);

// The exercise whose file this is, allowing for case and for what a copy, a download or an editor
// adds: "Name-1.cu", "name (2).cu", "name copy.cu", "name.cu.txt". NULL if there is none.
const Exercise *exercise_of_file(const Book *book, const char *name);

// What Canvas or Moodle has put into the name of a file in its download.
typedef struct {
    Lms system; // NO_LMS if the name is neither's
    const char *student, *id;
    const char *attachment; // Canvas's number for the file, or NULL
    const char *file;       // as the student named it; "" for a folder of Moodle's
    bool late;
} LmsName;

LmsName read_lms_name(const char *name);

// The first few names, and how many more there are.
const char *some_of(List names);

// "Heading: A; B." with every name, or nothing if there are none.
void print_names(const char *heading, List names);

#endif
