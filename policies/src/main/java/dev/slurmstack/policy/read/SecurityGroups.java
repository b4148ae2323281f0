package dev.slurmstack.policy.read;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.policy.model.NodeGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Gathers a security group's rules. The AWS provider has three ways to write one. */
final class SecurityGroups {
    private static final String RULE = "aws:ec2/securityGroupRule:SecurityGroupRule";
    private static final String INGRESS = "aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule";
    private static final String EGRESS = "aws:vpc/securityGroupEgressRule:SecurityGroupEgressRule";
    private static final int SSH = 22;

    private record Permission(boolean inbound, boolean withItself, JsonNode json) {
        String protocol() {
            return Json.text(json.path("protocol"), Json.text(json.path("ipProtocol")))
                    .toLowerCase(Locale.ROOT);
        }

        boolean anyProtocol() {
            return protocol().matches("-1|all");
        }

        boolean isSshFromAnywhere() {
            boolean ssh = anyProtocol()
                    || protocol().matches("tcp|6")
                            && json.path("fromPort").asInt() <= SSH
                            && json.path("toPort").asInt() >= SSH;
            return inbound
                    && ssh
                    && Stream.of("cidrBlocks", "ipv6CidrBlocks", "cidrIpv4", "cidrIpv6")
                            .anyMatch(field -> json.path(field).toString().contains("/0\""));
        }
    }

    private SecurityGroups() {}

    static NodeGroup.Firewall read(SentResource group, List<SentResource> all) {
        List<Permission> permissions = new ArrayList<>();
        for (String direction : List.of("ingress", "egress")) {
            Json.items(group.inputs().path(direction))
                    .forEach(rule -> permissions.add(
                            new Permission(direction.equals("ingress"), Json.isTrue(rule.path("self")), rule)));
        }
        for (SentResource rule : all) {
            Predicate<String> names = input -> !rule.linked(input, SentResource.SECURITY_GROUP, List.of(group))
                    .isEmpty();
            if (Set.of(RULE, INGRESS, EGRESS).contains(rule.type()) && names.test("securityGroupId")) {
                permissions.add(new Permission(
                        rule.type().equals(INGRESS)
                                || rule.inputs().path("type").asText().equals("ingress"),
                        Json.isTrue(rule.inputs().path("self"))
                                || names.test("sourceSecurityGroupId")
                                || names.test("referencedSecurityGroupId"),
                        rule.inputs()));
            }
        }
        List<Permission> open = permissions.stream()
                .filter(permission -> permission.withItself() && permission.anyProtocol())
                .toList();
        return new NodeGroup.Firewall(
                group.ref(),
                open.stream().anyMatch(Permission::inbound),
                open.stream().anyMatch(permission -> !permission.inbound()),
                permissions.stream().anyMatch(Permission::isSshFromAnywhere));
    }
}
