#!/bin/sh
# Usage: no_diffs.sh LIBRARY_FOLDER
# Prints the flag that gives a test program the name of Criterion's libgit2, so that the loader
# takes that library for loaded. Prints nothing if Criterion needs more than no_diffs.c has.
criterion=$(gcc -B"$1/" -print-file-name=libcriterion.so.3)
contents=$("$(gcc -print-prog-name=objdump)" -p -T "$criterion") || exit 0
if ! echo "$contents" | grep -ow 'git_[a-z0-9_]*' | grep -qvxE 'git_(libgit2_(init|shutdown)|diff_buffers)'; then
    echo "$contents" | sed -n 's/^ *NEEDED *\(libgit2\.so.*\)/-Wl,-soname,\1/p'
fi
