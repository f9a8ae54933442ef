#!/bin/bash
# make class over several runs: kills, late and changed submissions, appeals, and Slurm's parts.
# shellcheck disable=SC2317 # functions are called through check
source autograder/tests/checks.sh
source autograder/tests/tiny_book.sh
source autograder/teach/class/tests/helpers.sh

HERE=(TARGET=simulator NVCC=none SANDBOX=off SUBMISSIONS=in)
class() {
    workbook class "${HERE[@]}" SPEED=off "$@"
}
row() {
    has_row out/grades.csv "$1"
}
seeds() {
    cat "$1"/students/*/grade.json | grep '"seed"' | tr -d ' ,' | sort -u
}
sed 's/+ 1/+ 2/' "$SOLUTION" >wrong.c
mkdir in
cp -r solutions in/a
put in/b/add_one.c wrong.c
put in/c/add_one.c "$SOLUTION"
put in/d/add_one.c "$SOLUTION"

"$BUILD/bin/workbook" class "${HERE[@]}" SPEED=off OUT=out >/dev/null 2>&1 &
running=$!
until compgen -G 'out/state/students/[bcd]/add_one.json' >/dev/null || ! kill -0 $running; do
    sleep 0.02
done
kill -STOP $running
check "two runs cannot share OUT" refuses "Another make class" class OUT=out
{ kill -KILL $running && wait $running; } 2>/dev/null
seed=$(grep SEED= out/state/settings)
class OUT=out >restart.log 2>&1
check "a killed run does only what is left" grep "Graded [0-4] answer" restart.log
check "with one seed for all, the first" test "$(seeds out)" = "\"seed\":${seed#SEED=}"
check "SPEED=off totals the correctness points" diff out/grades.csv - <<'END'
student,add_one,add_one_again,total,out_of,unmeasured,id,late,notes
a,5,2,7,7,0,,,
b,0,0,0,7,0,,,
c,5,0,5,7,0,,,
d,5,0,5,7,0,,,
END
check "and so does the feedback" grep -q "7 of 7 points" out/students/a/feedback.html
check "which says so" grep -q "marked for correctness alone" out/students/a/feedback.html
cp -r out before
check "a finished class has nothing left" prints "Graded 0 answers" class OUT=out
check "and every file stays the same" diff -r before out

# This one is killed, as by the kernel when memory runs out, whenever it runs.
mkdir -p crowded/{a,b}
cp "$SOLUTION" crowded/a
printf '#include <signal.h>\n#include <stddef.h>\n%s\n' \
    'void add_one(const int *x, int *y, size_t n) { raise(SIGKILL); }' >crowded/b/add_one.c
check "what a neighbour could have caused is checked again" \
    prints "[1/1] checked again, alone, add_one of b" class SUBMISSIONS=crowded OUT=again
check "and then counts" has_row again/grades.csv "b,0,0,0,7,0"

put in/late/add_one.c "$SOLUTION"
put in/c/add_one.c wrong.c
rm -r in/d
check "a late and a changed submission are all that is graded" prints "Graded 2 answers" class OUT=out
check "the late one" row "late,5,0,5"
check "the changed one" row "c,0,0,0"
check "one that a later download lacks keeps its mark" row "d,5,0,5"
rm -r out/students/d
check "until its folder is deleted" prints "d: 5 became no row" class OUT=out

put in/b/add_one.c "$SOLUTION"
put in/c/add_one.c "$SOLUTION"
appeal() {
    workbook class OUT=out SANDBOX=off "$@"
}
check "an appeal needs no settings again" prints "b now has 5 of 7" appeal STUDENT=B
check "keeps the result before it" grep -q '"wrong"' out/students/b/grade-before.json
check "its feedback names no setting" grep -q "because the class was graded without a GPU" out/students/b/feedback.html
check "feedback gives the student's own path" grep -q "Next: fix work/01-tiny/add_one.c," out/students/c/feedback.html
check "and leaves the others alone" row "c,0,0,0"
check "it regrades what has not changed" prints "Graded 1 answer " appeal STUDENT=a EX=add_one
check "and EX= does not narrow the class" row "a,5,2,7,7"
check "other terms are refused" refuses "with SPEED=off" appeal STUDENT=a SPEED=on
check "an unknown student" refuses "Check the name in grades.csv" appeal STUDENT=latte

# The tiny book has no workloads, so its speed can never be measured.
rm -r {in,out/students}/{b,late}
check "SPEED=off is remembered" prints "with SPEED=off, as before" workbook class "${HERE[@]}" OUT=out
workbook class "${HERE[@]}" OUT=out SPEED=on >timed.log 2>&1
check "unmeasured points are flagged" grep "1 total is left blank" timed.log
check "the mean owns up to them" grep "mean total, without the blank ones, is 5.0" timed.log
check "the change of setting is named" grep "SPEED changed from off to on" timed.log
check "and leave the total blank" grep '^a,5,2,,15,8,,,"\?Speed not measured for add_one_again: ' out/grades.csv
check "which Canvas's file leaves out" test -z "$(grep ^a, out/canvas.csv)"
check "but not the total of someone who has none" row "c,5,0,5,15,0"

# The overview's ranking is tried on marks that are given made-up speeds.
put in/c/add_one_again.c solutions/01-tiny/add_one_again.c
workbook class "${HERE[@]}" OUT=out >/dev/null 2>&1
sed -i 's/"speed": null/"speed": {"speedup": 2}/' out/state/students/a/add_one_again.json
sed -i 's/"speed": null/"speed": {"speedup": 3}/' out/state/students/c/add_one_again.json
workbook class OUT=out PART=merge >/dev/null 2>&1
check "the fastest comes first" prints ">c</a>: 3.00x over add_one" grep -A1 '<ol>' out/overview.html
rm in/c/add_one_again.c

printf '[course]\nseed = 77\n[exercise add_one]\npoints = 3\n[exercise add_one_again]\nbonus = yes\n' >lab.ini
check "a course file applies" prints "seed 77" class OUT=out COURSE=lab.ini
check "a bonus counts in the total, and not in what it is out of" row "a,3,2,5,3,0"
class OUT=out >/dev/null 2>&1
check "a later run keeps to the course" row "a,3,2,5,3,0"
class OUT=out COURSE=none >/dev/null 2>&1
check "until it is given another" row "a,5,2,7,7,0"

# The real Slurm is met in tests/acceptance/class_slurm.sh.
mkdir tools
cat >tools/sbatch <<'END'
#!/bin/sh
echo "$@" >>sbatch.log
case $* in *refuse*) echo "sbatch: error: invalid partition" >&2 && exit 1 ;; esac
echo "41;cluster"
END
chmod +x tools/sbatch
slurm() {
    PATH=$PWD/tools:$PATH workbook class SUBMISSIONS=in EX=add_one SANDBOX=off NVCC=none SLURM=1 "$@"
}
check "SLURM=1 submits" prints "job array 41, of 2" slurm OUT=gpu "SBATCH=-p big"
check "an array with GPUs and the site's options" grep -q -- "--array=0-1 .*--gres=gpu:1 -p big" sbatch.log
check "and a merge without" grep -q -- "--dependency=afterany:41 -p big" sbatch.log
options_become() {
    rm sbatch.log && slurm OUT=gpu "SBATCH=$1" &&
        diff <(sed -E 's/.*(--array=0-1|afterany:41) ?//; s/ ?\/.*//' sbatch.log) <(printf '%s\n' "$2" "$3")
}
check "another --gres does not lose the GPU" options_become "--gres=lscratch:10" \
    "--cpus-per-task=4 --gres=lscratch:10,gpu:1" "--gres=lscratch:10"
