package dev.slurmstack.policy.read;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.policy.model.Container;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Pod;
import dev.slurmstack.policy.model.Reference;
import dev.slurmstack.policy.model.SlurmModel;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.slurm.ConfLine;
import dev.slurmstack.slurm.Hostlist;
import dev.slurmstack.slurm.SlurmVersion;
import dev.slurmstack.slurm.TopologyFiles;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds Slurm's files and workers among a cluster's objects, whoever deploys them. */
final class SlurmModels {
    private static final Set<String> COMPANIONS = Set.of("gres.conf", TopologyFiles.CONF, TopologyFiles.YAML);
    private static final Pattern CONF_OPTION = Pattern.compile("--conf[= ]\\s*(?:'([^']*)'|\"([^\"]*)\"|(\\S+))");
    private static final Pattern DYNAMIC = Pattern.compile("(^|\\s)-[A-Za-z]*Z");

    private final ObjectLookup lookup;
    private final List<Workload> workloads;

    private SlurmModels(ObjectLookup lookup, List<Workload> workloads) {
        this.lookup = lookup;
        this.workloads = workloads;
    }

    static List<SlurmModel> read(ObjectLookup lookup, List<Workload> workloads) {
        Map<String, List<Item>> holders = Stream.of("ConfigMap", "Secret")
                .flatMap(kind -> lookup.ofKind(kind).stream())
                .collect(groupingBy(item -> item.object().namespace(), TreeMap::new, Collectors.toList()));
        Map<String, List<Workload>> byNamespace = workloads.stream().collect(groupingBy(Workload::namespace));
        Set<String> namespaces = new TreeSet<>(holders.keySet());
        namespaces.addAll(byNamespace.keySet());
        return namespaces.stream()
                .flatMap(namespace -> new SlurmModels(lookup, byNamespace.getOrDefault(namespace, List.of()))
                        .among(holders.getOrDefault(namespace, List.of())))
                .toList();
    }

    /** Where a namespace has one slurm.conf or none, all in it belongs together. Otherwise mounts tell. */
    private Stream<SlurmModel> among(List<Item> holders) {
        List<Item> confs = holders.stream()
                .filter(item -> filesIn(item).containsKey(SlurmModel.CONF))
                .toList();
        if (confs.size() == 1) {
            Set<String> mounted = mountedWith(confs.get(0));
            Stream<Item> ordered = holders.stream()
                    // The operator gives its controller nothing but what the Controller lists.
                    .filter(item -> mounted.contains(item.object().ref())
                            || confs.get(0).madeFrom().isEmpty())
                    .sorted(Comparator.comparing(
                            item -> !mounted.contains(item.object().ref())));
            return Stream.of(cluster(ordered.toList(), workloads));
        }
        if (confs.isEmpty()) {
            Stream<SlurmModel> ofFiles = holders.stream()
                    .filter(item -> filesIn(item).keySet().stream().anyMatch(COMPANIONS::contains))
                    .map(item -> cluster(List.of(item), List.of()));
            return Stream.concat(
                    ofFiles,
                    Stream.of(cluster(List.of(), workloads))
                            .filter(cluster -> !cluster.workers().isEmpty()));
        }
        return confs.stream().map(conf -> {
            Set<String> mounted = mountedWith(conf);
            return cluster(
                    holders.stream()
                            .filter(item -> mounted.contains(item.object().ref()))
                            .toList(),
                    workloads.stream()
                            .filter(workload -> belongs(workload, conf))
                            .toList());
        });
    }

    private Set<String> mountedWith(Item conf) {
        Set<String> refs = new HashSet<>(Set.of(conf.object().ref()));
        workloads.stream()
                .map(SlurmModels::mounted)
                .filter(mounted -> mounted.contains(conf.object().ref()))
                .forEach(refs::addAll);
        return refs;
    }

    private static Set<String> mounted(Workload workload) {
        return Reference.ofVolumes(workload.pod()).map(Reference::ref).collect(toSet());
    }

    private static boolean belongs(Workload workload, Item conf) {
        return mounted(workload).contains(conf.object().ref())
                || conf.madeFrom()
                        .filter(controller -> controller
                                .name()
                                .equals(workload.item()
                                        .object()
                                        .spec()
                                        .at("/controllerRef/name")
                                        .asText()))
                        .isPresent();
    }

    private static Map<String, String> filesIn(Item holder) {
        JsonNode json = holder.object().json();
        if (holder.object().kind().equals("ConfigMap")) {
            return Json.textMap(json.path("data"));
        }
        Map<String, String> files = new HashMap<>(Json.textMap(json.path("stringData")));
        Json.textMap(json.path("data")).forEach((name, encoded) -> {
            if ((name.equals(SlurmModel.CONF) || COMPANIONS.contains(name))
                    && encoded.length() % 4 == 0
                    && encoded.matches("[A-Za-z0-9+/]*={0,2}")) {
                files.putIfAbsent(name, new String(Base64.getDecoder().decode(encoded), StandardCharsets.UTF_8));
            }
        });
        return files;
    }

