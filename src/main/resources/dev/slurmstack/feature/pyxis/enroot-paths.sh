#!/usr/bin/env bash
# Enroot would unpack images into each user's shared home, and a Pyxis image keeps /tmp in memory. /var/tmp is on disk.
set -euo pipefail
etc=${ETC_DIR:-/etc}
mkdir -p "$etc/enroot/enroot.conf.d" "$etc/enroot/mounts.d" "$etc/profile.d"
cat >"$etc/enroot/enroot.conf.d/50-slurmstack.conf" <<'CONF'
ENROOT_DATA_PATH /var/tmp/enroot-$(id -u)/data
ENROOT_CACHE_PATH /var/tmp/enroot-$(id -u)/cache
ENROOT_TEMP_PATH /var/tmp
CONF
cat >"$etc/profile.d/slurm-tmpdir.sh" <<'PROFILE'
export TMPDIR=${TMPDIR:-/var/tmp}
PROFILE
# For a command given to ssh, which reads no profile.
grep -qs ^TMPDIR= "$etc/environment" || echo TMPDIR=/var/tmp >>"$etc/environment"

# Slurm runs the task prolog inside the job's container, and fails the task if it is not there. A stack may get one
# while this worker has jobs, so it is mounted whenever it exists.
for path in "/var/spool/slurmd/conf-cache/$TASK_PROLOG" /run/slurmstack-jobs; do
  echo "$path $path none x-create=auto,bind,ro,nofail,silent 0 -1"
done >"$etc/enroot/mounts.d/50-slurmstack.fstab"
