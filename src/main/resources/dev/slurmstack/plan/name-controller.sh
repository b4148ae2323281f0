#!/usr/bin/env bash
# The slurm.conf that a host fetches calls the controller by a name that only Kubernetes resolves. This adds that name.
set -euo pipefail
hosts=${HOSTS_FILE:-/etc/hosts}

if [[ $ADDRESS =~ ^[0-9.]+$ ]]; then
  ip=$ADDRESS
elif ! ip=$(getent hosts "$ADDRESS" | awk 'NR == 1 { print $1 }'); then
  echo "$ADDRESS, the stack's controller.address, does not resolve on this host." >&2
  exit 1
fi
others=$(grep -v ' # slurmstack$' "$hosts" || true)
printf '%s\n%s %s # slurmstack\n' "$others" "$ip" "$SERVICE_NAME" >"$hosts"
