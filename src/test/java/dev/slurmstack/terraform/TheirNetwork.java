package dev.slurmstack.terraform;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.spec.EksSpec;

/** The VPC, subnets and security groups that a stack file names by id. An empty account has none, so they are made too. */
final class TheirNetwork {
    private TheirNetwork() {}

    static ObjectNode addTo(ObjectNode configuration, EksSpec.Vpc vpc) {
        String vpcId = "${aws_vpc." + vpc.id() + ".id}";
        ObjectNode theirs = obj("aws_vpc", obj(vpc.id(), obj("cidr_block", "10.0.0.0/16")));
        ObjectNode subnets = theirs.putObject("aws_subnet");
        vpc.subnets()
                .forEach((zone, id) -> subnets.set(
                        id,
                        obj(
                                "vpc_id",
                                vpcId,
                                "availability_zone",
                                zone,
                                "cidr_block",
                                "10.0." + subnets.size() + ".0/24")));
        var linked = Json.mapTexts(configuration, text -> {
            if (text.matches("sg-\\p{XDigit}+")) {
                theirs.withObjectProperty("aws_security_group").set(text, obj("vpc_id", vpcId));
                return "${aws_security_group." + text + ".id}";
            }
            return text.equals(vpc.id()) ? vpcId : subnets.has(text) ? "${aws_subnet." + text + ".id}" : text;
        });
        return Json.overlay(linked, obj("resource", theirs));
    }
}
