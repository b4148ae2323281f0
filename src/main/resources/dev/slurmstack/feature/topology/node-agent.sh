#!/usr/bin/env bash
# Keeps two annotations of Nodes true: each worker's place in Slurm's topology, and whether its Slurm node is drained.
# Every pass starts from the API server and remembers nothing, so a restart or a failed call loses nothing.
# shellcheck disable=SC2016 # The templates are kubectl's.
set -uo pipefail
trap 'exit 0' TERM

topology_key=topology.slinky.slurm.net/spec
cordon_key=slinky.slurm.net/node-cordon
annotation='{{with .metadata.annotations}}{{with index . "KEY"}}{{printf "%q" .}}{{end}}{{end}}'
node_template='{{range .items}}{{.metadata.name}}|,{{range $k, $v := .metadata.labels}}{{$k}}={{$v}},{{end}}{{range .metadata.managedFields}}@{{.manager}},{{end}}|'
node_template+="${annotation/KEY/$cordon_key}|${annotation/KEY/$topology_key}"'{{"\n"}}{{end}}'
pod_template='{{range .items}}{{.spec.nodeName}} ,{{range .status.conditions}}{{if eq .status "True"}}{{.type}},{{end}}{{end}}{{"\n"}}{{end}}'
mapfile -t rows < <(grep . <<<"${SLURMSTACK_POOLS:-}")

# Sets fallback, root, slots and values from the first row that selects the labels. A missing label leaves no values.
look_up() {
  local labels=$1 row selector keys item
  for row in "${rows[@]}"; do
    IFS='|' read -r selector fallback root keys slots <<<"$row"
    for item in ${selector//,/ }; do [[ $labels == *",$item,"* ]] || continue 2; done
    values=()
    for item in ${keys//,/ }; do
      if ! [[ $labels =~ ,"$item"=([^,]+), ]]; then
        values=()
        break
      fi
      values+=("${BASH_REMATCH[1]//./-}")
    done
    return 0
  done
  return 1
}

# Names must differ across the whole tree. EKS's ids already do; a rack's name may repeat in each row.
path_in_tree() {
  local value name=$root
  wanted=default:$root
  for value in "${values[@]}"; do
    if [[ $value == nn-* ]]; then name=${root}_$value; else name+=_$value; fi
    if ((${#name} > 63)); then name=${name:0:48}_$(cksum <<<"$name" | cut -d' ' -f1); fi
    # Slurm reads the digits at a name's end as one number, which must fit in 64 bits.
    if [[ $name =~ [0-9]{19}$ ]]; then name+=x; fi
    wanted+=:$name
  done
}

# A rack keeps the block that one of its Nodes has, and a new rack takes the first that is free.
claim_block() {
  local rack="$root ${values[*]}" slot=$1
  if [ -z "${block_of[$rack]:-}" ] && ((slot < slots)) && [ -z "${taken[$root$slot]:-}" ]; then
    block_of[$rack]=$root$slot
    taken[$root$slot]=yes
  fi
  wanted=${block_of[$rack]:+default:${block_of[$rack]}}
}

topology_changes() {
  local name labels current fallback root slots values wanted slot
  local -A block_of=() taken=()
  if [[ ${rows[*]} =~ \|[1-9][0-9]*( |$) ]]; then
    while IFS='|' read -r _ labels _ current; do
      if look_up "$labels" && ((${#values[@]})) && [[ $current =~ ^\"default:"$root"(0|[1-9][0-9]{0,5})\"$ ]]; then claim_block "${BASH_REMATCH[1]}"; fi
    done <<<"$nodes"
  fi
  while IFS='|' read -r name labels _ current; do
    if [ -z "$name" ] || ! look_up "$labels"; then continue; fi
    wanted=
    if ((${#values[@]} && slots == 0)); then path_in_tree; fi
    for ((slot = 0; ${#values[@]} && slot < slots && ${#wanted} == 0; slot++)); do claim_block "$slot"; done
    if [ "\"${wanted:-$fallback}\"" != "$current" ]; then echo "$name ${wanted:-$fallback}"; fi
  done <<<"$nodes"
}

# A worker whose state is not yet reported changes nothing. On a Node with no worker we take back only our own mark.
drain_changes() {
  local pods name conditions labels current
  local -A state=()
  pods=$(kubectl get pods --namespace "$DRAIN_NAMESPACE" --selector app.kubernetes.io/name=slurmd --output "go-template=$pod_template") || return
  while read -r name conditions; do
    if [[ $conditions == *,SlurmNodeStateDrain,* && $conditions != *,SlurmNodeStateUndrain,* ]]; then
      state[$name]=true
    elif [[ -n $name && ${state[$name]:-} != true ]]; then
      [[ $conditions == *,SlurmNodeState* ]] && state[$name]=false || state[$name]=unknown
    fi
  done <<<"$pods"
  while IFS='|' read -r name labels current _; do
    case ${state[${name:-none}]:-none}$current$labels in
    true,* | 'true"false"'*) echo "$name true" ;;
    'false"true"'* | 'none"true"'*,@slurmstack-node-cordon,*) echo "$name false" ;;
    esac
  done <<<"$nodes"
}

# Sends each "NODE VALUE" line as one patch, all from one process. Each key has a field manager of its own.
write() {
  local key=$1 changes=$2 name value
  [ -n "$changes" ] || return 0
  while read -r name value; do
    printf '{"apiVersion":"v1","kind":"Node","metadata":{"name":"%s","annotations":{"%s":"%s"}}}\n' "$name" "$key" "$value"
    echo "$name: $key=$value" >&2
  done <<<"$changes" | kubectl apply --server-side --force-conflicts --validate=false --field-manager "slurmstack-${key##*/}" --filename - >/dev/null
}

pass() {
  local nodes changes status=0
  nodes=$(kubectl get nodes --output "go-template=$node_template") || return
  write "$topology_key" "$(topology_changes)" || status=1
  if [ -n "${DRAIN_NAMESPACE:-}" ]; then changes=$(drain_changes) && write "$cordon_key" "$changes" || status=1; fi
  return "$status"
}

# A call that hangs must not stop the agent for good.
kubectl() {
  timeout 300 kubectl "$@"
}

if [ -n "${ONCE:-}" ]; then
  pass
  exit
fi
while true; do
  pass || echo "A call to the API server failed. Trying again." >&2
  sleep "${POLL_SECONDS:-10}" &
  wait $!
done
