#!/bin/bash
# Drives a service: a browser, on what make book writes. The renderer may have to be downloaded.
# shellcheck disable=SC2016 # backquotes are Markdown
source autograder/tests/checks.sh

book() {
    "$BUILD/bin/workbook" book "$@"
}

SITE="$SCRATCH/a reader's copy/book"
check "the site is written" prints "$SITE/index.html" book "OUT=${SITE%/book}"
drive_browser autograder/site/tests/links.py "$SITE"
drive_browser autograder/site/tests/reader.py "$SITE"
check "it holds no solution" test ! -e "$SITE/solutions" -a ! -e "$SITE/corpus"

mkdir -p "$SCRATCH/taken/book" && echo mine >"$SCRATCH/taken/book/notes"
check "a folder of the user's is not replaced" refuses "is in the way" book "OUT=$SCRATCH/taken"
check "and is left as it was" grep -q mine "$SCRATCH/taken/book/notes"

HANDOUT=$SCRATCH/gpu-workbook
"$BUILD/bin/workbook" handout CH=1 NVCC=none COURSE=none "OUT=$SCRATCH" >/dev/null 2>&1
tar xf "$SCRATCH/handout.tar.gz" -C "$SCRATCH" && mkdir -p "$HANDOUT/$BUILD"
cp -a "$BUILD"/{bin,lib} "$HANDOUT/$BUILD"
[ ! -d .deps ] || ln -s "$PWD/.deps" "$HANDOUT/.deps"
check "a handout writes its own site" prints index.html env -C "$HANDOUT" "$BUILD/bin/workbook" book
check "with its chapter alone" test "$(cd "$HANDOUT/build/book/chapters" && echo [0-9]*)" = 01-hello
check "and no lab plan" test ! -e "$HANDOUT/build/book/docs/labs"
drive_browser autograder/site/tests/links.py "$HANDOUT/build/book"

# A book of two exercises, with a lesson as an instructor might save it.
source autograder/tests/tiny_book.sh
mkdir -p work && echo "my answer" >work/answer.c && echo "a secret" >"$SCRATCH/outside.txt"
printf '%s\r\n' '# 1. Größen' '' '## Exercise: `add_one`' '' '<script>alert(1)</script>' '' \
    '[mine](../../work/answer.c), [solved](../../solutions/01-tiny/add_one.c),' \
    '[elsewhere](../../../outside.txt), [gone](gone.md) and [the header](tiny.h).' '' \
    '<details><summary>Answer</summary>' '' 'Forty-two.' '</details>' |
    iconv -f UTF-8 -t UTF-16 >chapters/01-tiny/README.md
LESSON=build/book/chapters/01-tiny/README.html
check "a lesson in UTF-16 is read" prints "index.html" book
check "with its letters whole" grep -q '<h1 id="1-größen">Größen</h1>' $LESSON
check "a script stays text" grep -q '&lt;script>alert' $LESSON
check "links to answers and to missing files become words" \
    grep -qzP 'mine, solved,\s+elsewhere, gone and <a href="[^"]*tiny.h.html">' $LESSON
check "and their files stay out" test -z "$(grep -rl 'my answer\|a secret' build/book)"
check "the search finds the lesson" grep -q 'the header' build/book/assets/search-index.js
check "but not a folded answer" test -z "$(grep Forty-two build/book/assets/search-index.js)"
touch build/book/stale.html
check "a second run replaces the site" prints "index.html" book
check "and leaves nothing stale" test ! -e build/book/stale.html
