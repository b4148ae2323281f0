#!/usr/bin/env bash
# The Dockerfile sets the versions.
set -euxo pipefail
: "${EFA_INSTALLER:?}" "${COLLECTIVES:?}" "${RUNTIME:?}" "${TOOLS:?}" "${TORCH_NEURONX:?}" "${COMPILER:?}"
export DEBIAN_FRONTEND=noninteractive
work=$(mktemp -d)
cd "$work"

apt-get update
apt-get install -y --no-install-recommends build-essential ca-certificates curl pciutils python3-dev python3-venv
curl -fsSL -o /usr/share/keyrings/neuron.asc https://apt.repos.neuron.amazonaws.com/GPG-PUB-KEY-AMAZON-AWS-NEURON.PUB
echo "deb [signed-by=/usr/share/keyrings/neuron.asc] https://apt.repos.neuron.amazonaws.com noble main" >/etc/apt/sources.list.d/neuron.list
apt-get update
# The driver is the node's.
apt-get install -y --no-install-recommends "aws-neuronx-collectives=$COLLECTIVES" "aws-neuronx-runtime-lib=$RUNTIME" "aws-neuronx-tools=$TOOLS"

curl -fsSL "https://efa-installer.amazonaws.com/aws-efa-installer-$EFA_INSTALLER.tar.gz" | tar -xz
(cd aws-efa-installer && ./efa_installer.sh -y --skip-kmod --skip-limit-conf --no-verify)

python3 -m venv /opt/neuron-venv
/opt/neuron-venv/bin/pip install --no-cache-dir --extra-index-url https://pip.repos.neuron.amazonaws.com \
  "torch-neuronx==$TORCH_NEURONX" "neuronx-cc==$COMPILER"

# A job has the environment of the shell that submitted it, so an ENV here would not reach it.
printf '%s\n' /opt/aws/neuron/lib /opt/amazon/efa/lib >/etc/ld.so.conf.d/000-neuron.conf
ldconfig
ln -s /opt/aws/neuron/bin/neuron-{ls,top} /opt/amazon/efa/bin/fi_info /usr/local/bin/

ldconfig -p | grep 'libnrt'
fi_info --list | grep '^efa'
cd /
rm -rf "$work" /var/lib/apt/lists/*
