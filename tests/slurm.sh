#!/usr/bin/env bash
# Runs examples/sweep.mk under a real Slurm: outside an allocation, inside one, and killed midway.
# The cluster is one node with its state in a scratch folder. It lives in namespaces of its own, so
# it has no network but loopback, and no daemon outlives the script.
# usage, as root, with slurm-wlm and iproute2 installed: make slurm
set -euo pipefail

if [[ ${1:-} != --inside ]]; then
    ((EUID == 0)) || { echo 'slurmd and the namespaces need root' >&2 && exit 1; }
    for program in slurmctld slurmd munged ip; do
        command -v $program >/dev/null || { echo "no $program; install slurm-wlm and iproute2" >&2 && exit 1; }
    done
    scratch=$(mktemp -d)
    unshare --net --pid --fork --kill-child --mount-proc "$0" --inside "$scratch" &
    # unshare and the first process of a namespace both ignore gentler signals.
    trap 'kill -KILL $! 2>/dev/null || true; rm -rf "$scratch"' EXIT
    wait $!
    exit
fi

sweep_mk=$(cd "$(dirname "$0")/../examples" && pwd)/sweep.mk
scratch=$2
export SLURM_CONF=$scratch/slurm.conf FAILURES=$scratch/failures LC_ALL=C
unset MAKEFLAGS MAKELEVEL MFLAGS
# shellcheck source=tests/assert.sh
. "$(dirname "$0")/assert.sh"
cd "$scratch"

CORES=4 RUNS=12
# The makefile puts the tools beside it first on the path, so a copy of it is run.
mkdir tools && cp "$sweep_mk" tools
SWEEP=(make -s -f "$scratch/tools/sweep.mk" NODES=2000 SEEDS='1 2 3' sweep/mean.tsv)

# within_a_minute COMMAND...: waits until it succeeds.
within_a_minute() {
    for ((deadline = SECONDS + 60; SECONDS < deadline; )); do
        if "$@"; then return; fi
        sleep 0.1
    done
    tail "$scratch"/*.log >&2
    die "still not so: $*"
}

node_is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }
has_started() { (($(wc -l <started) >= $1)); }

start_cluster() {
    ip link set lo up
    # Slurm does not come up on a host whose only address is 127.0.0.1.
    ip address add 127.0.0.2/8 dev lo
    mkdir state spool
    chmod 755 .
    mungekey --create --keyfile=munge.key
    munged --foreground --socket="$PWD/munge.socket" --key-file="$PWD/munge.key" \
        --pid-file="$PWD/munge.pid" --seed-file="$PWD/munge.seed" 2>munge.log &
    cat >slurm.conf <<END
ClusterName=sweep
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$PWD/munge.socket
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=$CORES
PartitionName=all Nodes=node Default=yes
END
    # No cgroup is used, but on a host with version 2 slurmd would still ask systemd for a scope.
    echo CgroupPlugin=cgroup/v1 >cgroup.conf
    within_a_minute test -S munge.socket
    slurmctld -D >slurmctld.log 2>&1 &
    slurmd -D -N node >slurmd.log 2>&1 &
    within_a_minute node_is_idle
}

# A generator that notes each start and how many run at once, and is slow enough to be caught.
watch_the_generator() {
    cat >tools/ng-gen-m1 <<END
#!/bin/sh
echo "\$*" >>started
touch running.\$\$
sleep 1
echo running.* | wc -w >>at_once
rm running.\$\$
exec "$(command -v ng-gen-m1)" "\$@"
END
    chmod +x tools/ng-gen-m1
    PATH=$PWD/tools:$PATH
}

begin() {
    within_a_minute node_is_idle
    mkdir "$scratch/$1" && cd "$scratch/$1"
    : >started
}

gives_the_plain_result() {
    cmp sweep/mean.tsv "$scratch/plain/sweep/mean.tsv"
    is $RUNS "$(sort -u started | wc -l)"
    echo "ok    ${PWD##*/}: $(wc -l <started) starts for $RUNS runs, up to $(sort -n at_once | tail -n 1) at once"
}

# whole_sweep NAME [ALLOCATOR...]
whole_sweep() {
    begin "$1"
    "${@:2}" "${SWEEP[@]}" -j $CORES RUN='srun --quiet'
    is $RUNS "$(wc -l <started)"
    holds "$(sort -n at_once | tail -n 1) > 1"
    gives_the_plain_result
}

# The runs that were finished are not started again, and the others are.
resume() {
    within_a_minute node_is_idle
    rm -f running.*
    local finished before
    finished=$(find sweep/runs -name '*.tsv' | wc -l) before=$(wc -l <started)
    holds "$finished > 0 && $finished < $before"
    "$@" "${SWEEP[@]}" -j $CORES RUN='srun --quiet'
    is $((RUNS - finished)) $(($(wc -l <started) - before))
    gives_the_plain_result
}

# sbatch takes one line for the shell.
batch() {
    sbatch --quiet --output=batch.log --ntasks-per-node=$CORES "$1" --wrap="$(printf '%q ' "${@:2}")"
}

mkdir plain
(cd plain && "${SWEEP[@]}")
watch_the_generator
start_cluster

whole_sweep outside
whole_sweep in-salloc salloc --quiet --ntasks=$CORES
whole_sweep in-sbatch batch --wait

begin make-killed
"${SWEEP[@]}" -j $CORES RUN='srun --quiet' 2>killed.log &
within_a_minute has_started $((CORES + 2))
disown $!
kill -KILL $!
scancel --user=root
resume env

begin job-cancelled
batch --job-name=sweep "${SWEEP[@]}" -j $CORES RUN='srun --quiet'
within_a_minute has_started $((CORES + 2))
scancel --name=sweep
resume batch --wait

scontrol shutdown
[[ ! -e $FAILURES ]]
