# The grader, and its unit tests.
GRADER_PARTS := base book commands compile forecast grade machine process protocol remote report result \
    teach/author teach/class teach/gradebook teach/gradescope teach/handout teach/similar teach/term
GRADER_PARTS += debugger replay site
GRADER_OBJECTS := $(call objects,$(wildcard $(GRADER_PARTS:%=autograder/%/*.c)) \
    autograder/simulator/compiler/tokens.c)
GRADER_LIBRARIES := -lcommon -lcsv -ljansson -lzip -lglib-2.0 -linih -lgomp -lm -ldl

TOOLS += $(BUILD)/bin/workbook
TEST_TOOLS += $(BUILD)/tests/grader

$(BUILD)/bin/workbook: $(call objects,autograder/main.c) $(GRADER_OBJECTS) $(BUILD)/lib/libcommon.so
	$(call link,$(GRADER_LIBRARIES))

$(BUILD)/tests/grader: $(call objects,$(wildcard autograder/tests/unit/*.c)) $(GRADER_OBJECTS) \
    $(BUILD)/lib/libcommon.so
	$(call link,$(GRADER_LIBRARIES) -lcriterion)

# What teach/similar/tests/trial.py measures.
TEST_TOOLS += $(BUILD)/bin/compare-answers
$(BUILD)/bin/compare-answers: $(call objects,autograder/teach/similar/tests/compare.c) \
    $(GRADER_OBJECTS) $(BUILD)/lib/libcommon.so
	$(call link,$(GRADER_LIBRARIES))
