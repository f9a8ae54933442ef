#!/bin/bash
# make class SLURM=1 on a real one-node Slurm gives the files that a plain run gives, and sbatch
# takes what we make of a site's options for GPUs. tests/slurm_cluster.sh says what it needs.
# shellcheck disable=SC2317 # functions are called through require
source autograder/tests/slurm_cluster.sh
source autograder/tests/acceptance/class_setup.sh
source autograder/tests/tiny_book.sh
start_slurm || exit 2

mkdir in
for i in $(seq 6); do
    cp -r solutions "in/Sample, $i"
    echo "// $i" | tee -a "in/Sample, $i"/01-tiny/*.c >/dev/null
    [ $((i % 3)) -ne 0 ] || sed -i 's/+ 1/+ 2/' "in/Sample, $i/01-tiny/add_one.c"
done
HERE=(SUBMISSIONS=in TARGET=simulator NVCC=none SPEED=off)
OUT='lab 1 (100%)'
on_slurm() {
    make class "OUT=$OUT" SLURM=1 JOBS=3 SBATCH=--partition=course "$@" && within 300 slurm_is_idle
}
graded() {
    cat "$OUT"/logs/part-*.log | awk '/^Graded/ { sum += $2 } END { print sum }'
    rm "$OUT"/logs/*
}
make class "${HERE[@]}" OUT=plain >/dev/null 2>&1

require "sbatch's refusal is shown" refuses "partition" make class "${HERE[@]}" "OUT=$OUT" SLURM=1
require "a job array and its merge run" on_slurm "${HERE[@]}"
require "in three parts" test "$(find "$OUT/logs" -name 'part-*' | wc -l)" -eq 3
require "that grade each answer once" test "$(graded)" -eq 12
require "in the sandbox" grep -q '"sandbox": "\(bubblewrap\|landlock\)"' "$OUT/students/Sample, 1/grade.json"
require "with the marks of a plain run" diff plain/grades.csv "$OUT/grades.csv"
require "which are right" has_row "$OUT/grades.csv" '"Sample, 3",0,2,2,7'

put in/late/add_one.c "$SOLUTION"
require "a late submission" on_slurm "${HERE[@]}"
require "is all that is graded" test "$(graded)" -eq 1
require "and is merged" has_row "$OUT/grades.csv" "late,5,0,5,7"
require "an appeal" on_slurm "STUDENT=Sample, 3"
require "regrades one student" test "$(graded)" -eq 2

# The jobs are held, since the node's GPUs are make-believe.
only_the_array_has_a_gpu() {
    workbook class SUBMISSIONS=in OUT=gpu SLURM=1 JOBS=1 "SBATCH=--partition=course --hold $1" &&
        scontrol --oneliner show job | grep PENDING >held && scancel --partition=course &&
        grep 'JobName=class .*TresPer[A-Za-z]*=[^ ]*gpu' held && grep 'JobName=class-merge' held | grep -v '=[^ ]*gpu:'
}
for options in "" "--cpus-per-gpu=2 --mem-per-gpu=1M" "--gpus-per-task=1 --gpu-bind=closest"; do
    require "SBATCH=$options" only_the_array_has_a_gpu "$options"
done
exit $FAILED
