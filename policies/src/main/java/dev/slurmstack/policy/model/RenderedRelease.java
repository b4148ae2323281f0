package dev.slurmstack.policy.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.kube.KubeObject;
import java.util.List;
import java.util.Set;

/**
 * A release's values, beside what they rendered.
 *
 * @param knownPaths where the chart takes placement; empty if we have no profile of it
 */
public record RenderedRelease(
        String ref, Origin origin, ObjectNode values, List<KubeObject> objects, Set<String> knownPaths) {}
