# libracecheck.so stands in for libtsan and libgomp, and finds races in an OpenMP file built so:
#
#   gcc -std=gnu17 -g -O0 -fopenmp -fsanitize=thread -fPIC @autograder/racecheck/compile.flags \
#       -wrapper $(BUILD)/bin/racecheck_marker -c x.c
#   gcc -shared -Wl,--no-undefined @autograder/racecheck/link.flags x.o -L$(BUILD)/lib -lracecheck -lm
#
# compile.flags keeps gcc from inlining accesses that it does not instrument. link.flags routes
# libc's memory functions here, and makes thread primitives that we cannot follow fail to link.
# libsimulator.so defines the same hooks: where it is in the global scope, load with RTLD_DEEPBIND.

TOOLS += $(BUILD)/lib/libracecheck.so $(BUILD)/bin/racecheck_marker
TEST_TOOLS += $(BUILD)/bin/racecheck_runner

# The symbols carry a version of their own, so that a libgomp in the process never answers for
# them. The pool's threads outlive a dlclose, hence nodelete.
RACECHECK_LINK := -shared -Wl,-soname,libracecheck.so,-z,nodelete,-Bsymbolic,--no-undefined \
    -Wl,--version-script=autograder/racecheck/exports.map -pthread -ljansson -lbacktrace \
    -Wl,--wrap=dl_iterate_phdr

$(BUILD)/lib/libracecheck.so: $(call objects,$(wildcard autograder/racecheck/*.c)) \
    autograder/racecheck/exports.map
	$(call link,$(RACECHECK_LINK))

$(BUILD)/bin/racecheck_marker: $(call objects,$(wildcard autograder/racecheck/marker/*.c) \
    autograder/simulator/compiler/tokens.c)
	$(call link,)

$(BUILD)/bin/racecheck_runner: $(call objects,autograder/racecheck/tests/runner.c)
	$(call link,-ldl)
