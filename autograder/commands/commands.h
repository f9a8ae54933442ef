// One function for each make command. Each returns the exit status.
#ifndef COMMANDS_COMMANDS_H
#define COMMANDS_COMMANDS_H

#include "settings.h"

int command_grade(const Settings *settings);
int command_watch(const Settings *settings);
int command_hint(const Settings *settings);
int command_reset(const Settings *settings);
int command_profile(const Settings *settings);
int command_report(const Settings *settings);
int command_compare(const Settings *settings);
int command_book(const Settings *settings);
int command_version(const Settings *settings);
int command_doctor(const Settings *settings);
int command_run(const Settings *settings);
int run_one_case(const Settings *settings); // make run, with EX=
int command_trace(const Settings *settings);
int command_debug(const Settings *settings);
int command_submit(const Settings *settings);
// Before even the settings are checked, or a mistake would leave last week's zip to be uploaded.
void remove_earlier_submission(char **words);
int command_programs(const Settings *settings);
int command_request(const Settings *settings);
int command_grade_request(const Settings *settings);
int command_grade_requests(const Settings *settings);
int command_join(const Settings *settings);
int command_help_me(const Settings *settings);
int command_nickname(const Settings *settings);

int command_class(const Settings *given);
int command_term(const Settings *settings);

int command_handout(const Settings *settings);
int command_gradescope(const Settings *settings);
int command_gradescope_setup(const Settings *settings);
int command_gradescope_run(const Settings *settings);
int command_card(const Settings *settings);
int command_forecasts(const Settings *settings);
int command_corpus(const Settings *settings);
int command_repeat(const Settings *settings);
int command_timings(const Settings *settings);
int command_steps(const Settings *settings);
int command_new(const Settings *settings);
int command_starters(const Settings *settings);
int command_fingerprints(const Settings *settings);

#endif
