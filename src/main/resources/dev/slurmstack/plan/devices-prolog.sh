#!/bin/bash
# A prolog. Slurm tells a job which devices are its own only for GPUs, so this writes the variables for the others.
# It never fails, because that would drain the node.
PATH=${PATH:+$PATH:}/usr/local/bin:/usr/bin:/bin
jobs=${JOBS_DIR:-/run/slurmstack-jobs}
compgen -G "${DEV_DIR:-/dev}/neuron[0-9]*" >/dev/null || compgen -G "${DEV_DIR:-/dev}/davinci[0-9]*" >/dev/null || exit 0

# Each device of a list such as 0-1,4.
devices() {
  local range
  for range in ${1//,/ }; do seq "${range%-*}" "${range#*-}"; done
}

# Neuron's variable counts cores. Devices with eight join them in pairs by default.
cores() {
  local each device
  each=$(cat "${SYS_DIR:-/sys}/devices/virtual/neuron_device/neuron0/core_count" 2>/dev/null) || each=2
  each=$((each > 4 ? 4 : each))
  for device in $(devices "$1"); do seq $((device * each)) $((device * each + each - 1)); done
}

mkdir -p "$jobs" && chmod 755 "$jobs"
timeout 20 scontrol --details show job "$SLURM_JOB_ID" | grep -E '^ +Nodes=\S+ CPU_IDs=' | while read -r nodes rest; do
  scontrol show hostnames "${nodes#Nodes=}" | grep -qxF "$SLURMD_NODENAME" || continue
  if [[ $rest =~ [=,]npu[^\(,]*\(IDX:([0-9,-]+)\) ]]; then
    echo "export ASCEND_RT_VISIBLE_DEVICES=$(devices "${BASH_REMATCH[1]}" | paste -sd,)"
  fi
  if [[ $rest =~ [=,]neuron[^\(,]*\(IDX:([0-9,-]+)\) ]]; then
    echo "export NEURON_RT_VISIBLE_CORES=$(cores "${BASH_REMATCH[1]}" | paste -sd,)"
  fi
done >"$jobs/$SLURM_JOB_ID"
chmod 644 "$jobs/$SLURM_JOB_ID"
exit 0
