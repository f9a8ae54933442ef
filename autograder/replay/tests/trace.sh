# shellcheck shell=bash
# Sourced after checks.sh. Each replay is written to $SCRATCH/NAME/trace.html.

PROGRAMS=autograder/replay/tests/programs

# trace NAME SETTING...
trace() {
    "$BUILD/bin/workbook" trace "OUT=$SCRATCH/$1" "${@:2}"
}

# trace_program FILE
trace_program() {
    trace "${1%.*}" "FILE=$PROGRAMS/$1"
}

mkdir -p "$SCRATCH/answers/01-hello"
cp $PROGRAMS/multiply.cu "$SCRATCH/answers/01-hello"
