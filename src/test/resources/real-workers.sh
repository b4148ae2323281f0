#!/usr/bin/env bash
# usage: real-workers.sh FOLDER SCRIPTS TYPE PATH...
# As root, in network, mount and UTS namespaces of its own. Starts one worker for each path, and one more, w-bare, at
# the last path with no file of its own. What needs a cluster is replaced: cgroups, host names and the JWT key.
set -euo pipefail
cd "$1"
scripts=$2 type=$3
shift 3
trap 'status=$?; ((status == 0)) || tail -n 15 ./*.log >&2; kill $(jobs -p) 2>/dev/null; wait' EXIT
mount -t tmpfs none /run
hostname localhost
echo "127.0.0.1 localhost" >hosts
mount --bind hosts /etc/hosts
mkdir -p etc state /run/slurm /run/slurmctld
chmod 755 .
cp deployed/* etc/
sed -i -E "/^(SlurmctldHost|SlurmUser|StateSaveLocation|SlurmdSpoolDir|Slurm.*LogFile|AuthAlt.*|ProctrackType|TaskPlugin|PrologFlags)=/d" etc/slurm.conf
printf '%s\n' "SlurmctldHost=localhost(127.0.0.1)" SlurmUser=root "StateSaveLocation=$PWD/state" "SlurmdSpoolDir=$PWD/spool" \
  "SlurmdPidFile=$PWD/%n.pid" ProctrackType=proctrack/linuxproc MailProg=/bin/true >>etc/slurm.conf
echo CgroupPlugin=disabled >etc/cgroup.conf
(umask 077 && head -c 1024 /dev/urandom >etc/slurm.key)
export SLURM_SACK_KEY=$PWD/etc/slurm.key

client() { SLURM_CONF=$PWD/etc/slurm.conf timeout 60 "$@"; }
await() { for _ in $(seq 300); do "$@" >/dev/null 2>&1 && return; sleep 0.2; done; return 1; }
start_controller() {
  SLURM_CONF=$PWD/etc/slurm.conf slurmctld -D >>slurmctld.log 2>&1 &
  controller=$!
  await client sinfo
}
address() { echo "$1 $(client srun --nodelist="$1" printenv SLURM_TOPOLOGY_ADDR)"; }
installs() { [ "$(wc -l <installs)" = "$1" ]; }

# Each worker has a spool of its own at the same path, as in a pod.
start_worker() {
  local port=$((7000 + $(find . -maxdepth 1 -name 'pod-*' | wc -l)))
  mkdir -p "pod-$1" spool
  printf 'default:%s' "$2" >"pod-$1/spec"
  IN_DIR=pod-$1 OUT_DIR=pod-$1 NODE_NAME=$1 TYPE=$type WAIT_SECONDS=1 sh "$scripts/wait-topology.sh"
  echo "127.0.0.$((port - 6990)) $1" >>hosts
  # shellcheck disable=SC2016 # For the inner shell.
  unshare --mount --uts bash -ec '
    hostname "$1"
    mount -t tmpfs none spool && mkdir spool/conf-cache && mount -t tmpfs none /run && mkdir /run/slurm
    if [ "$1" != w-bare ]; then touch spool/conf-cache/topology.yaml && mount --bind -o ro "pod-$1/topology.yaml" spool/conf-cache/topology.yaml; fi
    exec slurmd -D -Z -N "$1" --conf-server 127.0.0.1:6817 --conf "Features=w Port=$3 Topology=default:$2"' \
    worker "$1" "$2" "$port" >"$1.log" 2>&1 &
}

start_controller
workers=()
for path in "$@"; do
  workers+=("w-${#workers[@]}")
  start_worker "${workers[-1]}" "$path"
done
NAMESPACE=slurm CONTROLLER=127.0.0.1:6817 WAIT_SECONDS=60 POLL_SECONDS=1 \
  unshare --mount bash -c 'mount -t tmpfs none /run && exec bash "$@"' ready "$scripts/wait-for-slurm.sh" "w=$#"
(($#)) || exit 0

echo "two nodes: $(client sbatch --test-only --nodes=2 --wrap=true 2>&1 | sed -E 's/.*on nodes (\S+).*/\1/')"
start_worker w-bare "${*: -1}"
await client scontrol show node w-bare
for worker in "${workers[@]}" w-bare; do address "$worker"; done
client scontrol show config | grep RebootProgram | tr -s ' '

cp "$scripts/torchpass-defer.sh" .
printf '#!/bin/sh\necho >>%s/installs\n' "$PWD" >torchpass-install
chmod +x torchpass-install
client bash "$PWD/torchpass-defer.sh"
await installs 1
kill "$controller"
wait "$controller" || true
start_controller
client bash "$PWD/torchpass-defer.sh"
await installs 2
echo "after a restart: $(address "${workers[-1]}")"
echo "installs: $(wc -l <installs), triggers: $(client strigger --get --noheader | wc -l)"
