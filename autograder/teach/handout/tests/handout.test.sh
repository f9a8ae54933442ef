#!/bin/bash
# make handout and make submit, on the tiny book; and what a handout of the real book holds.
source autograder/tests/checks.sh
ROOT=$PWD

# unpack FOLDER: the latest handout, with this checkout's tools in place of building them again.
unpack() {
    mkdir -p "$1/gpu-workbook/$BUILD" && tar xf build/handout.tar.gz -C "$1" &&
        cp -a "$ROOT/$BUILD"/{bin,lib,libraries.mk} "$1/gpu-workbook/$BUILD" &&
        { [ ! -d "$ROOT/.deps" ] || ln -sfn "$ROOT/.deps" "$1/gpu-workbook/.deps"; }
}

lacks() {
    grep -rE "$@"
    [ $? -eq 1 ]
}

# shellcheck disable=SC2016 # Markdown's backquotes
dangling_links() {
    local page target
    while IFS= read -r page; do
        while IFS= read -r target; do
            [ -e "${page%/*}/$target" ] || echo "$page: $target"
        done < <(sed '/^ *```/,/^ *```/d; s/`[^`]*`//g' "$page" | grep -oP '\]\(\K[^)#: ]+(?=[)#])')
    done < <(find "$1" -name '*.md')
}

# In all that a student reads: pages, help, hints, contracts, examples and starters.
mentions_of_what_it_lacks() {
    local read=("$BOOK"/{*.md,docs,chapters/README.md,starter} "$BOOK"/chapters/[0-9]*/{*.*,examples} "$SCRATCH/help")
    local absent page
    absent=$(grep -oP '^make \K[a-z-]+' autograder/setup/help.txt |
        grep -vxFf <(grep -oP '^make \K[a-z-]+' "$SCRATCH/help") | paste -sd '|')
    grep -rnP "(^ *|\`)make ($absent)(?![a-z-])|FROM=solutions" "${read[@]}"
    grep -rhoP 'docs/[\w/-]+\.md' "${read[@]}" | sort -u | while read -r page; do
        [ -e "$BOOK/$page" ] || echo "$page"
    done
}

"$BUILD/bin/workbook" handout NVCC=none COURSE=none "OUT=$SCRATCH" >"$SCRATCH/said" 2>&1
check "a handout built without nvcc says what that costs" grep "NOT on a GPU" "$SCRATCH/said"
tar xvf "$SCRATCH/handout.tar.gz" -C "$SCRATCH" >"$SCRATCH/names"
BOOK=$SCRATCH/gpu-workbook
check "it holds no solutions, corpus, lab plans or tests of the project" \
    lacks '/(solutions|corpus|bench|labs|baselines)/|(autograder|common)/(.*/)?tests/|\.test\.sh' "$SCRATCH/names"
check "its objects have no debugging information" lacks -a '\.debug_(info|line|str)' "$BOOK/references"
dangling_links "$BOOK" >"$SCRATCH/links"
check "none of its links dangles" lacks . "$SCRATCH/links"
mkdir "$BOOK/dry-run" && cp "$ROOT/$BUILD/libraries.mk" "$BOOK/dry-run"
check "it has all that the grader is built from" \
    make -C "$BOOK" --dry-run --file autograder/tools.mk BUILD=dry-run tools
rm -r "$BOOK/dry-run"
check "make test says why it is not there" refuses "has no solutions" make -C "$BOOK" test
make -C "$BOOK" help >"$SCRATCH/help"
check "its help has the student's commands" grep -q "^make submit" "$SCRATCH/help"
check "and no others" lacks 'solutions|^make (corpus|handout|class|test|lint|bench)' "$SCRATCH/help"
mentions_of_what_it_lacks >"$SCRATCH/mentions"
check "it mentions no command or page that it lacks" lacks . "$SCRATCH/mentions"
check "its guide is the student's part, word for word" \
    cmp <(sed '/^## For instructors/,$d' GUIDE.md | grep .) <(sed '/^## What is supported/,$d' "$BOOK/GUIDE.md" | grep .)
# shellcheck disable=SC2016 # Markdown's backquotes
echo 'Run `make corpus`, and see docs/class.md.' >>"$BOOK/chapters/01-hello/README.md"
check "and such a command would be found" prints "make corpus" mentions_of_what_it_lacks
check "and such a page" prints "docs/class.md" mentions_of_what_it_lacks
check "it has the simulator's table of stand-in headers" test -f "$BOOK/autograder/simulator/include/header.gcc"

source autograder/tests/tiny_book.sh
TIMED=01-tiny/add_one_again.c
STUDENT="$SCRATCH/José's/gpu-workbook"
as_student() {
    env -C "$STUDENT" "$BUILD/bin/workbook" "$@"
}
references() {
    env -C "$STUDENT" "$BUILD/bin/link_references" "$BUILD" none "$@"
}

cp "$ROOT/LICENSE" .
LESSON=chapters/01-tiny/README.md
cat >$LESSON <<'PAGE'
# Title

