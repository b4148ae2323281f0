#!/bin/bash
# Slurm's prolog, epilog and health check program. The first check that fails drains the node, with its last line.
# DEVICES, EFAS and MOUNTS hold POOL=VALUE words. PASSIVE and ACTIVE name the user's checks, each with a variable of its own.
# shellcheck disable=SC2329 # The checks are called by name.
export PATH=${PATH:+$PATH:}/usr/local/nvidia/bin:/usr/local/bin:/usr/bin:/bin
export ROOT=${HEALTH_ROOT:-} DEVICES EFAS MOUNTS DISK_PERCENT GPU_CHECK
node=$SLURMD_NODENAME
last_active=$ROOT/var/spool/slurmd/active-checks
in_progress="Active checks are running"

ours() {
  for word in $1; do
    if [ "${word%%=*}" = "${SLURMD_NODENAME%-*}" ]; then echo "${word#*=}"; fi
  done
}

gpus() { ONLY_SAY=1 bash -c "$GPU_CHECK"; }

devices() {
  wanted=$(ours "$DEVICES")
  [ -n "$wanted" ] || return 0
  found=$(compgen -G "$ROOT${wanted#*:}[0-9]*" | grep -c .) || true
  ((found >= ${wanted%%:*})) || { echo "$found of ${wanted%%:*} ${wanted#*:}* exist" && return 1; }
  if grep -qs '^[1-9]' "$ROOT"/sys/devices/virtual/neuron_device/*/stats/hardware/*_ecc_uncorrected; then
    echo "uncorrected ECC errors" && return 1
  fi
}

efa() {
  wanted=$(ours "$EFAS")
  found=$(cat "$ROOT"/sys/class/infiniband/*/ports/1/state 2>/dev/null | grep -c ACTIVE) || true
  ((found >= ${wanted:-0})) || { echo "$found of $wanted interfaces are active" && return 1; }
}

mounts() {
  for path in $(ours "$MOUNTS"); do
    echo "$path does not answer"
    stat --file-system "$ROOT$path" >/dev/null
  done
}

disk() {
  used=$(df --output=pcent "$ROOT/tmp" | tail -n 1 | tr -dc 0-9)
  ((used < DISK_PERCENT)) || { echo "/tmp is $used% full" && return 1; }
}

dcgm() {
  said=$(dcgmi diag --run 2) || { grep -i -m 1 'fail\|error' <<<"$said" || echo "dcgmi diag failed"; return 1; }
}

export -f ours gpus devices efa mounts disk dcgm

# first_fault SECONDS KIND NAME...: prints the name and the last line of the first check that fails. A file takes the
# output, because a process that hangs on a mount would keep a pipe open.
first_fault() {
  local seconds=$1 kind=$2 name own status output line
  output=$(mktemp --tmpdir=/dev/shm 2>/dev/null || echo /dev/null)
  # shellcheck disable=SC2086 # The names are words.
  for name in "${@:3}" ${!kind}; do
    own=${kind}_${name//-/_}
    timeout --kill-after=2 "$seconds" bash -ec "${!own-$name}" </dev/null >"$output" 2>&1
    status=$?
    if ((status != 0)); then
      line=$(grep . "$output" | tail -n 1 | tr -d '\\"' | tr -dc '[:print:]' | cut -c 1-160)
      if ((status == 124 || status == 137)); then line="no answer within $seconds s. $line"; fi
      echo "$name: ${line:-status $status}"
      break
    fi
  done
  [ ! -f "$output" ] || rm "$output"
}

ask() { timeout 20 sinfo --all --noheader --Node --nodes="$node" --format="$1" | head -n 1; }
set_state() { timeout 20 scontrol update NodeName="$node" "$@"; }

# The drain keeps jobs away, and the lock shows that it is still in use.
run_active() {
  flock --nonblock 9 || return
  set_state State=DRAIN Reason="$in_progress" || return
  fault=
  if [ "$(ask %T)" = drained ]; then
    date +%s >"$last_active"
    if command -v dcgmi >/dev/null; then set -- dcgm; fi
    fault=$(first_fault 1800 ACTIVE "$@" 9>&-)
  fi
  if [ -n "$fault" ]; then
    set_state State=DRAIN Reason="Active health check $fault"
  elif [ "$(ask %E)" = "$in_progress" ]; then
    set_state State=UNDRAIN
  fi
} 9>"$last_active.lock"

if [ "${1:-}" = active ]; then
  run_active
  exit
fi

context=${SLURM_SCRIPT_CONTEXT:-}
if [[ $context != *log_slurmd ]]; then
  # Active checks may use all that the passive ones look at.
  flock --nonblock "$last_active.lock" true || [ ! -e "$last_active.lock" ] || exit 0
fi

fault=$(first_fault 20 PASSIVE gpus devices efa mounts disk)
if [ -n "$fault" ]; then
  case $(ask %E) in
    '' | none | "Health check "* | "$in_progress") set_state State=DRAIN Reason="Health check $fault" ;;
  esac
  # Slurm requeues the job of a prolog that fails.
  [ "$context" != prolog_slurmd ]
  exit
fi
[[ $context != *log_slurmd ]] || exit 0

case $(ask '%T %E') in
  drain*" Health check "* | drain*" $in_progress") set_state State=UNDRAIN ;;
  "idle "*)
    # Each worker starts at a time of its own, so that a pool is not drained all at once.
    [ -s "$last_active" ] || echo $(($(date +%s) - (RANDOM * 32768 + RANDOM) % ACTIVE_SECONDS)) >"$last_active"
    if (($(date +%s) - $(cat "$last_active") >= ACTIVE_SECONDS)) && { [ -n "$ACTIVE" ] || command -v dcgmi >/dev/null; }; then
      setsid --fork "$0" active </dev/null >/dev/null 2>&1
    fi
    ;;
esac
exit 0
