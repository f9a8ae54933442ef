// The settings that OUT remembers for make class. So the seed outlives a run, and a later run, an
// appeal or a Slurm job marks as the lab was marked.
#ifndef COMMANDS_CLASS_SETTINGS_H
#define COMMANDS_CLASS_SETTINGS_H

#include "settings.h"
#include "teach/class/class.h"

// Without words if OUT holds no class.
Settings kept_class_settings(const Settings *given, const char *out);

// The given settings, completed from the kept ones. COURSE leads to OUT's own copy, unless it is
// given. Dies if an appeal contradicts them.
Settings class_settings(const Settings *given, const char *out);

List settings_to_keep(const Class *class, const Settings *settings);

// Dies if OUT holds another lab's marks, or if an appeal would change the terms for everyone.
void refuse_another_lab(const Class *class, const Settings *given, const char *out);

#endif
