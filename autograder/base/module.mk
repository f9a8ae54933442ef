# The compiler does not list the files that EMBED_FILE (embedded.h) reads, so the C files beside a
# folder named page/ depend on everything in it.
$(foreach page,$(wildcard autograder/*/page autograder/*/*/page),\
    $(eval $(call objects,$(wildcard $(dir $(page))*.c)): $(wildcard $(page)/*)))
