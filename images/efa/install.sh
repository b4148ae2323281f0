#!/usr/bin/env bash
# The Dockerfile sets the versions.
set -euxo pipefail
: "${EFA_INSTALLER:?}" "${CUDA:?}" "${NCCL:?}" "${NCCL_TESTS:?}" "${GDRCOPY:?}" "${GPUS:?}"
export DEBIAN_FRONTEND=noninteractive
work=$(mktemp -d)
cd "$work"

apt-get update
apt-get install -y --no-install-recommends build-essential ca-certificates curl git pciutils
curl -fsSLO "https://developer.download.nvidia.com/compute/cuda/repos/ubuntu2404/$(uname -m | sed s/aarch64/sbsa/)/cuda-keyring_1.1-1_all.deb"
dpkg -i cuda-keyring_1.1-1_all.deb
apt-get update
# The driver is the node's, and its container runtime mounts it.
apt-get install -y --no-install-recommends "cuda-nvcc-$CUDA" "cuda-cudart-dev-$CUDA"
cuda=/usr/local/cuda-${CUDA/-/.}

# The kernel's module and the limit on locked memory are the node's. It brings NCCL's plugin for EFA too.
curl -fsSL "https://efa-installer.amazonaws.com/aws-efa-installer-$EFA_INSTALLER.tar.gz" | tar -xz
(cd aws-efa-installer && ./efa_installer.sh -y --skip-kmod --skip-limit-conf --no-verify)

targets=
for gpu in $GPUS; do targets+=" -gencode=arch=compute_$gpu,code=sm_$gpu"; done
git clone --depth 1 --branch "$GDRCOPY" https://github.com/NVIDIA/gdrcopy.git
make -C gdrcopy prefix=/opt/gdrcopy lib_install
git clone --depth 1 --branch "$NCCL" https://github.com/NVIDIA/nccl.git
make -C nccl -j "$(nproc)" install PREFIX=/opt/nccl CUDA_HOME="$cuda" NVCC_GENCODE="$targets"
git clone --depth 1 --branch "$NCCL_TESTS" https://github.com/NVIDIA/nccl-tests.git
make -C nccl-tests -j "$(nproc)" MPI=1 MPI_HOME=/opt/amazon/openmpi CUDA_HOME="$cuda" NCCL_HOME=/opt/nccl NVCC_GENCODE="$targets"
install -D -t /opt/nccl-tests nccl-tests/build/*_perf

# A job has the environment of the shell that submitted it, so an ENV here would not reach it.
printf '%s\n' /opt/amazon/efa/lib /opt/amazon/openmpi/lib /opt/amazon/ofi-nccl/lib "/opt/amazon/ofi-nccl/lib/$(uname -m)-linux-gnu" \
  /opt/nccl/lib /opt/gdrcopy/lib "$cuda/lib64" >/etc/ld.so.conf.d/000-fabric.conf
ldconfig
ln -s /opt/amazon/efa/bin/fi_info /usr/local/bin/

# Without the plugin, NCCL falls back to TCP and says nothing.
ldconfig -p | grep 'libnccl-net'
fi_info --list | grep '^efa'
cd /
rm -rf "$work" /var/lib/apt/lists/*
