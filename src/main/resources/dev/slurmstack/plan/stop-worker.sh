#!/bin/sh
# Marks the worker down as its pod stops. The operator lifts any drain that has its own reason, so another's is repeated.
node=$(hostname)
reason=$(sinfo --all --noheader --Node --nodes="$node" --format=%E | head -n 1)
case $reason in
'' | none | 'Not responding' | slurm-operator:*) reason='slurm-operator: Pod is terminating' ;;
esac
scontrol update NodeName="$node" State=DOWN Reason="\"$reason\""
