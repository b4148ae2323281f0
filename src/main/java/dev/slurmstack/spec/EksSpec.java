package dev.slurmstack.spec;

import dev.slurmstack.eks.Cidr;
import dev.slurmstack.rehearsal.cluster.ControlPlane;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A new EKS cluster. */
public record EksSpec(
        @Key(value = "The AWS region, such as us-east-1.", form = Form.REGION)
        String region,

        @Key(value = "The Kubernetes minor version, such as \"1.35\".", form = Form.VERSION)
        String version,

        @Key(value = "The address range of the new VPC, from /16 to /20.", orElse = "10.0.0.0/16")
        Cidr cidr,

        @Key(
                value =
                        "Two or more zones for the control plane and the system pools. They cannot change once the cluster exists. Default: the region's zones a and b.",
                form = Form.ZONE)
        List<String> zones,

        @Key("Uses a VPC of yours in place of a new one.") Optional<Vpc> vpc,

        @Key(
                value =
                        "IAM roles or users that administer the cluster. With `creatorIsAdmin`, leave out the one that first runs `pulumi up`, because EKS refuses a second entry for it.",
                form = Form.PRINCIPAL,
                late = true)
        List<String> admins,

        @Key(
                value =
                        "Whether EKS makes an admin of whoever first runs `pulumi up`. Turn it off, and `admins` lists them all. It counts only when the cluster is created.",
                orElse = "true")
        boolean creatorIsAdmin,

        @Key(
                value =
                        "IAM roles or users that may read the whole cluster, Secrets too, and change nothing. That is enough for `pulumi preview`.",
                form = Form.PRINCIPAL,
                late = true)
        List<String> viewers,

        @Key(
                "The address ranges that may reach the API server. Default: any address, or with `privateEndpoint` every private range. Callers need IAM credentials too.")
        List<Cidr> allowedCidrs,

        @Key("No public endpoint. `pulumi` must then run inside the VPC, or in a network joined to it.")
        boolean privateEndpoint,

        @Key(
                value =
                        "In a new VPC, sends traffic to S3 through a gateway endpoint, which is free, and not through the NAT gateway.",
                orElse = "true")
        boolean s3Endpoint,

        @Key(
                "By the name of an EKS add-on, such as `vpc-cni`, a version to pin. Default: each is upgraded with the control plane.")
        Map<String, String> addonVersions,

        @Key(value = "Tags for every AWS resource. Changing them replaces the nodes.", form = Form.TAG)
        Map<String, String> tags,

        @Key(
                value = "An IAM role of yours for the nodes. Default: we make one.",
                form = Form.PRINCIPAL,
                late = true,
                inJava = Key.InJava.ONLY)
        Optional<String> nodeRoleArn,

        @Key(value = "A control plane of yours, in place of a new one. It needs `vpc`.", inJava = Key.InJava.ONLY)
        Optional<ControlPlane> controlPlane) {

    /** An EKS control plane that the program has made itself. It keeps its own network add-ons and DNS. */
    public record ControlPlane(
            @Key(value = "The cluster's name in EKS.", late = true)
            String name,

            @Key(value = "The URL of its API server.", late = true)
            String endpoint,

            @Key(value = "The data of its certificate authority.", late = true)
            String certificateAuthority,

            @Key(value = "The security group that EKS made for it.", late = true)
            String securityGroupId,

            @Key(
                    value =
                            "Install the Pod Identity agent, the CSI drivers and the StorageClass gp3. Turn it off if you do that.",
                    orElse = "true")
            boolean addons) {}

    /** A network that something else provides. */
    public record Vpc(
            @Key(value = "The id of the VPC.", form = Form.VPC, late = true)
            String id,

            @Key(
                    value =
                            "The id of a private subnet for each zone that the stack uses, by zone. Each needs a route to the internet.",
                    form = Form.ZONE,
                    late = true)
            Map<String, String> subnets) {}

    /** Regions whose second zone is closed to most accounts. */
    private static final Set<String> WITHOUT_B = Set.of("ap-northeast-1", "ap-northeast-2", "sa-east-1");

    public EksSpec {
        zones = zones.isEmpty()
                ? List.of(region + "a", region + (WITHOUT_B.contains(region) ? "c" : "b"))
                : zones.stream().distinct().sorted().toList();
    }

    /** Of a Kubernetes version such as 1.35. */
    public static int minorOf(String version) {
        return Integer.parseInt(version.substring(version.indexOf('.') + 1));
    }
}
