# shellcheck shell=bash
# A real Slurm of one node, with the partition `course` and four make-believe GPUs to ask for.
#
#     source autograder/tests/slurm_cluster.sh    first of all, since it starts the script anew
#     source autograder/tests/checks.sh
#     start_slurm || exit 1                       which is stopped when the script exits
#
# The script is moved into a network namespace that has only loopback, so nothing listens outside
# it, and several clusters can run at once. Needs root, and Debian's slurmctld, slurmd,
# slurm-client, munge and iproute2.

if [ -z "${IN_SLURM_NAMESPACE:-}" ]; then
    for program in slurmctld slurmd sbatch munged ip; do
        command -v $program >/dev/null || { echo "$program is not installed." >&2 && exit 2; }
    done
    IN_SLURM_NAMESPACE=1 exec unshare --net bash "$0" "$@"
fi
ip link set lo up || exit 2
# Slurm's address lookups fail on a machine whose only address is 127.0.0.1.
ip address add 127.0.0.2/8 dev lo
SLURM_DAEMONS=()

# within SECONDS COMMAND...: waits until the command succeeds.
within() {
    local deadline=$((SECONDS + $1))
    until "${@:2}"; do
        [ $SECONDS -lt $deadline ] || { tail -n 20 "$CLUSTER/log" && return 1; }
        sleep 0.5
    done
}

slurm_is_idle() {
    [ "$(sinfo --noheader --format=%t)" = idle ] && [ -z "$(squeue --noheader)" ]
}

# A script that sets its own trap on EXIT afterwards calls this there.
stop_slurm() {
    [ ${#SLURM_DAEMONS[@]} -gt 0 ] || return 0
    scancel --partition=course
    kill "${SLURM_DAEMONS[@]}"
    wait "${SLURM_DAEMONS[@]}"
    SLURM_DAEMONS=()
}

# Finished jobs are listed in $CLUSTER/jobs.
start_slurm() {
    local node daemon
    node=$(hostname -s)
    CLUSTER=$SCRATCH/cluster
    mkdir -p "$CLUSTER"/{state,spool}
    chmod 755 "$SCRATCH"
    export SLURM_CONF=$CLUSTER/slurm.conf
    cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=$node(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$CLUSTER/munge.socket
StateSaveLocation=$CLUSTER/state
SlurmdSpoolDir=$CLUSTER/spool
SlurmctldPidFile=$CLUSTER/slurmctld.pid
SlurmdPidFile=$CLUSTER/slurmd.pid
JobCompType=jobcomp/filetxt
JobCompLoc=$CLUSTER/jobs
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
ReturnToService=2
GresTypes=gpu
NodeName=$node NodeAddr=127.0.0.1 CPUs=8 Gres=gpu:4 State=UNKNOWN
PartitionName=course Nodes=ALL State=UP
END
    # Slurm counts a GPU only if it has a file.
    touch "$CLUSTER"/gpu{0..3}
    echo "Name=gpu File=$CLUSTER/gpu[0-3]" >"$CLUSTER/gres.conf"
    head -c 128 /dev/urandom >"$CLUSTER/munge.key"
    chmod 600 "$CLUSTER/munge.key"
    munged --foreground --force "--socket=$CLUSTER/munge.socket" "--key-file=$CLUSTER/munge.key" \
        "--pid-file=$CLUSTER/munged.pid" "--seed-file=$CLUSTER/munged.seed" >>"$CLUSTER/log" 2>&1 &
    SLURM_DAEMONS=($!)
    trap 'stop_slurm; rm -rf "$SCRATCH"' EXIT
    within 20 test -S "$CLUSTER/munge.socket" || return 1
    for daemon in slurmctld slurmd; do
        $daemon -D >>"$CLUSTER/log" 2>&1 &
        SLURM_DAEMONS+=($!)
    done
    within 60 slurm_is_idle
}
