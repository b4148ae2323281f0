#!/bin/sh
# Waits until this pod knows its place in Slurm's topology, and writes a topology file with that path alone.
set -euf
spec_file=${IN_DIR:-/in}/spec
node=${NODE_NAME:-$(hostname)}

waited=0
until spec=$(cat "$spec_file" 2>/dev/null) && [ -n "$spec" ]; do
  if [ "$waited" -ge "$WAIT_SECONDS" ]; then
    echo "After $WAIT_SECONDS s this pod's Node has no annotation topology.slinky.slurm.net/spec. Look at the logs of deployment/slurm-node-agent." >&2
    exit 1
  fi
  sleep 1
  waited=$((waited + 1))
done
case $spec in
*[!A-Za-z0-9_.:-]* | *::* | :* | *:) valid=false ;;
*:*) valid=true ;;
*) valid=false ;;
esac
if ! $valid; then
  echo "The annotation topology.slinky.slurm.net/spec is not one path, such as default:spine:leaf." >&2
  exit 1
fi

IFS=:
# shellcheck disable=SC2086 # Split at the colons.
set -- $spec
{
  printf -- '- topology: "%s"\n  cluster_default: true\n' "$1"
  shift
  if [ "$TYPE" = block ]; then
    printf '  block:\n    block_sizes: [1]\n    blocks:\n      - block: "%s"\n' "$1"
  else
    printf '  tree:\n    switches:\n      - switch: "%s"\n' "$1"
    shift
    for child in "$@"; do printf '        children: "%s"\n      - switch: "%s"\n' "$child" "$child"; done
  fi
  printf '        nodes: "%s"\n' "$node"
} >"${OUT_DIR:-/out}/topology.yaml"
