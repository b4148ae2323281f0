#!/usr/bin/env bash
# Succeeds once Slurm answers and each POOL=COUNT has that many workers that have joined.
set -uo pipefail

# sackd fetches slurm.conf from the controller, and signs our requests with the cluster's key.
mkdir -p "${RUNTIME_DIRECTORY:-/run/slurm}"
sackd=
trap 'kill $sackd 2>/dev/null' EXIT

# Prints what is still missing, and nothing once all is there. A drained worker has joined; a down one has not.
missing() {
  local nodes expected joined
  if ! nodes=$(timeout 20 sinfo --noheader --Node --all --format='%N %f %T' 2>/dev/null); then
    echo "the controller at $CONTROLLER does not answer"
    return
  fi
  for expected in "$@"; do
    joined=$(sort -u <<<"$nodes" | grep -E " ([^ ]*,)?${expected%=*}(,[^ ]*)? " | grep -cvE ' (down|fail|future|inval|unknown)[^ ]*$|\*$')
    if ((joined < ${expected#*=})); then echo "pool ${expected%=*} has $joined of ${expected#*=} workers"; fi
  done
}

while true; do
  if ! kill -0 "$sackd" 2>/dev/null; then
    sackd -D --conf-server "$CONTROLLER" >/dev/null 2>&1 &
    sackd=$!
    sleep 1
  fi
  waiting=$(missing "$@")
  if [ -z "$waiting" ]; then
    echo "Slurm answers, and every worker has joined."
    break
  fi
  if ((SECONDS >= WAIT_SECONDS)); then
    echo "Slurm is not ready after $WAIT_SECONDS s: ${waiting//$'\n'/; }."
    echo "Look at: kubectl --namespace $NAMESPACE get pods; then describe, or read the logs of, those that are not ready."
    exit 1
  fi
  sleep "${POLL_SECONDS:-10}"
done
