#!/bin/sh
# Hands a task the variables that the prolog wrote, save those that its user has set. It may run inside any container.
file=${JOBS_DIR:-/run/slurmstack-jobs}/$SLURM_JOB_ID
[ -r "$file" ] || exit 0
while read -r line; do
  case $line in
  *' ASCEND_RT_'*) chosen=${ASCEND_RT_VISIBLE_DEVICES:-} ;;
  *) chosen=${NEURON_RT_VISIBLE_CORES:-}${NEURON_RT_NUM_CORES:-} ;;
  esac
  # What a task inherits from its batch script is ours, and was for the first node.
  if [ -z "$chosen" ] || [ "export ${SLURMSTACK_DEVICES:-}" = "${line%%=*}=$chosen" ]; then
    echo "$line"
    echo "export SLURMSTACK_DEVICES=${line#export }"
  fi
done <"$file"
