#!/usr/bin/env bash
# Has Slurm run the install each time slurmctld starts. The trigger is saved with Slurm's state.
set -uo pipefail
program=$(dirname "$0")/torchpass-install

register() {
  local tries
  for ((tries = 0; tries < 900; tries++)); do
    if triggers=$(strigger --get --noheader 2>/dev/null); then
      grep -qF "$program" <<<"$triggers" && return
      # This start has passed its event already, so the first run is ours.
      strigger --set --primary_slurmctld_resumed_operation --flags=PERM --program="$program" && exec "$program"
    fi
    sleep 2
  done
  echo "slurmctld took no trigger, so TorchPass is not installed." >&2
}
register &
