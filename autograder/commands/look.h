// For the commands that look into one case of an exercise.
#ifndef COMMANDS_LOOK_H
#define COMMANDS_LOOK_H

#include "grade/one_case.h"
#include "settings.h"

// From EX, FROM and SIZE. Unless SEED gives another, the seed is that of the exercise's latest
// grading, so that the case fails as it did there.
OneCase chosen_case(const Settings *settings, const Machine *machine, const char *command);

// The program's name, and then the words of ARGS.
List program_arguments(const char *program, const char *given);

#endif
