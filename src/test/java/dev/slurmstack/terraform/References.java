package dev.slurmstack.terraform;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Holds each reference of an applied stack against what exists. moto takes any text for most of them, and AWS does not.
 *
 * @param state the state after {@code apply}
 */
record References(JsonNode state) {
    /** @param inputs a pattern for the end of {@code type.input.nested}, with no indexes */
    private record Rule(String inputs, String wanted, Set<String> values) {}

    /** The first that matches an input decides. */
    private List<Rule> rules() {
        return List.of(
                new Rule("aws_nat_gateway.subnet_id", "a public subnet", subnetsRoutedBy("gateway_id")),
                new Rule("aws_eks_node_group.subnet_ids", "a private subnet", privateSubnets()),
                rule("subnet_ids?", "aws_subnet", "id"),
                rule("vpc_id", "aws_vpc", "id"),
                rule("\\w*security_group(s|_ids?)", "aws_security_group", "id"),
                rule("route_table_ids?", "aws_route_table", "id"),
                rule("gateway_id", "aws_internet_gateway", "id"),
                rule("nat_gateway_id", "aws_nat_gateway", "id"),
                rule("allocation_id", "aws_eip", "allocation_id"),
                roleOf("aws_eks_cluster.role_arn", "eks"),
                roleOf("node_role_arn", "ec2"),
                roleOf("pod_identity_association.role_arn|aws_eks_pod_identity_association.role_arn", "pods.eks"),
                roleOf("aws_backup_selection.iam_role_arn", "backup"),
                rule("role", "aws_iam_role", "name"),
                rule("cluster_name", "aws_eks_cluster", "name"),
                rule("aws_eks_node_group.version", "aws_eks_cluster", "version"),
                rule("launch_template.id", "aws_launch_template", "id"),
                rule("launch_template.version", "aws_launch_template", "latest_version"),
                rule("placement.group_name", "aws_placement_group", "name"),
                rule("aws_efs_mount_target.file_system_id", "aws_efs_file_system", "id"),
                rule("aws_fsx_data_repository_association.file_system_id", "aws_fsx_lustre_file_system", "id"),
                rule("aws_backup_selection.resources", "aws_(efs|fsx_lustre)_file_system", "arn"),
                rule("target_vault_name", "aws_backup_vault", "name"),
                rule("plan_id", "aws_backup_plan", "id"),
                rule("db_subnet_group_name", "aws_db_subnet_group", "name"),
                rule("parameter_group_name", "aws_db_parameter_group", "name"));
    }

    /**
     * Each wrong reference, and each that no rule covers.
     *
     * @param given whether a value is the user's own, and so names something outside the stack
     */
    List<String> faults(JsonNode configuration, Predicate<String> given) {
        Map<String, String> written = leaves(configuration.at("/output/" + Configuration.SENT + "/value"));
        Map<String, String> resolved = leaves(state.at("/outputs/" + Configuration.SENT + "/value"));
        List<Rule> rules = rules();
        List<String> faults = new ArrayList<>();
        written.forEach((path, text) -> {
            String input = path.replaceFirst("\\.[^.]+", "").replaceAll("\\[\\d+]", "");
            String value = resolved.getOrDefault(path, "");
            Optional<Rule> rule = rules.stream()
                    .filter(one -> input.matches("(.*\\.)?(" + one.inputs() + ")"))
                    .findFirst();
            // A longer text, such as a name, may be made of any output.
            boolean isReference = text.matches("\\$\\{[^}]*}");
            if (rule.isEmpty() && isReference) {
                faults.add(path + " is a reference that no rule in References covers");
            }
            rule.filter(one -> !one.values().contains(value) && (isReference || !given.test(value)))
                    .ifPresent(one -> faults.add(path + " is '" + value + "', which is not " + one.wanted()));
        });
        return faults;
    }

    private Rule rule(String inputs, String type, String attribute) {
        return new Rule(inputs, "the " + attribute + " of an " + type, values(resources(type), attribute));
    }

    private Rule roleOf(String inputs, String service) {
        Stream<JsonNode> roles = resources("aws_iam_role")
                .filter(role -> role.path("assume_role_policy").asText().contains('"' + service + ".amazonaws.com\""));
        return new Rule(inputs, "the ARN of a role that trusts " + service, values(roles, "arn"));
    }

    /** The routes of a VPC that is not ours are its owner's concern. */
    private Set<String> privateSubnets() {
        return resources("aws_route_table").findAny().isPresent()
                ? subnetsRoutedBy("nat_gateway_id")
                : values(resources("aws_subnet"), "id");
    }

    private Set<String> subnetsRoutedBy(String wayOut) {
        Set<String> tables = values(
                resources("aws_route")
                        .filter(route -> !Json.text(route.path(wayOut)).isEmpty()),
                "route_table_id");
        return values(
                resources("aws_route_table_association")
                        .filter(link ->
                                tables.contains(link.path("route_table_id").asText())),
                "subnet_id");
    }

    private static Set<String> values(Stream<JsonNode> resources, String attribute) {
        return resources
                .flatMap(resource -> Json.optionalText(resource.path(attribute)).stream())
                .collect(toSet());
    }

    /** The attributes of each resource whose type matches, or of its stand-in. */
    Stream<JsonNode> resources(String type) {
        return state.path("resources").valueStream().flatMap(resource -> {
            JsonNode attributes = resource.at("/instances/0/attributes");
            boolean standIn = resource.path("type").asText().equals(Configuration.STAND_IN);
            JsonNode realType = standIn ? attributes.at("/triggers_replace/value") : resource.path("type");
            return realType.asText().matches(type)
                    ? Stream.of(standIn ? attributes.at("/output/value") : attributes)
                    : Stream.empty();
        });
    }

    /** Each scalar by its path, such as {@code vpc_config[0].subnet_ids[1]}. */
    static Map<String, String> leaves(JsonNode tree) {
        Map<String, String> leaves = new TreeMap<>();
        tree.forEachEntry((key, value) -> collect(key, value, leaves));
        return leaves;
    }

    private static void collect(String path, JsonNode node, Map<String, String> leaves) {
        if (node.isArray()) {
            for (int index = 0; index < node.size(); index++) {
                collect(path + "[" + index + "]", node.get(index), leaves);
            }
        } else if (node.isObject()) {
            node.forEachEntry((key, value) -> collect(path + "." + key, value, leaves));
        } else if (!node.isNull()) {
            leaves.put(path, node.asText());
        }
    }
}