[kept](../../starter/01-tiny) [the `answer`](../../solutions/01-tiny/add_one.c) [web](https://example.org/) `f[i](x)`
<details><summary>Solution</summary>secret</details>
<details><summary>Answer</summary>forty-two</details>
PAGE
printf '[course]\nseed = 4711\n[exercise add_one]\npoints = 7\n' >mine.ini
cp "$SOLUTION" chapters/01-tiny/add_one.c.bak
check "make handout" prints "2 exercises of 01-tiny" workbook handout NVCC=none COURSE=mine.ini
unpack "${STUDENT%/*}"
# shellcheck disable=SC2016 # Markdown's backquotes
check "only links to missing files become text" \
    grep -Fx '[kept](../../starter/01-tiny) the `answer` [web](https://example.org/) `f[i](x)`' "$STUDENT/$LESSON"
check "a folded solution goes" lacks secret "$STUDENT/$LESSON"
check "a folded answer to a question stays" grep forty-two "$STUDENT/$LESSON"
check "a stray backup stays behind" test ! -e "$STUDENT/chapters/01-tiny/add_one.c.bak"
check "the seed stays behind" lacks 4711 "$STUDENT/course.ini"
check "the course's points apply" prints "7/7" as_student grade "FROM=$TINY/solutions" EX=add_one NVCC=none
check "FROM=solutions says why not" refuses "has no solutions" as_student grade FROM=solutions
check "the reference links" prints "reference: build/" references
check "the baseline links" prints "baseline: build/" references
check "another processor is named" prints "this machine needs riscv" references -march=riscv

cp -a "$STUDENT/references" "$SCRATCH/references"
for object in "$STUDENT"/references/*/*/*again*.o; do
    echo >>"$object"
done
as_student grade "FROM=$TINY/solutions" EX=add_one_again NVCC=none >"$SCRATCH/said" 2>&1
check "a damaged reference leaves speed unmeasured" grep -E "passed +2/10 .*not measured.*damaged" "$SCRATCH/said"

check "there is nothing to submit at first" refuses "Nothing to hand in" as_student submit
{ printf '\357\273\277' && sed 's/$/\r/' "$SOLUTION"; } >"$STUDENT/$ANSWER"
cp "$STUDENT/$ANSWER" "$SCRATCH/mine.c"
echo '// mine' >"$STUDENT/work/01-tiny/helper.h"
as_student grade NVCC=none SPEED=off >/dev/null 2>&1
as_student submit >"$SCRATCH/said"
check "make submit lists its files" grep -E "01-tiny/add_one.c +passed" "$SCRATCH/said"
check "and what was not started" grep "Not started: add_one_again" "$SCRATCH/said"
check "and what it left out" grep "Left out: work/01-tiny/helper.h" "$SCRATCH/said"
mkdir class && cp "$STUDENT/build/submission.zip" class/ana.zip
workbook class SUBMISSIONS=class OUT=marks SPEED=off SANDBOX=off TARGET=simulator NVCC=none >/dev/null 2>&1
check "make class reads the zip" grep -E '^"?ana"?,"?5' marks/grades.csv
check "and gets the very bytes" cmp marks/students/ana/files/01-tiny/add_one.c "$SCRATCH/mine.c"
cp "$STUDENT/build/submission.zip" "$STUDENT/work/$TIMED"
check "a file that could not be graded is refused" refuses "not a text file" as_student submit
cp "starter/$TIMED" "$STUDENT/work/$TIMED"

# Next week: a starter and the grader have changed, and the timed exercise is not set.
(cd "$STUDENT" && echo >autograder/base/old.c && sha256sum autograder/base/old.c >>handout.sha256 &&
    sh autograder/setup/follow_handout.sh "$BUILD")
echo '// A new remark.' >>"starter/$TIMED"
check "an edited starter is refused" refuses "has been edited" workbook handout NVCC=none
workbook fingerprints
printf '[course]\nexercises = add_one\n' >mine.ini
workbook handout NVCC=none COURSE=mine.ini >/dev/null 2>&1
tar xf build/handout.tar.gz -C "${STUDENT%/*}"
as_student hint EX=add_one >/dev/null
as_student grade NVCC=none >/dev/null 2>&1
check "next week's handout keeps changed work" cmp "$STUDENT/$ANSWER" "$SCRATCH/mine.c"
check "and renews an untouched starter" grep "A new remark" "$STUDENT/work/$TIMED"
check "last week's references are not used" prints "built without it" references
(cd "$STUDENT" && sh autograder/setup/follow_handout.sh "$BUILD")
check "a changed grader is built afresh" test ! -e "$STUDENT/$BUILD/bin"
check "without the files that it has lost" test ! -e "$STUDENT/autograder/base/old.c"

mkdir -p chapters/01-tiny/examples
sed 's/    /\t/' "$SOLUTION" >chapters/01-tiny/examples/copy.c
check "a copy of a solution stops the handout" refuses "copy.c holds a copy" workbook handout NVCC=none
