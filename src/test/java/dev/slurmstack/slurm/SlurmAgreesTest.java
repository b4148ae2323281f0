package dev.slurmstack.slurm;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.rehearsal.slurm.LocalController;
import dev.slurmstack.rehearsal.slurm.SlurmInstall;
import dev.slurmstack.support.Checks;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.tools.Sandbox;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds our reading of Slurm's files against the Slurm that is at hand. The rule is given that version. */
class SlurmAgreesTest {
    private static final String NODES = "NodeName=n[0-15] State=CLOUD\nPartitionName=p Nodes=ALL\n";
    private static final List<String> FAULTS = List.of(
            "none",
            "none",
            "twice",
            "undefined",
            "cycle",
            "self",
            "both",
            "key",
            "range",
            "empty",
            "no switch",
            "long",
            "overflow",
            "stranger",
            "two leaves");

    private static String tree(Random random, String fault) {
        int leaves = 1 + random.nextInt(4);
        List<String> lines = new ArrayList<>();
        IntStream.range(0, leaves)
                .forEach(leaf -> lines.add("SwitchName=leaf" + leaf + " Nodes=n[" + 4 * leaf + "-" + (4 * leaf + 3)
                        + "]" + (random.nextBoolean() ? " LinkSpeed=9 # note" : "")));
        lines.add("switchname=top Switches=" + Hostlist.range("leaf", leaves + (fault.equals("undefined") ? 1 : 0)));
        lines.addAll(
                switch (fault) {
                    case "twice" -> List.of("SwitchName=leaf0 Nodes=n15");
                    case "cycle" -> List.of("SwitchName=x Switches=y,top", "SwitchName=y Switches=x");
                    case "self" -> List.of("SwitchName=x Switches=x");
                    case "both" -> List.of("SwitchName=x Nodes=n15 Switches=top");
                    case "key" -> List.of("SwitchName=x Node=n15");
                    case "range" -> List.of("SwitchName=x Nodes=n[15-14]");
                    case "empty" -> List.of("SwitchName=x");
                    case "long" -> List.of("SwitchName=" + "x".repeat(63 + random.nextInt(4)) + " Switches=top");
                    case "overflow" ->
                        Stream.of("SwitchName=@ Switches=top", "SwitchName=x Switches=@")
                                .map(line -> line.replace("@", "s" + "9".repeat(18 + leaves)))
                                .toList();
                    case "stranger" -> List.of("SwitchName=x Nodes=elsewhere[1-2]");
                    case "two leaves" -> List.of("SwitchName=x Nodes=n0");
                    default -> List.<String>of();
                });
        Collections.shuffle(lines, random);
        return fault.equals("no switch") ? "# nothing\n" : String.join("\n", lines) + "\n";
    }

    private static void assertAgreement(Sandbox sandbox, SlurmInstall slurm, Topology.Kind kind, String text) {
        List<String> ours =
                TopologyFaults.of(TopologyFiles.readConf(text, kind), slurm.version(), name -> name.startsWith("n"));
        try (var controller = new LocalController(
                sandbox,
                slurm,
                Map.of(
                        "slurm.conf",
                        NODES + "TopologyPlugin=topology/" + kind.name().toLowerCase(Locale.ROOT) + "\n",
                        "topology.conf",
                        text))) {
            // The two differences between versions: an old slurmctld carries on after an empty file, and takes a name
            // of any length.
            boolean lenient = !slurm.version().has(SlurmVersion.BLOCKS)
                    && (controller.log().contains("No switches configured") || text.contains("x".repeat(65)));
            assertThat(controller.refusal().isPresent() || lenient)
                    .as("%s%nwe say %s; slurmctld says %s", text, ours, controller.refusal())
                    .isEqualTo(!ours.isEmpty());
        }
    }

