package dev.slurmstack.spec;

import dev.slurmstack.eks.Cidr;
import java.util.List;
import java.util.Set;

/** A new EKS cluster. */
public record EksSpec(
        @Key(value = "The AWS region, such as us-east-1.", form = Form.REGION)
        String region,

        @Key(value = "The Kubernetes minor version, such as \"1.35\".", form = Form.VERSION)
        String version,

        @Key(value = "The VPC's range, from /16 to /20.", orElse = "10.0.0.0/16")
        Cidr cidr,

        @Key(
                value =
                        "The zones of the control plane and of system pools: two or more, fixed once the cluster exists. Default: the region's a and b.",
                form = Form.ZONE)
        List<String> zones) {

    /** Regions whose second zone is closed to most accounts. */
    private static final Set<String> WITHOUT_B = Set.of("ap-northeast-1", "ap-northeast-2", "sa-east-1");

    public EksSpec {
        zones = zones.isEmpty()
                ? List.of(region + "a", region + (WITHOUT_B.contains(region) ? "c" : "b"))
                : zones.stream().distinct().sorted().toList();
    }
}
