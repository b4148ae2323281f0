package dev.slurmstack.diff;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Chart;
import dev.slurmstack.charts.ChartRenderer;
import dev.slurmstack.charts.Profiles;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Late;
import dev.slurmstack.declare.Declarations;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.plan.Pool;
import dev.slurmstack.policy.Judge;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.SlurmModel;
import dev.slurmstack.policy.read.ModelBuilder;
import dev.slurmstack.policy.rules.Report;
import dev.slurmstack.preflight.Preflight;
import dev.slurmstack.spec.StackFile;
import dev.slurmstack.spec.StackSpec;
import dev.slurmstack.tools.Folders;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One version of a stack, with all that follows from it.
 *
 * @param declared its resources by their keys, with inputs that differ wherever what is sent would
 * @param profiled the releases for whose chart a profile stood in
 */
public record Side(Plan plan, Map<String, Declared> declared, ClusterModel model, Report report, Set<String> profiled) {
    public static Side of(StackFile file, Preflight preflight) {
        Plan plan = preflight.plan(file);
        ModelBuilder model = preflight.read(plan);
        ChartRenderer charts = preflight.charts();
        return new Side(
                plan,
                Pair.index(
                        plan.declarations().stream().map(resource -> comparable(resource, plan.declarations())),
                        Declared::key),
                model.build(),
                Judge.judge(model, preflight.config()),
                plan.releases().stream()
                        .filter(release -> Profiles.of(release.chart()).isPresent())
                        .filter(release -> charts.helm().isEmpty()
                                || !charts.directory().resolve(release.chart()).isLocal())
                        .map(Release::name)
                        .collect(Collectors.toSet()));
    }

    private static Declared comparable(Declared resource, Declarations all) {
        var inputs =
                (ObjectNode) Json.mapTexts(resource.inputs(), text -> Late.replace(text, name -> valueOf(name, all)));
        // A local chart counts by its files, and not by where they lie.
        resource.release()
                .map(Release::chart)
                .filter(Chart::isLocal)
                .ifPresent(chart -> inputs.put("chart", Folders.digest(Path.of(chart.reference()))));
        return resource.with(inputs);
    }

    /** An output that repeats an input changes with it, and a subnet that moves gets another id. */
    private static String valueOf(String name, Declarations all) {
        String[] parts = name.split(Declared.OUTPUT, -1);
        Declared source = all.resources().get(parts[0]);
        if (source == null) {
            return name;
        } else if (source.kind().equals("Subnet")) {
            return source.inputs().path("cidrBlock").asText() + " in "
                    + source.inputs().path("availabilityZone").asText();
        }
        return parts[1].isEmpty()
                ? ""
                : source.inputs().path(parts[1]).asText("the " + parts[1] + " of " + source.name());
    }

    public StackSpec spec() {
        return plan.spec();
    }

    Map<String, Pool> pools() {
        return Pair.index(plan.pools().stream(), Pool::name);
    }

    /** The inputs of each release, by its name. */
    Map<String, ObjectNode> releases() {
        return Pair.index(
                declared.values().stream()
                        .filter(resource -> resource.release().isPresent())
                        .map(Declared::inputs),
                inputs -> inputs.path("name").asText());
    }

    Optional<SlurmModel> slurm() {
        return model.slurm().stream()
                .filter(cluster -> cluster.file(SlurmModel.CONF)
                        .filter(conf -> conf.holder().origin().owner().equals("release " + Names.SLURM_RELEASE))
                        .isPresent())
                .findFirst();
    }
}
