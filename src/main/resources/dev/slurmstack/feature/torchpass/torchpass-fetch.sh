#!/usr/bin/env bash
# Downloads URL into /opt/torchpass. Nothing is put there unless its checksum is SHA256.
set -euo pipefail
folder=${TORCHPASS_DIR:-/opt/torchpass}
# A signed URL has its secret after the question mark.
shown=${URL%%\?*}
download=$(mktemp)
unpacked=$(mktemp -d "$folder/.unpacking.XXXXXX")
trap 'rm -rf "$download" "$unpacked"' EXIT

for ((attempt = 1; ; attempt++)); do
  if ! curl --fail --silent --show-error --location --globoff --connect-timeout 10 --max-time 600 --output "$download" -- "$URL"; then
    cause="the download failed"
  elif found=$(sha256sum <"$download") && [ "${found%% *}" != "$SHA256" ]; then
    cause="its SHA-256 is ${found%% *}, and the stack file says $SHA256"
  else
    break
  fi
  echo "TorchPass from $shown, attempt $attempt of $ATTEMPTS: $cause." >&2
  ((attempt < ATTEMPTS)) || exit 1
  sleep $((attempt * ${RETRY_SECONDS:-3}))
done

if tar -tzf "$download" >/dev/null 2>&1; then
  # Not in place: the folder belongs to the kubelet, and tar would set its mode from the archive's ./ entry.
  tar -xzf "$download" -C "$unpacked" --no-same-owner -m
  chmod u+rwx "$unpacked"
  find "$unpacked" -mindepth 1 -maxdepth 1 -exec cp -RPf --preserve=mode,links -t "$folder" {} +
  chmod -R u+rwX "$unpacked"
else
  install -m 755 "$download" "$folder/${shown##*/}"
fi
