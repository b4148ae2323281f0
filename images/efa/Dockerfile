# Slinky's worker, with libfabric for EFA, CUDA's runtime, NCCL and its plugin for EFA, and NCCL's tests.
# Ubuntu 24.04 is the newest that AWS's installer and NVIDIA's packages support.
ARG BASE=ghcr.io/slinkyproject/slurmd:26.05.3-ubuntu24.04
FROM ${BASE}

ARG EFA_INSTALLER=1.48.0
ARG CUDA=13-0
ARG NCCL=v2.30.4-1
ARG NCCL_TESTS=v2.18.3
ARG GDRCOPY=v2.5.2
# A100; L4 and L40S; H100 and H200; B200.
ARG GPUS="80 89 90 100"

RUN --mount=type=bind,source=install.sh,target=/install.sh bash /install.sh
