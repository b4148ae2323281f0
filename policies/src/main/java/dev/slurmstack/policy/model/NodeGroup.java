package dev.slurmstack.policy.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.eks.Cidr;
import dev.slurmstack.eks.InstanceType;
import java.util.List;

/**
 * An EKS managed node group, with what it refers to.
 *
 * @param pool the name by which its Nodes are known
 * @param template the inputs of its launch template; missing when it has none, or that is not in the program
 * @param types empty when they cannot be told
 * @param subnets those that are in the program
 * @param firewalls the security groups of its template that are in the program
 * @param otherFirewalls how its other security groups, if any, come about
 */
public record NodeGroup(
        String ref,
        Origin origin,
        String pool,
        JsonNode inputs,
        JsonNode template,
        List<InstanceType> types,
        List<String> zones,
        List<Subnet> subnets,
        List<Firewall> firewalls,
        OtherFirewalls otherFirewalls) {

    public record Subnet(String ref, Cidr range) {}

    /** A security group, with its rules from wherever they are written. */
    public record Firewall(String ref, boolean allFromItself, boolean allToItself, boolean sshFromAnywhere) {}

    public enum OtherFirewalls {
        NONE,
        /** The group that EKS makes, on a version where it carries EFA. */
        CLUSTERS,
        /** The group that EKS makes, on an older or unknown version. */
        OLDER_CLUSTERS,
        UNSEEN
    }

    public List<JsonNode> interfaces() {
        return Json.items(template.path("networkInterfaces"));
    }

    public boolean hasEfa() {
        return interfaces().stream()
                .anyMatch(card -> card.path("interfaceType").asText().startsWith("efa"));
    }
}