    private SlurmModel cluster(List<Item> holders, List<Workload> members) {
        Map<String, SlurmModel.File> files = new TreeMap<>();
        for (Item holder : holders) {
            Item edited = holder.madeFrom()
                    .map(resource -> new Item(resource, holder.origin()))
                    .orElse(holder);
            filesIn(holder).forEach((name, text) -> files.putIfAbsent(name, new SlurmModel.File(text, edited)));
        }
        List<ConfLine> own = lines(files, SlurmModel.CONF);
        List<ConfLine> conf = own.stream()
                .flatMap(line ->
                        line.included().map(name -> lines(files, name).stream()).orElse(Stream.of(line)))
                .toList();
        boolean whole = files.containsKey(SlurmModel.CONF)
                && Stream.concat(own.stream(), conf.stream())
                        .flatMap(line -> line.included().stream())
                        .allMatch(files::containsKey)
                && members.stream()
                        .filter(member -> member.pod().runs("slurmctld").isPresent())
                        .allMatch(this::showsAllItsFiles);
        SlurmVersion version = Stream.of("slurmctld", "slurmd")
                .flatMap(daemon -> members.stream().flatMap(member -> member.pod().runs(daemon).stream()))
                .flatMap(container -> SlurmVersion.ofImage(container.image()).stream())
                .findFirst()
                .or(() -> SlurmVersion.in(Pins.SLURM_VERSION))
                .orElseThrow();
        return new SlurmModel(
                files,
                conf,
                version,
                members.stream()
                        .flatMap(member -> member.pod().runs("slurmd").map(slurmd -> worker(member, slurmd)).stream())
                        .toList(),
                whole,
                members.stream()
                        .filter(member -> member.pod().runs("slurmctld").isPresent())
                        .findFirst());
    }

    private static List<ConfLine> lines(Map<String, SlurmModel.File> files, String name) {
        return files.containsKey(name) ? ConfLine.parseAll(files.get(name).text()) : List.of();
    }

    /** Not if /etc/slurm has a part from a volume that is filled at run time, or from a ConfigMap that is not here. */
    private boolean showsAllItsFiles(Workload controller) {
        Pod pod = controller.pod();
        return pod.runs("slurmctld").orElseThrow().mounts().stream()
                .filter(mount -> (Container.pathOf(mount) + "/").startsWith("/etc/slurm/"))
                .flatMap(mount -> pod.volume(mount.path("name").asText()).stream())
                .allMatch(volume -> Reference.holdsOnlyObjects(volume)
                        && Reference.ofVolume(volume)
                                .filter(source -> source.kind().equals("ConfigMap"))
                                .allMatch(source -> lookup.find(controller.namespace(), source.kind(), source.name())
                                        .isPresent()));
    }

    private static SlurmModel.Worker worker(Workload workload, Container slurmd) {
        List<String> words = slurmd.words();
        String line = String.join(" ", words) + " "
                + slurmd.variable("SLURMD_OPTIONS").orElse("");
        int option = words.indexOf("--conf");
        String settings = option >= 0 && option + 1 < words.size()
                ? words.get(option + 1)
                : words.stream()
                        .filter(word -> word.startsWith("--conf="))
                        .map(word -> word.substring("--conf=".length()))
                        .findFirst()
                        .or(() -> CONF_OPTION
                                .matcher(line)
                                .results()
                                .map(match -> Objects.toString(
                                        match.group(1), Objects.toString(match.group(2), match.group(3))))
                                .findFirst())
                        .orElse("");
        List<String> names = workload.pod().hostNetwork() || workload.isDaemon() || words.contains("-N")
                ? List.of()
                : hostnames(workload);
        return new SlurmModel.Worker(
                workload,
                names,
                ConfLine.parse(0, settings.replaceAll("^['\"]|['\"]$", "")),
                DYNAMIC.matcher(line).find());
    }

    private static List<String> hostnames(Workload workload) {
        KubeObject object = workload.item().object();
        int first = object.spec().at("/ordinals/start").asInt();
        IntStream ordinals = IntStream.range(0, Math.min(workload.replicas().getAsInt(), Hostlist.MOST_NAMES));
        return switch (object.kind()) {
            case "NodeSet" ->
                ordinals.mapToObj(ordinal -> OperatorModel.hostname(object, ordinal))
                        .toList();
            case "StatefulSet" ->
                ordinals.mapToObj(ordinal -> object.name() + "-" + (first + ordinal))
                        .toList();
            case "Pod" -> List.of(Json.text(object.spec().path("hostname"), object.name()));
            default -> List.of();
        };
    }
}
