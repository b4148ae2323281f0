#!/usr/bin/env bash
# sshd and su pass on none of the pod's variables, and a container of Pyxis has none of its mounts.
set -euo pipefail
etc=${ETC_DIR:-/etc}
mkdir -p "$etc/profile.d" "$etc/enroot/mounts.d"
variables=(
  "AWS_CONTAINER_CREDENTIALS_FULL_URI=$IDENTITY_URL"
  "AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE=$IDENTITY_TOKEN"
  "AWS_REGION=$IDENTITY_REGION"
  "AWS_DEFAULT_REGION=$IDENTITY_REGION"
)
# A job's own login shell keeps a region that the user chose.
for variable in "${variables[@]}"; do
  echo "export ${variable%%=*}=\${${variable%%=*}:-${variable#*=}}"
done >"$etc/profile.d/slurm-aws.sh"
printf '%s\n' "${variables[@]}" >>"$etc/environment"
folder=${IDENTITY_TOKEN%/*}
echo "$folder $folder none x-create=dir,bind,ro,nofail,silent 0 -1" >"$etc/enroot/mounts.d/51-slurmstack-identity.fstab"
