package dev.slurmstack.policy.read;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** The Slurm settings that Slinky's operator writes. */
final class SlinkyConf {
    private static final SortedMap<String, List<String>> MERGED = new TreeMap<>(Map.of(
            "SlurmctldParameters", List.of("enable_configless", "reconfig_on_restart"),
            "AuthInfo", List.of("use_client_ids"),
            "AuthAltParameters", List.of("jwt_key=/etc/slurm/jwt.key")));

    private SlinkyConf() {}

    static String clusterName(KubeObject controller) {
        return Json.text(controller.spec().path("clusterName"), controller.namespace() + "_" + controller.name());
    }

    /** The name of a NodeSet inside Slurm, which is also its workers' feature. */
    static String setName(KubeObject nodeSet) {
        return Json.text(nodeSet.spec().at("/template/spec/hostname"), nodeSet.name())
                .replaceAll("^-+|-+$", "");
    }

    /** What a worker registers with, as {@code slurmd --conf} takes it. */
    static String workerSettings(KubeObject nodeSet) {
        SortedMap<String, String> settings = new TreeMap<>(Map.of("Features", setName(nodeSet)));
        for (String item : Json.optionalText(nodeSet.spec().path("extraConf"))
                .map(text -> text.split(" "))
                .orElse(new String[0])) {
            String[] pair = item.split("=", 2);
            if (pair.length < 2 || pair[0].isEmpty()) {
                throw new BadInput(
                        "the item \"" + item + "\" of extraConf is not Key=Value, which crashes the operator");
            }
            String key = pair[0].substring(0, 1).toUpperCase(Locale.ROOT)
                    + pair[0].substring(1).toLowerCase(Locale.ROOT);
            settings.merge(key.equals("Feature") ? "Features" : key, pair[1], (first, second) -> first + "," + second);
        }
        return settings.entrySet().stream().map(Object::toString).collect(joining(" "));
    }

    /** @param filesOf the names of the files in the ConfigMaps that a field of the Controller lists */
    static String slurmConf(
            KubeObject controller, List<KubeObject> nodeSets, Function<String, Stream<String>> filesOf) {
        JsonNode spec = controller.spec();
        String service = controller.name() + "-controller";
        List<String> lines = new ArrayList<>(List.of(
                "ClusterName=" + clusterName(controller),
                "SlurmUser=slurm",
                "SlurmctldHost=" + service + "-0(" + service + "." + controller.namespace() + ")",
                "SlurmctldPort=" + Slinky.CONTROLLER_PORT,
                "StateSaveLocation=/var/spool/slurmctld/" + clusterName(controller),
                "SlurmdUser=root",
                "SlurmdPort=6818",
                "SlurmdSpoolDir=/var/spool/slurmd",
                "MaxNodeCount=1024",
                "SlurmctldLogFile=/var/log/slurm/slurmctld.log",
                "SlurmSchedLogFile=/var/log/slurm/slurmctld.log",
                "SlurmdLogFile=/var/log/slurm/slurmd.log",
                "AuthType=auth/slurm",
                "CredType=cred/slurm",
                "AuthAltTypes=auth/jwt"));
        MERGED.forEach((key, own) -> lines.add(key + "=" + String.join(",", own)));
        if (Json.isTrue(spec.at("/metrics/enabled"))) {
            lines.add("MetricsType=metrics/openmetrics");
        }
        lines.addAll(Json.optionalText(spec.at("/accountingRef/name"))
                .map(name -> List.of(
                        "AccountingStorageType=accounting_storage/slurmdbd",
                        "AccountingStorageHost=" + name + "-accounting",
                        "AccountingStoragePort=6819"))
                .orElse(List.of("AccountingStorageType=accounting_storage/none")));
        filesOf.apply("prologSlurmctldScriptRefs")
                .sorted()
                .forEach(file -> lines.add("PrologSlurmctld=/etc/slurm/" + file));
        filesOf.apply("epilogSlurmctldScriptRefs")
                .sorted()
                .forEach(file -> lines.add("EpilogSlurmctld=/etc/slurm/" + file));
        filesOf.apply("prologScriptRefs").sorted().forEach(file -> lines.add("Prolog=" + file));
        filesOf.apply("epilogScriptRefs").sorted().forEach(file -> lines.add("Epilog=" + file));
        nodeSets.stream().sorted(Comparator.comparing(KubeObject::name)).forEach(set -> lines.addAll(setLines(set)));
        List<String> extra = Json.text(spec.path("extraConf")).lines().toList();
        lines.addAll(extra);
        MERGED.forEach((key, own) -> merged(key, own, extra).ifPresent(lines::add));
        return String.join("\n", lines) + "\n";
    }

    private static List<String> setLines(KubeObject nodeSet) {
        String name = setName(nodeSet);
        String set = "NodeSet=" + name + " Feature=" + name;
        JsonNode partition = nodeSet.spec().path("partition");
        return Json.isTrue(partition.path("enabled"))
                ? List.of(
                        set,
                        ("PartitionName=" + name + " Nodes=" + name + " " + Json.text(partition.path("config")))
                                .strip())
                : List.of(set);
    }

    /** A user's value for one of these keys would lose the operator's, so it writes the union last. */
    private static Optional<String> merged(String key, List<String> own, List<String> extra) {
        return extra.stream()
                .map(line -> line.replaceFirst("#.*", "").strip())
                .filter(line -> line.matches("(?i)" + key + "=\\S+"))
                .reduce((first, second) -> second)
                .map(line -> {
                    Map<String, String> options = new HashMap<>();
                    Stream.concat(
                                    own.stream(),
                                    Arrays.stream(line.substring(key.length() + 1)
                                            .toLowerCase(Locale.ROOT)
                                            .split(",")))
                            .filter(option -> !option.isEmpty())
                            .forEach(option -> options.putIfAbsent(option.split("=")[0], option));
                    return key + "=" + String.join(",", new TreeSet<>(options.values()));
                });
    }
}