    @Test
    void onGeneratedTreesSoundAndBroken() {
        SlurmInstall slurm = RealParts.slurm();
        var random = new Random(1);
        try (var sandbox = new Sandbox()) {
            IntStream.range(0, 5)
                    .boxed()
                    .flatMap(round -> FAULTS.stream())
                    .forEach(fault -> assertAgreement(sandbox, slurm, Topology.Kind.TREE, tree(random, fault)));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "MaxArraySize=2k",
                "maxjobcount=UNLIMITED",
                "SchedulerParamters=defer",
                "MaxArraySize=2M",
                "NodeName=x RealMemory=90Gi State=CLOUD",
                "NodeName=x RealMemory=90 State=CLOUD",
                "PartitionName=q PriorityTeir=1",
                "PartitionName=q Default=maybe",
                "PartitionName=q Default=NO",
                "PartitionName=p",
                "PartitionName=q QOS=high",
                "AccountingStorageTRES=gres/gpu",
                "AccountingStorageTRES=cpu,fs/disk",
                "TopologyPlugin=topology/trees"
            })
    void onSettings(String line) {
        SlurmInstall slurm = RealParts.slurm();
        assumeTrue(
                slurm.version().has(SlurmVersion.DYNAMIC_TOPOLOGY),
                "Slurm " + slurm.version() + " carries on after some of these");
        Map<String, String> files = Map.of("slurm.conf", NODES + line + "\n");
        try (var sandbox = new Sandbox();
                var controller = new LocalController(sandbox, slurm, files)) {
            assertThat(Checks.of(List.of(KubeObject.configMap("default", "slurm", files)))
                            .refuses())
                    .as("slurmctld says %s", controller.refusal())
                    .isEqualTo(controller.refusal().isPresent());
        }
    }

    @Test
    void onBlocks() {
        SlurmInstall slurm = RealParts.slurm();
        assumeTrue(
                slurm.version().has(SlurmVersion.DYNAMIC_TOPOLOGY),
                "Slurm " + slurm.version() + " is too old for these blocks");
        String two = "BlockName=a Nodes=n[0-3]\nBlockName=b Nodes=n[4-7]\n";
        try (var sandbox = new Sandbox()) {
            Stream.concat(
                            Stream.of("4", "4,8", "4,16", "4,12", "8,4", "0", "-1", "x", "1,65536")
                                    .map(sizes -> two + "BlockSizes=" + sizes + "\n"),
                            Stream.of(
                                    two,
                                    two + "BlockName=a\n",
                                    "BlockName=a\n",
                                    "BlockName=a\nBlockSizes=2\n",
                                    "BlockSizes=2\n",
                                    two + "SwitchName=s\n"))
                    .forEach(text -> assertAgreement(sandbox, slurm, Topology.Kind.BLOCK, text));
        }
    }

    @Test
    void onHostlists() {
        SlurmInstall slurm = RealParts.slurm();
        var random = new Random(1);
        Supplier<String> range = () -> {
            int low = random.nextInt(12);
            return "0".repeat(random.nextInt(3))
                    + low
                    + (random.nextBoolean() ? "" : "-" + Math.max(0, low + random.nextInt(14) - 1));
        };
        Supplier<String> part = () -> List.of("n", "gpu-", "r1x", "a.b").get(random.nextInt(4)) + "["
                + Stream.generate(range).limit(1 + random.nextInt(3)).collect(joining(",")) + "]";
        // Text after the last bracket is allowed only in newer versions.
        String suffix = slurm.version().has(SlurmVersion.DYNAMIC_TOPOLOGY) ? "-ib" : "";
        try (var sandbox = new Sandbox();
                var controller = new LocalController(sandbox, slurm, Map.of("slurm.conf", NODES))) {
            for (int round = 0; round < 300; round++) {
                String text = Stream.generate(
                                () -> List.of(part.get(), part.get() + part.get(), part.get() + suffix, "plain7")
                                        .get(random.nextInt(4)))
                        .limit(1 + random.nextInt(3))
                        .collect(joining(","));
                List<String> theirs = controller
                        .ask("scontrol", "show", "hostnames", text)
                        .out()
                        .lines()
                        .toList();
                assertThat(Hostlist.namesOrNone(text)).as(text).containsExactlyInAnyOrderElementsOf(theirs);
                assertThat(Hostlist.parse(String.join(",", Hostlist.compress(theirs)))
                                .names())
                        .isEqualTo(theirs);
            }
        }
    }
}
