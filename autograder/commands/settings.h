// The NAME=value words of make's command line.
#ifndef COMMANDS_SETTINGS_H
#define COMMANDS_SETTINGS_H

#include "grade/driver.h"

typedef struct {
    const char *build; // this machine's folder under build/
    List words;
} Settings;

// This program is in build/KEY/bin/. Every path is kept relative to the root, whose own name may
// hold what a compiler's options cannot.
const char *build_folder(void);

// Dies on a name that is not among `known`, which are separated by spaces.
Settings read_settings(const char *build, const char *command, const char *known, char **words);

// NULL if it is not given, or empty.
const char *setting(const Settings *settings, const char *name);
const char *setting_or(const Settings *settings, const char *name, const char *otherwise);

long long setting_number(const Settings *settings, const char *name, long long lowest,
                         long long highest, long long otherwise);

// 1, on, yes or true; 0, off, no or false.
bool setting_is_on(const Settings *settings, const char *name, bool otherwise);

// From TARGET and NVCC.
const Machine *chosen_machine(const Settings *settings);
// The folder of the CUDA toolkit's headers on this machine, or NULL.
const char *toolkit_headers(const Settings *settings);
// On that machine, without a sandbox, and showing its progress.
Grader chosen_grader(const Settings *settings);
// The book, under the course file that COURSE names, or else course.ini if there is one.
// COURSE=none is the book as it comes. LAB= leaves only that lab's exercises.
Book chosen_book(const Settings *settings);
// From SEED, SPEED, CARD and LARGE, or else the course file. The seed is fresh unless either gives
// it.
Options chosen_options(const Settings *settings, const Book *book);
// Where speed cannot be measured, a student gets its forecast without asking.
void forecast_without_gpu(Options *options, const Machine *machine);
// Whether the seed is the user's or the course's, and not a fresh one.
bool seed_is_chosen(const Settings *settings, const Book *book);
// From SANDBOX: on, off, bubblewrap or landlock. NULL if it is off. Dies, saying why, if none
// starts. `secrets` are folders to hide even if they lie among the system's, such as under /usr.
const Sandbox *chosen_sandbox(const Settings *settings, const Machine *machine, bool on_by_default,
                              List secrets);
// From EX, which must name one.
const Exercise *chosen_exercise(const Settings *settings, const Book *book, const char *command);
// From CH and EX, among the course's exercises.
Selection chosen_exercises(const Settings *settings, const Book *book);

#endif
