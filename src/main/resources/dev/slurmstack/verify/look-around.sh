#!/bin/bash
# Prints what a job or a login shell sees, one NAME=VALUE on each line. Its arguments are TorchPass's files, if any.
echo "job=${SLURM_JOB_ID:-}"
echo "node=${SLURMD_NODENAME:-}"
echo "memlock=$(ulimit -l)"
echo "shm=$(df -Pk /dev/shm | { read -r _ && read -r _ size _ && echo "$size"; })"
echo "topology=${SLURM_TOPOLOGY_ADDR:-}"
while read -r _ path _ options _; do echo "mount:$path=${options%%,*}"; done </proc/self/mounts

echo "visible:gpu=${CUDA_VISIBLE_DEVICES:-}"
echo "visible:neuron=${NEURON_RT_VISIBLE_CORES:-}"
echo "visible:npu=${ASCEND_RT_VISIBLE_DEVICES:-}"
for prefix in /dev/nvidia /dev/neuron /dev/davinci; do
  open=0
  for device in "$prefix"[0-9]*; do
    if (: <"$device") 2>/dev/null; then open=$((open + 1)); fi
  done
  echo "open:$prefix=$open"
done

for file in "$@"; do
  [ -r "$file" ] || echo "lacks=$file"
done
if [ $# -gt 0 ] && timeout 5 bash -c ': </dev/tcp/torchpass-orchestrator/26001' 2>/dev/null; then echo orchestrator=answers; fi
