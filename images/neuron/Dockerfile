# Slinky's worker, with Neuron's runtime and tools, libfabric for EFA, and PyTorch for Neuron in /opt/neuron-venv.
# Ubuntu 24.04 is the newest that AWS's packages support.
ARG BASE=ghcr.io/slinkyproject/slurmd:26.05.3-ubuntu24.04
FROM ${BASE}

ARG EFA_INSTALLER=1.48.0
ARG COLLECTIVES=2.32.28.0-452cba8de
ARG RUNTIME=2.32.31.0-0234f5ed2
ARG TOOLS=2.30.10.0-39feaa591
ARG TORCH_NEURONX=2.9.0.2.14.27725+e2ff0410
ARG COMPILER=2.25.3371.0+f524f7f8

RUN --mount=type=bind,source=install.sh,target=/install.sh bash /install.sh
