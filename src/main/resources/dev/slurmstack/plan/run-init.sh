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
exec entrypoint.sh "$@"
