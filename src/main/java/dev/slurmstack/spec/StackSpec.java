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
                value =
                        "The name of the cluster. It is part of every resource's name, so changing it replaces everything.",
                form = Form.NAME)
        String name,

        @Key(
                "Makes Pulumi refuse to delete or replace the cluster, the file systems, the database, the controller's state and Slurm's keys. It also makes `slurmstack diff` fail on a disruptive change.")
        boolean protect,

        @Key("Builds a new EKS cluster. Give this or `existing`.")
        Optional<EksSpec> eks,

        @Key("Uses a Kubernetes cluster that you already have. Give this or `eks`.")
        Optional<ExistingSpec> existing,

        @Key(
                value = "The pools of nodes, by name. Each worker pool becomes a Slurm partition with the same name.",
                form = Form.NAME)
        Map<String, PoolSpec> pools,

        @Key(
                value =
                        "Says on which nodes all the service pods may run. With a system pool they run there, and what you give here is added to that.",
                orElse = "{}")
        PlacementSpec placement,

        @Key(value = "Settings for slurmctld, the daemon that schedules jobs.", orElse = "{}")
        ControllerSpec controller,

        @Key(value = "Settings for the login pods, where people log in and submit jobs.", orElse = "{}")
        LoginSpec login,

        @Key(
                value = "Settings for slurmrestd, the REST API through which Slinky's operator talks to Slurm.",
                orElse = "{}")
        ServiceSpec restApi,

        @Key(value = "Settings for Slinky's operator, which creates the Slurm pods.", orElse = "{}")
        PodKeys operator,

        @Key(value = "Settings for the admission webhook of Slinky's operator.", orElse = "{}")
        PodKeys webhook,

        @Key(
                value =
                        "Whether to install cert-manager, which the operator's webhook needs, or to use the one that an existing cluster has.",
                orElse = "install")
        CertManager certManager,

        @Key(
                value =
                        "Partitions by name. An entry with the name of a worker pool changes that pool's own partition, and any other entry adds a partition.",
                form = Form.NAME)
        Map<String, PartitionSpec> partitions,

        @Key(
                value = "A script that runs as root on each node before a job. If it fails, the node is drained.",
                holds = Key.Holds.TEXT)
        Optional<String> prolog,

        @Key(
                value = "A script that runs as root on each node after a job. If it fails, the node is drained.",
                holds = Key.Holds.TEXT)
        Optional<String> epilog,

        @Key(
                value =
                        "More settings for slurm.conf. Each replaces the setting of that name that slurmstack would write.",
                form = Form.SETTING)
        Map<String, String> slurmConf,

        @Key("Makes slurmctld serve metrics in the OpenMetrics format, under /metrics.")
        boolean metrics,

        @Key(
                value =
                        "Groups of hosts outside Kubernetes that run jobs, by name. Each group becomes a partition with the same name.",
                form = Form.NAME)
        Map<String, ExternalNodesSpec> externalNodes,

        @Key(value = "Pulls every image from a registry of your own, or with credentials.", orElse = "{}")
        ImagesSpec images,

        @Key(value = "Adjusts the test jobs that each `pulumi up` runs to prove that the cluster works.", orElse = "{}")
        GateSpec gate,

        @Key(
                value =
                        "Helm values for the releases that slurmstack installs, by release name, such as `slurm` or `cert-manager`. They override all other values of that release.",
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
