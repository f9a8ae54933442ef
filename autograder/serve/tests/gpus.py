"""Usage: gpus.py NVCC. Two stand-in GPUs, which CUDA_VISIBLE_DEVICES calls 5 and 3."""

import json
import sys
from pathlib import Path

from course_server import Server, check, program, request_for

HEADERS = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
SOLUTION = Path("solutions/01-tiny/add_one_again.cu").read_text()


def cuda_program(body):
    return program(f"{HEADERS}int main(void) {{ {body} }}", file="program.cu")


def fails_after_printing(condition):
    added = f'if ({condition}) {{ puts("what I saw"); fflush(stdout); abort(); }}'
    code = HEADERS + SOLUTION.replace("add<<<", added + " add<<<")
    return request_for(code, "add_one_again", speed=True)


with Server("gpus", "AB", f"NVCC={sys.argv[1]}", "TARGET=gpu", "SANDBOX=bubblewrap") as server:
    a, b = map(server.student, "AB")

    @check
    def _():
        "a request goes to the GPU that has least to do"
        which = cuda_program('puts(getenv("CUDA_VISIBLE_DEVICES"));')
        held = a.occupy_slot(cuda_program("pause();"))
        assert b.get(which)["output"] == "3\n"
        a.free_slot(*held)
        assert b.get(which)["output"] == "5\n"

    @check
    def _():
        "what an answer prints comes back, unless the reference was beside it"
        early, timed = (a.get(fails_after_printing(when)) for when in ("n == 5", "n == 1000"))
        assert (early["target"], early["machine"]["gpu"]) == ("gpu", "Stand-in 0")
        assert early["result"]["status"] == timed["result"]["status"] == "crashed", timed
        assert "what I saw" in early["result"]["output"]
        assert "what I saw" not in json.dumps(timed)
