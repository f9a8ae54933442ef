# make takes a stray word for one more command, and would find that out only after it had run the
# first, with the wrong exercises. So it is refused here, with what was probably meant.
override STRAY := $(filter-out $(COMMANDS) $(OTHER_COMMANDS),$(MAKECMDGOALS))
override COMMAND := $(firstword $(filter $(COMMANDS) $(OTHER_COMMANDS),$(MAKECMDGOALS)))

ifneq ($(STRAY),)
ifeq ($(COMMAND),)
$(error There is no command `$(firstword $(STRAY))`. `make help` lists them)
endif

# The setting that the words belong to.
ifeq ($(COMMAND),run)
override MEANT := $(if $(filter FILE,$(GIVEN)),ARGS,$(if $(findstring .,$(STRAY)),FILE,$(if $(filter EX,$(GIVEN)),SIZE,EX)))
else ifneq ($(filter test lint,$(COMMAND)),)
override MEANT := ONLY
else ifeq ($(COMMAND),doctor)
override MEANT := ERROR
else ifeq ($(COMMAND),join)
override MEANT := REMOTE
else ifeq ($(COMMAND),nickname)
override MEANT := NAME
else ifneq ($(filter clean deps help tools test-tools report book,$(COMMAND)),)
override MEANT :=
else ifeq ($(filter-out 0% 1% 2% 3% 4% 5% 6% 7% 8% 9%,$(STRAY)),)
override MEANT := CH
else ifneq ($(filter grade watch hint help-me reset profile debug compare submit corpus repeat steps gradescope new starters,$(COMMAND))$(filter EX,$(GIVEN)),)
override MEANT := EX
endif

override WORDS := $(strip $(if $(filter $(MEANT),$(GIVEN)),$(value $(MEANT))) $(STRAY))
override SUGGESTION := $(if $(MEANT),Did you mean $(MEANT)=$(if $(word 2,$(WORDS)),"$(WORDS)",$(WORDS))? )
$(error `$(STRAY)` is not a command or a setting, so nothing was done. $(SUGGESTION)A value that has a space needs quotes; see `make help`)
endif
