SIMULATOR := autograder/simulator
SIMULATOR_RUNTIME := $(call objects,$(wildcard $(SIMULATOR)/runtime/*.c))
SIMULATOR_REWRITER := $(call objects,$(filter-out %/simcc.c,$(wildcard $(SIMULATOR)/compiler/*.c)))

TOOLS += $(BUILD)/lib/libsimulator.so $(BUILD)/bin/simcc $(BUILD)/lib/prelude

# Frame pointers lead from a hook to the program's line.
$(SIMULATOR_RUNTIME): CPPFLAGS += -I$(SIMULATOR)/include
$(SIMULATOR_RUNTIME): CFLAGS += -g1 -fvisibility=hidden -fno-omit-frame-pointer -fno-plt \
    -ftls-model=initial-exec

SIMULATOR_LINK := -shared -Wl,-soname,libsimulator.so,--no-undefined,-Bsymbolic-functions \
    -Wl,--wrap=dl_iterate_phdr \
    -Wl,--exclude-libs,ALL,-z,nodelete -lbacktrace -ljansson $(BOOST_CONTEXT) -lm -pthread

$(BUILD)/lib/libsimulator.so: $(SIMULATOR_RUNTIME)
	$(call link,$(SIMULATOR_LINK))

$(BUILD)/bin/simcc: $(call objects,$(SIMULATOR)/compiler/simcc.c) $(SIMULATOR_REWRITER)
	$(call link,-lglib-2.0)

$(BUILD)/lib/prelude: $(BUILD)/bin/simcc $(shell find $(SIMULATOR)/include -type f)
	: >$@.cu && $< -prelude -o $@ $@.cu && rm $@.cu

TEST_TOOLS += $(BUILD)/tests/simulator_rewriter

$(BUILD)/tests/simulator_rewriter: $(call objects,$(SIMULATOR)/tests/rewriter.c) $(SIMULATOR_REWRITER)
	$(call link,-lcriterion -lglib-2.0)
