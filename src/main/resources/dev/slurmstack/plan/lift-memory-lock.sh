#!/bin/sh
# For an image whose entrypoint we leave alone: lifts the limit on locked memory for all that runs in this container.
# The second round finds what the first one's processes started meanwhile.
for _ in 1 2; do
  for process in /proc/[0-9]*; do
    [ "$(readlink "$process/ns/mnt")" = "$(readlink /proc/self/ns/mnt)" ] || continue
    prlimit --pid "${process#/proc/}" --memlock=unlimited
  done
done 2>/dev/null
exit 0
