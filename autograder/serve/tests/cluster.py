"""The server with SLURM=1, on a real cluster of one node."""

import signal

from course_server import (
    ADD_ONE,
    BIN,
    SCRATCH,
    SLEEPER,
    Server,
    answer,
    check,
    eventually,
    program,
    request_for,
    run,
    starter,
)

SETTINGS = ("SLURM=1", "TARGET=simulator", "SRUN=--partition=course --gres=gpu:1")


def jobs(form="%i"):
    return run("squeue", "--noheader", "--name=workbook", f"--format={form}")[1].split()


def set_partition(state):
    assert run("scontrol", "update", "PartitionName=course", f"State={state}")[0] == 0


with Server("slurm", "AB", *SETTINGS) as server:
    a, b = map(server.student, "AB")

    @check
    def _():
        "options that Slurm refuses are refused at the start"
        wrong = [f"OUT={SCRATCH}/other", "SRUN=--partition=absent", "PORT=0"]
        status, said = run(BIN / "server", "serve", *server.settings, *wrong)
        assert status == 2 and "Slurm would not take a job" in said and "partition" in said, said

    @check
    def _():
        "an answer and a program are each a job, in the node's sandbox"
        news = a.get(request_for(answer(ADD_ONE)))
        assert news["result"]["status"] == "passed" and news["result"]["sandbox"] != "off", news
        assert news["machine"]["cores"] > 0
        assert a.get(program("#include <omp.h>\nint main(void) { return 9; }"))["exit_status"] == 9
        eventually(lambda: (SCRATCH / "cluster/jobs").read_text().count("Name=workbook") == 2)

    @check
    def _():
        "a request waits while its job does, and cancelling it cancels the job"
        set_partition("DOWN")
        first, second = a.send(request_for(starter())), b.send(request_for(starter()))
        eventually(lambda: jobs("%T") == ["PENDING"] * 2)
        assert b.news(second) == {"id": second, "state": "waiting", "place": 2}
        assert all("gpu" in resources for resources in jobs("%b"))
        a.cancel(first)
        eventually(lambda: len(jobs()) == 1)
        set_partition("UP")
        assert b.wait(second)["state"] == "finished"

    @check
    def _():
        "a killed server leaves no job behind, and a restart submits it again"
        eventually(lambda: not jobs())
        number = a.send(request_for(SLEEPER))
        a.wait(number, ["waiting"])
        (job,) = jobs()
        server.stop(signal.SIGKILL)
        eventually(lambda: not jobs())
        assert "JobState=COMPLETED" not in run("scontrol", "show", "job", job)[1]
        server.start()
        assert a.wait(number, ["waiting"])["state"] == "running" and jobs() != [job]
        a.cancel(number)
        eventually(lambda: not jobs())