check "the site's own GPU is not doubled" options_become "--gres gpu:a100:1,lscratch:10" \
    "--cpus-per-task=4 --gres=lscratch:10,gpu:a100:1" "--gres=lscratch:10"
check "--cpus-per-gpu replaces our --cpus-per-task" options_become "--cpus-per-gpu 8 --mem-per-gpu=9G -p big" \
    "--gres=gpu:1 --cpus-per-gpu 8 --mem-per-gpu=9G -p big" "-p big"
check "--tres-per-task may ask for both" options_become "--tres-per-task=cpu=2,gres:gpu:1" \
    "--tres-per-task=cpu=2,gres:gpu:1" ""
check "sbatch's complaint is shown" refuses "invalid partition" slurm OUT=gpu SBATCH=refuse
slurm OUT=parts TARGET=simulator >/dev/null 2>&1
check "a job grades its part" prints "Graded 1 answers" env SLURM_ARRAY_TASK_ID=1 sh parts/state/part.sh
check "a job that never ran leaves blanks" prints "1 total is left blank" sh parts/state/merge.sh
check "beside the others' marks" has_row parts/grades.csv "c,5,5,5,0"

if ! grade FROM=starter SANDBOX=on >/dev/null 2>&1; then
    skip "answers are built in the sandbox" "none starts here"
    exit
fi
mkdir in/thief
echo "#include \"$PWD/$SOLUTION\"" >in/thief/add_one.c
workbook class TARGET=simulator NVCC=none SUBMISSIONS=in EX=add_one OUT=boxed >/dev/null 2>&1
check "answers pass in the sandbox" has_row boxed/grades.csv "a,5,5"
check "which hides the solutions" has_row boxed/grades.csv "thief,0,0"
