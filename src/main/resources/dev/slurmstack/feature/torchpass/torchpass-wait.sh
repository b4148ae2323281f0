#!/usr/bin/env bash
# Waits until the orchestrator takes a connection.
set -uo pipefail

until timeout 5 bash -c ": </dev/tcp/$HOST/$PORT" 2>/dev/null; do
  if ((SECONDS >= WAIT_SECONDS)); then
    echo "The TorchPass orchestrator at $HOST:$PORT did not answer within $WAIT_SECONDS s. Look at the controller's pod." >&2
    exit 1
  fi
  sleep 1
done
