#!/usr/bin/env bash
# Runs our steps and then the user's script, and hands over to the image's entrypoint with the operator's arguments.
set -uo pipefail
shopt -s nullglob

for script in "${STEPS_DIR:-/opt/slurmstack/steps}"/[0-9]*.sh "${INIT_SCRIPT:-/root/init.sh}"; do
  [ -e "$script" ] || continue
  if [ "$(head -c 2 "$script")" = '#!' ]; then "$script"; else bash -e "$script"; fi
  status=$?
  if ((status != 0)); then
    echo "$script failed with status $status, so the daemon was not started." >&2
    exit "$status"
  fi
done

# RDMA needs this, and jobs inherit it from slurmd. A pod that may not raise the hard limit takes all of that.
ulimit -l unlimited 2>/dev/null || ulimit -S -l hard

# A new record for a drained machine must take no job before the keeper has put the drain back.
arguments=("$@")
if [ "$(cat "${WORKER_DIR:-/etc/slurmstack}/admitted" 2>/dev/null)" = drained ]; then
  for i in "${!arguments[@]}"; do
    if [ "${arguments[i]}" = --conf ]; then arguments[i + 1]="${arguments[i + 1]%\'} State=DRAIN Reason=slurmstack-drain-follows'"; fi
  done
fi
exec entrypoint.sh "${arguments[@]}"
