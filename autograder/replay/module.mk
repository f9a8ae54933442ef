# A recorder is linked into the program that it records. Nothing else ever loads one.
RECORDER := autograder/replay/recorder
RECORDER_SHARED := $(call objects,$(RECORDER)/session.c $(RECORDER)/arrays.c)

TOOLS += $(BUILD)/lib/libreplay_cuda.so $(BUILD)/lib/libreplay_openmp.so

$(BUILD)/obj/$(RECORDER)/%.o: CPPFLAGS += -Iautograder/simulator/include
$(BUILD)/obj/$(RECORDER)/%.o: CFLAGS += -g1 -fvisibility=hidden

$(BUILD)/lib/libreplay_cuda.so: $(RECORDER_SHARED) $(call objects,$(RECORDER)/cuda.c $(RECORDER)/steps.c) \
    $(BUILD)/lib/libsimulator.so
	$(call link,-shared -lsimulator -lglib-2.0 -ljansson)

$(BUILD)/lib/libreplay_openmp.so: $(RECORDER_SHARED) $(call objects,$(RECORDER)/openmp.c $(RECORDER)/spans.c) \
    $(BUILD)/lib/libracecheck.so
	$(call link,-shared -lracecheck -lglib-2.0 -ljansson)
