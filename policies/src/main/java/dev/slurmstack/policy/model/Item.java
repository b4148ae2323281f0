package dev.slurmstack.policy.model;

import dev.slurmstack.kube.KubeObject;

/** A Kubernetes object of the model. */
public record Item(KubeObject object, Origin origin) {}
