#!/bin/bash
# A prolog. It drains the node, and Slurm requeues the job, unless all its GPUs answer and none has a memory fault.
# GPUS holds POOL=COUNT for each pool that has any. With ONLY_SAY set, it prints the fault instead.
PATH=${PATH:+$PATH:}/usr/local/nvidia/bin:/usr/bin:/bin

expected=0
for pool in $GPUS; do
  if [ "${pool%=*}" = "${SLURMD_NODENAME%-*}" ]; then expected=${pool#*=}; fi
done
((expected > 0)) || exit 0

drain() {
  if [ -n "${ONLY_SAY:-}" ]; then echo "$1" && exit 1; fi
  timeout 20 scontrol update NodeName="$SLURMD_NODENAME" State=DRAIN Reason="GPU check: $1"
  exit 1
}

errors=$(timeout 60 nvidia-smi --query-gpu=ecc.errors.uncorrected.volatile.total --format=csv,noheader) ||
  drain "nvidia-smi failed"
found=$(grep -c . <<<"$errors")
((found >= expected)) || drain "$found of $expected GPUs answer"
if grep -qE '^[1-9]' <<<"$errors"; then drain "uncorrected ECC errors"; fi

# A GPU that cannot remap rows refuses the question, or answers [N/A].
remapped=$(timeout 60 nvidia-smi --query-remapped-rows=remapped_rows.failure --format=csv,noheader 2>/dev/null)
if grep -qxE 'Yes|1' <<<"$remapped"; then drain "a memory row could not be remapped"; fi
