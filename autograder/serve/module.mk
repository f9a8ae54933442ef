# The course's server. Nothing here is among the TOOLS: build.sh makes it when it is first wanted.
SERVER_DEPS := $(BUILD)/lib/server-deps
SERVER_OBJECTS := $(call objects,$(wildcard $(addprefix autograder/serve/,*.c service/*.c board/*.c)))
SERVER_JOB_OBJECTS := $(call objects,$(addprefix autograder/serve/job/,job.c run.c))
SERVER_LIBRARIES := -L$(SERVER_DEPS)/lib -lmicrohttpd -lsqlite3 \
    -Wl,-rpath-link,$(SERVER_DEPS)/lib,-rpath,'$$ORIGIN/../lib/server-deps/lib'

.PHONY: server server-job
server: $(BUILD)/bin/server server-job
# What a cluster's node needs, which is no library beyond the grader's.
server-job: $(BUILD)/bin/server-job $(BUILD)/bin/launcher tools

$(SERVER_OBJECTS): CPPFLAGS += -isystem $(SERVER_DEPS)/include

$(BUILD)/bin/server: $(SERVER_OBJECTS) $(SERVER_JOB_OBJECTS) $(GRADER_OBJECTS) $(BUILD)/lib/libcommon.so
	$(call link,$(SERVER_LIBRARIES) $(GRADER_LIBRARIES))

$(BUILD)/bin/server-job: $(call objects,autograder/serve/job/main.c) $(SERVER_JOB_OBJECTS) \
    $(GRADER_OBJECTS) $(BUILD)/lib/libcommon.so
	$(call link,$(GRADER_LIBRARIES))

$(BUILD)/bin/launcher: $(call objects,$(addprefix autograder/,serve/job/launcher.c \
    process/landlock.c process/sandbox_filter.c))
	$(call link,)
