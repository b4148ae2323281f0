package dev.slurmstack.policy.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;

/**
 * What a program asks of AWS.
 *
 * @param cni the variables of the VPC CNI; empty unless the program sets it up as an add-on that can be read
 */
public record AwsModel(List<NodeGroup> groups, Optional<JsonNode> cni) {
    public static final AwsModel NONE = new AwsModel(List.of(), Optional.empty());
}
