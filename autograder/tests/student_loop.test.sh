#!/bin/bash
# make hint, reset, watch, report, doctor and profile.
# shellcheck disable=SC2317 # functions are called through check
source autograder/tests/checks.sh

check "profile: counters by line" prints "32.0    12%" \
    "$BUILD/bin/workbook" profile EX=row_sum_thread FROM=solutions TARGET=simulator NVCC=none
check "profile: the place on the roofline" prints "operations a byte, limited by memory" \
    "$BUILD/bin/workbook" profile EX=multiply FROM=solutions TARGET=simulator NVCC=none
"$BUILD/bin/workbook" grade "EX=row_sum_thread mandelbrot_serial" FROM=solutions TARGET=simulator \
    NVCC=none "OUT=$SCRATCH" >/dev/null 2>&1
"$BUILD/bin/workbook" report "RESULT=$SCRATCH/grade.json" "OUT=$SCRATCH" >/dev/null
check "report: what a wasteful warp touched" grep -q "this access moved 32" "$SCRATCH/report.html"
check "report: pictures" grep -q 'alt="expected" src="data:image/png;base64,iVBOR' "$SCRATCH/report.html"

# The given copy_sorted wastes the most, until the student makes it their own.
linear() {
    "$BUILD/bin/workbook" grade EX=silhouette_linear "FROM=$1" TARGET=simulator NVCC=none "OUT=$SCRATCH"
}
linear solutions >"$SCRATCH/linear.log" 2>&1
check "advice: the given kernel is counted" grep -q '"given": true' "$SCRATCH/grade.json"
check "advice: but not blamed" test -z "$(grep "of every 32 bytes" "$SCRATCH/linear.log")"
mkdir -p "$SCRATCH/own/06-silhouette"
sed 's/(float)(point\[f\] \* scale)/(float)(scale * point[f])/' solutions/06-silhouette/silhouette_linear.cu \
    >"$SCRATCH/own/06-silhouette/silhouette_linear.cu"
check "advice: unless it was changed" prints "of every 32 bytes" linear "$SCRATCH/own"

source autograder/tests/tiny_book.sh

lacks() {
    ! prints "$@"
}
check "hint: needs a name" refuses "make hint EX=add_one" workbook hint
check "hint: the first alone" lacks "second" workbook hint EX=add_one
check "hint: then the second" prints "Hint 2 of 3: What is second?" workbook hint EX=add_one
check "hint: then the last" prints "Hint 3 of 3: What is last?" workbook hint EX=add_one
check "hint: and no more" prints "That was the last" workbook hint EX=add_one

check "profile: not of a starter" refuses "Only a correct and safe answer" workbook profile EX=add_one NVCC=none
echo first >$ANSWER
check "reset: says where the work went" prints "work/backups/01-tiny/add_one.c.1" workbook reset EX=add_one
echo second >$ANSWER
workbook reset EX=add_one >/dev/null
check "reset: restores the starter" cmp $ANSWER starter/01-tiny/add_one.c
check "reset: keeps every version" test "$(cat work/backups/01-tiny/*)" = $'first\nsecond'
check "reset: of a starter keeps nothing" prints "already" workbook reset EX=add_one

# shows TEXT: waits for the watcher to print it.
shows() {
    local waits
    for ((waits = 0; waits < 1200; waits++)); do
        ! grep -qF "$1" screen || return 0
        sleep 0.1
    done
    cat screen && false
}
mkfifo keys
workbook watch TARGET=simulator NVCC=none SPEED=off <keys >screen 2>&1 &
watcher=$!
exec 3>keys
check "watch: starts at the first exercise" shows "Next is add_one:"
answer_with 'for (size_t i = 0; i < n; i++) y[i] = x[i];'
check "watch: grades a save" shows "wrong for n = 1"
cp $SOLUTION saving && mv saving $ANSWER
check "watch: moves on after a pass" shows "Moving on to add_one_again"
echo h >&3
check "watch: h gives a hint for the new exercise" shows "Hint 1 of 3: One."
echo q >&3
wait $watcher
check "watch: q ends it" test $? -eq 0

answer_with 'puts("<script>alert(1)</script>\033[2J");'
grade CH=1 >/dev/null 2>&1
check "report: is written" prints "build/report.html" workbook report
check "report: output stays text" grep -qF "&lt;script&gt;alert(1)&lt;/script&gt;?[2J" build/report.html
check "report: is self-contained" lacks "" grep -E '<script|<link|(src|href)="[^#d]' build/report.html
echo '{"format": 2, "exercises": []}' >later.json
check "report: a later format" refuses "from a later release" workbook report RESULT=later.json
head -c 100 build/grade.json >cut.json
check "report: a cut file" refuses "is not a result file" workbook report RESULT=cut.json
check "report: format 1 opens" workbook report RESULT=autograder/tests/recorded/result_format_1.json
check "report: with its roofline" grep -q "<h2>Roofline" build/report.html
check "report: and its ladder" grep -q "speedup over serial C" build/report.html
rm -rf build/grade.json "$BUILD/results"
check "report: before any grading" refuses "run \`make grade\` first" workbook report

while IFS='|' read -r message fix; do
    check "doctor: $message" prints "$fix" env -u CUDA_VISIBLE_DEVICES "$BUILD/bin/workbook" doctor "ERROR=$message"
done <<'ERRORS'
CUDA driver version is insufficient for CUDA runtime version|or there is none
no kernel image is available for execution on the device|another card
the provided PTX was compiled with an unsupported toolchain|newer than the driver
nvcc fatal : Unsupported gpu architecture 'sm_70'|starts at sm_75
error: unsupported GNU version! gcc versions later than 13|NVCC_CCBIN
error: exception specification is incompatible with that of previous function "rsqrt"|older headers
CUDA driver is a stub library|LD_LIBRARY_PATH
no CUDA-capable device is detected|login node
ERR_NVGPUCTRPERM|administrator
ERRORS
check "doctor: an unknown error" refuses "not a set-up error" workbook doctor ERROR=hello

# A stand-in for a driver that sees no card.
mkdir driver
gcc -shared -fPIC -x c -o driver/libcuda.so.1 - <<'DRIVER'
int cuInit(void) { return 100; }
int cuGetErrorString(int error, const char **text) { *text = "no CUDA-capable device is detected"; return 0; }
void cuDeviceGet(void) {}
void cuDeviceGetName(void) {}
void cuDeviceGetAttribute(void) {}
DRIVER
CUDA_VISIBLE_DEVICES='' LD_LIBRARY_PATH=driver workbook doctor NVCC=none >visit 2>&1
check "doctor: fails on a hidden GPU" test $? -eq 1
check "doctor: names that cause" grep "CUDA_VISIBLE_DEVICES is set and empty" visit
check "doctor: runs a kernel in the simulator" grep -E "^ok +simulator +a kernel ran" visit
