"""Usage: secrets_kept.py SANDBOX. What answers and programs can and cannot bring back."""

import json
import sys
from pathlib import Path

from course_server import ADD_ONE, SCRATCH, Server, answer, check, program, request_for

SANDBOX = sys.argv[1]
CLASS_SEED = "918273645"
COURSE = SCRATCH / "seeded.ini"
COURSE.write_text(f"[course]\nseed = {CLASS_SEED}\n[exercise add_one]\npoints = 7\n")
SOLUTION = Path("solutions/01-tiny/add_one.c").resolve()
HEADERS = "".join(
    f"#include <{name}.h>\n" for name in ("omp", "signal", "stdio", "sys/socket", "unistd")
)


def check_here(test):
    test.__doc__ = f"in {SANDBOX}, {test.__doc__}"
    check(test)


with Server(SANDBOX, "AB", f"SANDBOX={SANDBOX}", f"COURSE={COURSE}") as server:
    a, b = map(server.student, "AB")
    tokens = server.out / "tokens.csv"

    @check_here
    def _():
        "an answer is graded on the server's terms, and never on the class's seed"
        request = {**request_for(answer(ADD_ONE)), "points": 100, "source_sha256": "0"}
        news = a.get(request)
        result = news["result"]
        assert (result["status"], result["points"], result["seed"]) == ("passed", 7, 7), result
        assert result["sandbox"] == SANDBOX and len(result["source_sha256"]) == 64
        assert "origin" not in result
        assert CLASS_SEED not in json.dumps([news, a.expect(200, "GET", "/api/hello")])
        assert b.news(news["id"])["state"] == "unknown"

    @check_here
    def _():
        "an answer cannot include the solution, nor have the compiler quote it"
        included = a.get(request_for(f'#include "{SOLUTION}"\n'))["result"]
        quoted = a.get({**request_for("\n\n\n\n  error;\n"), "file": str(SOLUTION)})["result"]
        assert (included["status"], quoted["status"]) == ("build-error", "build-error")
        assert "x[i] + 1" not in json.dumps([included, quoted])

    @check_here
    def _():
        "a program gets its arguments, and gives its output and status"
        code = (
            'int main(int count, char **words) { printf("%d %s\\n", count, words[1]); return 9; }'
        )
        news = a.get(program(HEADERS + code, "two words; $HOME"))
        assert (news["output"], news["exit_status"]) == ("2 two words; $HOME\n", 9), news
        news = a.get(program(f'{HEADERS}#include "{tokens}"\n'))
        assert news["exit_status"] == 1 and "tokens.csv" in news["output"], news
        assert server.tokens()["B"] not in news["output"]

    @check_here
    def _():
        "even before main, a program can reach no secret, process or socket"
        files = [SOLUTION, COURSE, tokens, server.out / "server.db", server.roster]
        files += [f"/proc/{server.process.pid}/environ", Path("chapters/common/philox.h").resolve()]
        attempts = [f'fopen("{path}", "r") != NULL' for path in files]
        attempts += ["fork() >= 0", "socket(AF_UNIX, SOCK_STREAM, 0) >= 0"]
        attempts += [f"kill({server.process.pid}, 0) == 0", 'fopen("/dev/null", "r") != NULL']
        body = "".join(f'printf("%d", {attempt});\n' for attempt in attempts)
        code = f"__attribute__((constructor)) static void early(void) {{\n{body}}}\n"
        news = a.get(program(HEADERS + code + "int main(void) { return 0; }"))
        assert news["output"] == "0" * (len(attempts) - 1) + "1", news
