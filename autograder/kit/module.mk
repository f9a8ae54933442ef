# The grader links each chapter's tests with libkit.a. It builds the GPU's plug-in itself, once
# it knows the card.
TOOLS += $(BUILD)/lib/libkit.a $(BUILD)/lib/kit.flags $(BUILD)/lib/device_simulator.so

$(BUILD)/obj/autograder/kit/%.o: CFLAGS += -fopenmp
$(BUILD)/obj/autograder/kit/device/%.o: CPPFLAGS += -Iautograder/simulator/include

# A test may give its own functions any name that the kit's public headers lack, so the kit is joined
# into one object that hides its other names. These stay too: the stand-ins for the C library in
# private_places.c and for libgit2 in no_diffs.c, and job_load, for the sandbox's test.
KIT_HEADERS := $(addprefix autograder/kit/,kit.h scale.h problem.h datasets.h)
KIT_OTHER_NAMES := bind connect shm_open shm_unlink git_diff_buffers git_libgit2_init \
    git_libgit2_shutdown job_load

$(BUILD)/lib/libkit.a: $(KIT_HEADERS) $(call objects,$(wildcard autograder/kit/*.c) \
    autograder/process/landlock.c autograder/process/sandbox_filter.c)
	$(LD) -r -o $(BUILD)/obj/kit.o $(filter %.o,$^)
	$(OBJCOPY) $$(printf ' -G %s' $(KIT_OTHER_NAMES) $$(grep -ohP '\w+(?=\()' $(KIT_HEADERS))) \
	    $(BUILD)/obj/kit.o
	mkdir -p $(@D) && rm -f $@.part && $(AR) rcsD $@.part $(BUILD)/obj/kit.o && mv $@.part $@

$(BUILD)/lib/kit.flags: autograder/kit/no_diffs.sh $(BUILD)/libraries.mk
	sh $< $(DEPS)/lib >$@

$(BUILD)/lib/device_simulator.so: $(BUILD)/lib/libsimulator.so \
    $(call objects,$(addprefix autograder/kit/device/,runtime.c simulator_observer.c))
	$(call link,-shared -lsimulator)
