#!/bin/bash
# Prints what a job or a login shell sees, one NAME=VALUE on each line.
# Its arguments come in pairs: a vendor's variable, and what its device files start with.
echo "job=${SLURM_JOB_ID:-}"
echo "node=${SLURMD_NODENAME:-}"
echo "memlock=$(ulimit -l)"
echo "shm=$(df -Pk /dev/shm | { read -r _ && read -r _ size _ && echo "$size"; })"
while read -r _ path _ options _; do echo "mount:$path=${options%%,*}"; done </proc/self/mounts

while [ $# -gt 0 ]; do
  open=0
  for device in "$2"[0-9]*; do
    if (: <"$device") 2>/dev/null; then open=$((open + 1)); fi
  done
  echo "open:$2=$open"
  echo "$1=${!1:-}"
  shift 2
done
