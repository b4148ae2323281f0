#!/bin/bash
# Prints each node, and the queue in groups, so that a long queue is still a few lines. It changes nothing.
set -eo pipefail
timeout 15 sinfo --all --noheader --Node --format='node|%N|%T|%E'
timeout 30 squeue --all --array --noheader --format='%i|%T|%P|%r' |
  awk -F'|' '{ group = substr($0, length($1) + 2); if (!count[group]++) first[group] = $1 }
    END { for (group in count) print "jobs|" count[group] "|" first[group] "|" group }'
