package dev.slurmstack.feature.topology;

import dev.slurmstack.slurm.Hostlist;
import dev.slurmstack.spec.Form;
import dev.slurmstack.spec.Inline;
import dev.slurmstack.spec.Key;
import dev.slurmstack.spec.StackSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How the workers are connected. Give one of {@code source}, {@code switches} and {@code blocks}. */
public record TopologySpec(
        @Key(
                "Derives the layout, either from the pools and their zones or from the labels that nodes get at launch. Give one of `source`, `switches` and `blocks`.")
        Optional<Source> source,

        @Key("Whether `source` gives a tree of switches or blocks. Default: a tree, unless you give `blockSizes`.")
        Optional<Type> type,

        @Key(
                "With `source: nodeLabels`, the keys of the node labels that name each layer of the network, top layer first. Default: the labels that EKS sets for each instance family.")
        List<String> labels,

        @Key(value = "A tree that you write yourself, as switches by name.", form = Form.SWITCH)
        Map<String, Switch> switches,

        @Key(value = "Blocks that you write yourself, by name.", form = Form.SWITCH)
        Map<String, Members> blocks,

        @Key(
                value =
                        "The value of Slurm's BlockSizes setting. It is required for blocks from `nodeLabels`. Default: the size of the smallest block.",
                min = 1)
        List<Integer> blockSizes,

        @Key(
                value =
                        "How many seconds a starting worker waits to learn its place in the topology. After that its init container fails and is tried again.",
                orElse = "300",
                min = 1,
                max = 3600)
        int waitSeconds) {
    public enum Source {
        POOLS,
        NODE_LABELS
    }

    public enum Type {
        TREE,
        BLOCK
    }

    /** A switch has child switches or members, and not both. */
    public record Switch(
            @Key(value = "The switches directly below this one.", form = Form.SWITCH)
            List<String> switches,

            @Inline Members members) {}

    /** The workers of a leaf or a block. */
    public record Members(
            @Key(
                    "The Slurm nodes that it holds: hosts of `externalNodes`, or all the workers of a pool, such as gpu-[0-3].")
            Optional<Hostlist> nodes,

            @Key(
                    value = "The pools or entries of `externalNodes` that it holds whole, whatever their size.",
                    form = Form.NAME)
            List<String> pools) {
        boolean isEmpty() {
            return nodes.isEmpty() && pools.isEmpty();
        }

        /** The pool whose worker this name would be. */
        static Optional<String> poolOf(String node, StackSpec spec) {
            return Optional.of(node.replaceFirst("-(0|[1-9][0-9]{0,8})$", ""))
                    .filter(pool -> !pool.equals(node)
                            && spec.pools().containsKey(pool)
                            && spec.pools().get(pool).isWorker());
        }

        /** The worker pools that it holds, named either way. */
        public SortedSet<String> workerPools(StackSpec spec) {
            return Stream.concat(
                            pools.stream().filter(spec.pools()::containsKey),
                            written().flatMap(node -> poolOf(node, spec).stream()))
                    .collect(Collectors.toCollection(TreeSet::new));
        }

        /** The external hosts that it holds, named either way. */
        public List<String> hosts(StackSpec spec) {
            return Stream.concat(
                            pools.stream()
                                    .filter(spec.externalNodes()::containsKey)
                                    .flatMap(group -> spec.externalNodes().get(group).names().names().stream()),
                            written().filter(node -> poolOf(node, spec).isEmpty()))
                    .distinct()
                    .toList();
        }

        Stream<String> written() {
            return nodes.stream().flatMap(list -> list.names().stream());
        }
    }

    public boolean isBlocks() {
        return !blocks.isEmpty()
                || switches.isEmpty() && type.map(Type.BLOCK::equals).orElse(!blockSizes.isEmpty());
    }

    /** The members of each switch or block that is written out. */
    public SortedMap<String, Members> members() {
        SortedMap<String, Members> members = new TreeMap<>(blocks);
        switches.forEach((name, written) -> members.put(name, written.members()));
        return members;
    }
}
