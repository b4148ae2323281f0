package dev.slurmstack.spec;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.eks.Vendor;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** A whole stack file. */
public record StackSpec(
        @Key(
                value = "The cluster's name. It is part of every resource's name, so a change replaces everything.",
                form = Form.NAME)
        String name,

        @Key(
                "Pulumi refuses to delete or replace the cluster, file systems, database, controller state and keys, and `diff` fails on a change that disrupts.")
        boolean protect,

        @Key("Build a new EKS cluster. Give this or `existing`.")
        Optional<EksSpec> eks,

        @Key("Use a cluster that exists. Give this or `eks`.")
        Optional<ExistingSpec> existing,

        @Key(
                value = "Node pools by name. Each worker pool becomes a NodeSet and a partition of that name.",
                form = Form.NAME)
        Map<String, PoolSpec> pools,

        @Key(
                value = "Where every service pod may run. With a system pool it is derived, and this refines it.",
                orElse = "{}")
        PlacementSpec placement,

        @Key(value = "slurmctld.", orElse = "{}") ControllerSpec controller,

        @Key(value = "The pods that people log in to.", orElse = "{}")
        LoginSpec login,

        @Key(value = "slurmrestd, which the operator needs.", orElse = "{}")
        ServiceSpec restApi,

        @Key(value = "Slinky's operator.", orElse = "{}") PodKeys operator,

        @Key(value = "The operator's webhook.", orElse = "{}")
        PodKeys webhook,

        @Key(value = "Install cert-manager, or use the one that an existing cluster has.", orElse = "install")
        CertManager certManager,

        @Key(value = "Limits for a pool's own partition, and more partitions.", form = Form.NAME)
        Map<String, PartitionSpec> partitions,

        @Key(value = "Runs as root on each node before a job. A failure drains the node.", holds = Key.Holds.TEXT)
        Optional<String> prolog,

        @Key(value = "Runs as root on each node after a job. A failure drains the node.", holds = Key.Holds.TEXT)
        Optional<String> epilog,

        @Key(value = "More slurm.conf settings. They take the place of ours.", form = Form.SETTING)
        Map<String, String> slurmConf,

        @Key("slurmctld serves OpenMetrics under /metrics.") boolean metrics,

        @Key(value = "Bare-metal workers by name. Each entry becomes a partition of that name.", form = Form.NAME)
        Map<String, ExternalNodesSpec> externalNodes,

        @Key(value = "A registry of your own for every image, and its credentials.", orElse = "{}")
        ImagesSpec images,

        @Key(value = "The jobs that `up` runs to prove the cluster.", orElse = "{}")
        GateSpec gate,

        @Key(
                value = "Raw values for our own releases by name, such as `slurm` or `cert-manager`, merged last.",
                form = Form.NAME)
        Map<String, ObjectNode> values,

        @Inline Sections features) {
    /** With a prefix, since a stack may have a release `keda` of the user's. */
    public static final String KEDA = "slurmstack-keda";

    public static final String AUTOSCALER = "slurmstack-autoscaler";
    public static final String MONITORING = "slurmstack-monitoring";

    /** The releases that a stack may have beside the user's. */
    public static final List<String> OWN_RELEASES = Stream.concat(
                    Stream.of(
                            "slurm",
                            "slurm-operator",
                            "slurm-operator-crds",
                            "cert-manager",
                            "aws-efa-k8s-device-plugin",
                            KEDA,
                            AUTOSCALER,
                            MONITORING),
                    Stream.of(Vendor.values())
                            .flatMap(vendor -> vendor.onEks().stream())
                            .map(Vendor.OnEks::release))
            .toList();

    public enum CertManager {
        INSTALL,
        EXISTING
    }

    /** Every partition: those of the worker pools and of the external nodes, and then the user's own. */
    public Set<String> partitionNames() {
        Set<String> names = new LinkedHashSet<>();
        pools.entrySet().stream().filter(pool -> pool.getValue().isWorker()).forEach(pool -> names.add(pool.getKey()));
        names.addAll(externalNodes.keySet());
        names.addAll(partitions.keySet());
        return names;
    }

    /** Whether login and every worker run Slinky's own images, whose contents we know. */
    public boolean runsStockImages() {
        return Stream.concat(Stream.of(login.pod()), pools.values().stream().map(PoolSpec::pod))
                        .allMatch(pod -> pod.image()
                                        .filter(image -> !Slinky.isStock(image))
                                        .isEmpty()
                                && pod.values()
                                        .filter(raw -> raw.findValue("image") != null)
                                        .isEmpty())
                && !(values.containsKey("slurm") && values.get("slurm").findValue("image") != null);
    }

    /** One feature's keys. */
    public <K> K keys(Class<K> type) {
        return features.keys().stream()
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst()
                .orElseThrow();
    }

    /** What login and every worker mount beside their own claims. */
    public List<DataSpec.Claim> sharedClaims() {
        return Sections.all(Section.class)
                .flatMap(section -> section.sharedClaims(this))
                .toList();
    }

    /** Those of them that can hold people's homes. */
    public List<DataSpec.Claim> homeClaims() {
        return Sections.all(Section.class)
                .flatMap(section -> section.homeClaims(this))
                .toList();
    }

    /** Each user's account; an empty text where there is none. */
    public SortedMap<String, String> users() {
        return gathered(section -> section.users(this));
    }

    /** Those that the partition's {@code allowAccounts} admit, which covers the accounts below them. Defaults come first. */
    public List<Section.Membership> admittedTo(String partition) {
        List<String> allowed = Optional.ofNullable(partitions.get(partition))
                .map(PartitionSpec::allowAccounts)
                .orElse(List.of());
        Map<String, String> defaults = users();
        return Sections.all(Section.class)
                .flatMap(section -> section.memberships(this))
                .filter(member -> member.line().stream().anyMatch(allowed::contains))
                .sorted(Comparator.comparing((Section.Membership member) ->
                                !member.line().get(0).equals(defaults.get(member.user())))
                        .thenComparing(Section.Membership::user))
                .toList();
    }

    /** By key, the paths on disk that it names. */
    public SortedMap<String, String> paths() {
        return gathered(section -> section.paths(this));
    }

    private static SortedMap<String, String> gathered(Function<Section, Map<String, String>> part) {
        SortedMap<String, String> all = new TreeMap<>();
        Sections.all(Section.class).map(part).forEach(all::putAll);
        return all;
    }
}
