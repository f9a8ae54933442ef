# Builds the tools and hands each command to the grader. `make help` lists the commands.

ifeq ($(filter Linux-x86_64 Linux-aarch64,$(shell uname -s)-$(shell uname -m)),)
$(error GPU Workbook runs on Linux (x86-64 or aarch64): use WSL2 on Windows, or the devcontainer on macOS)
endif

ifneq ($(shell grep -c "$$(printf '\r')" autograder/setup/build_key.sh),0)
$(error This copy has Windows line ends, which the shell cannot read: run `grep -rIl '' autograder chapters | xargs sed -i 's/\r$$//'`)
endif

MAKEFLAGS += --no-print-directory --no-builtin-rules
.DEFAULT_GOAL := help

# One folder for each compiler and system, so that a shared home never runs a stale binary.
override BUILD := build/$(shell sh autograder/setup/build_key.sh)
override WORKBOOK := $(BUILD)/bin/workbook

# Only the command line counts: a shell may well export TARGET or FILE. Values reach the grader
# through the environment, so that neither make nor the shell reads them as code.
override GIVEN := $(foreach name,$(.VARIABLES),$(if $(filter command,$(firstword $(origin $(name)))),$(name)))
$(foreach name,$(GIVEN),$(eval unexport $(name))$(eval export WORKBOOK_GIVEN_$(name) := $$(value $(name))))
override SETTINGS := $(foreach name,$(GIVEN),"$(name)=$$WORKBOOK_GIVEN_$(name)")
override MAKEOVERRIDES :=

override COMMANDS := grade class term watch hint reset profile report run programs submit version handout gradescope corpus repeat steps timings card forecasts new starters fingerprints
override COMMANDS += join help-me nickname
override COMMANDS += trace debug book compare
override OTHER_COMMANDS := serve token doctor tools test-tools test lint bench deps clean help
include autograder/setup/goals.mk

ifneq ($(wildcard handout.sha256),)
override UNAVAILABLE := $(filter test lint corpus repeat steps timings forecasts bench handout gradescope new starters fingerprints serve token,$(MAKECMDGOALS))
$(if $(UNAVAILABLE),$(error make $(UNAVAILABLE) needs the full workbook, and this handout has no solutions. See `make help`))
endif

.PHONY: $(COMMANDS) $(OTHER_COMMANDS)

$(COMMANDS): tools
	@exec $(WORKBOOK) $@ $(SETTINGS)

serve token: tools
	@sh autograder/serve/build.sh $(BUILD)
	@exec $(BUILD)/bin/server $@ $(SETTINGS)

doctor:
	@exec sh autograder/setup/doctor.sh $(BUILD) $(SETTINGS)

tools test-tools:
	@sh autograder/setup/build_tools.sh $(BUILD) $@ $(if $(filter tools test-tools,$(MAKECMDGOALS)),--verbose)

test: test-tools
	@exec bash autograder/tests/run.sh $(BUILD) $(SETTINGS)

lint: tools
	@exec bash autograder/setup/lint.sh $(BUILD) $(SETTINGS)

bench: tools
	@command -v python3 >/dev/null || { echo "make bench needs python3." >&2; exit 2; }
	@exec python3 -m bench $(BUILD) $(SETTINGS)

deps:
	@exec bash autograder/setup/deps.sh $(SETTINGS)

clean:
	@exec bash autograder/setup/clean.sh

help:
	@cat autograder/setup/help.txt
