#!/bin/sh
# Holds slurmd back until the keeper has made Slurm's record of this worker fit it. A keeper that is down only delays it.
waited=0
until [ -s "${WORKER_DIR:-/etc/slurmstack}/admitted" ]; do
  if [ "$waited" -ge "${WAIT_SECONDS:-300}" ]; then
    echo "The keeper has not admitted this worker, which starts all the same. Look at the logs of deployment/slurm-keeper."
    exit 0
  fi
  sleep 1
  waited=$((waited + 1))
done
