package dev.slurmstack.scaffold;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Words;
import dev.slurmstack.data.YamlWriter;
import dev.slurmstack.kube.Manifests;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.spec.StackFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a stack file for the nodes of a cluster that exists. */
public final class StackFromNodes {
    private static final Resources SERVICES = Resources.of(1800, 4096);
    private static final int LONGEST_NAME = 28;

    private StackFromNodes() {}

    /** @param list what {@code kubectl get nodes -o yaml} prints */
    public static String write(String file, String list, Optional<String> context) {
        Map<String, ListedNode> nodes = new TreeMap<>();
        Manifests.read(file, list).stream()
                .filter(found -> found.object().kind().equals("Node"))
                .forEach(found -> {
                    try {
                        nodes.put(found.object().name(), ListedNode.read(found.object()));
                    } catch (BadInput e) {
                        throw new BadInput(file, found.line(), e.getMessage());
                    }
                });
        List<String> leftOut = nodes.entrySet().stream()
                .flatMap(node -> node.getValue().flaw().stream().map(flaw -> node.getKey() + " " + flaw))
                .toList();
        List<FoundPool> found = FoundPool.among(
                nodes.values().stream().filter(node -> node.flaw().isEmpty()).toList());
        if (found.isEmpty()) {
            throw new BadInput(
                    file,
                    0,
                    nodes.isEmpty()
                            ? "holds no Node. Write it with: kubectl get nodes -o yaml"
                            : "has no node that can run a worker: " + Words.some(leftOut, "; "));
        }
        Optional<FoundPool> system = systemPool(found);
        ObjectNode pools = obj();
        found.stream()
                .flatMap(FoundPool::selectable)
                .forEach(pool -> pools.set(
                        freeName(pool.suggestedName(), pools),
                        pool.toJson(system.filter(one -> one == pool).isPresent())));

        List<String> notes = new ArrayList<>(List.of(
                "yaml-language-server: $schema=schema.json",
                "Each pool's `allocatable` is the least that one of its nodes offers."));
        leftOut.forEach(node -> notes.add("Not counted: " + node + "."));
        if (found.stream().anyMatch(pool -> pool.labels().isEmpty())) {
            notes.add(
                    "Some nodes are each a pool of their own, because no label sets them apart from nodes of another kind. Give nodes of one kind a common label to make them one pool.");
        }
        if (context.isEmpty()) {
            notes.add("The context is a placeholder. Put in the one that `kubectl config current-context` prints.");
        }
        String text = notes.stream()
                        .map(note -> "# " + Words.oneLine(note) + "\n")
                        .collect(joining())
                + YamlWriter.write(
                        obj("name", "dev", "existing", obj("context", context.orElse("your-context")), "pools", pools));
        StackFile.parse(Path.of("stacks/dev.yaml"), text);
        return text;
    }

    /** One whose name says so, or the smallest plain pool beside those with accelerators. A taint may keep it for others. */
    private static Optional<FoundPool> systemPool(List<FoundPool> pools) {
        boolean accelerated =
                pools.stream().anyMatch(pool -> pool.first().accelerator().isPresent());
        Predicate<FoundPool> named = pool -> pool.suggestedName().matches("(?i).*(system|infra).*");
        return pools.stream()
                .filter(pool -> pools.size() > 1
                        && pool.labels().isPresent()
                        && pool.first().accelerator().isEmpty()
                        && (accelerated && pool.first().taints().isEmpty() || named.test(pool)))
                .filter(pool -> Stream.of(Resources.CPU, Resources.MEMORY)
                        .allMatch(name -> pool.offers().get(name) * pool.nodes().size() >= SERVICES.get(name)))
                .min(Comparator.comparing((FoundPool pool) -> !named.test(pool))
                        .thenComparing(pool ->
                                pool.offers().get(Resources.CPU) * pool.nodes().size()));
    }

    /** Workers are named POOL-N, so no pool's name may end like that. */
    private static String freeName(String wanted, ObjectNode taken) {
        String plain = wanted.toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-", "")
                .replaceFirst("^(?![a-z])|^(?=(all|default)-?$)", "pool-");
        String name = plain.substring(0, Math.min(plain.length(), LONGEST_NAME - 4))
                .replaceAll("-$", "")
                .replaceFirst("-([0-9]+)$", "-n$1");
        return Stream.concat(
                        Stream.of(name),
                        IntStream.iterate(2, count -> count + 1).mapToObj(count -> name + "-v" + count))
                .filter(one -> !taken.has(one))
                .findFirst()
                .orElseThrow();
    }
}
