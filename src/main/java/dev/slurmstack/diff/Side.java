package dev.slurmstack.diff;

import dev.slurmstack.charts.Chart;
import dev.slurmstack.charts.Profiles;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.Json;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.NetworkPlan;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.plan.Pool;
import dev.slurmstack.policy.Judge;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.SlurmCluster;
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
 * @param releases a fingerprint of each release's chart and values, by its name
 * @param profiled the releases for whose chart a profile stood in
 */
public record Side(
        StackSpec spec,
        Plan plan,
        ClusterModel model,
        Report report,
        Map<String, String> releases,
        Set<String> profiled) {
    public static Side of(StackFile file, Preflight preflight) {
        Plan plan = Plan.of(file);
        ModelBuilder model = preflight.read(plan);
        return new Side(
                file.spec(),
                plan,
                model.build(),
                Judge.judge(model, preflight.config()),
                plan.releases().stream().collect(Collectors.toMap(Release::name, Side::fingerprint)),
                plan.releases().stream()
                        .filter(release -> Profiles.of(release.chart()).isPresent())
                        .filter(release -> preflight.charts().helm().isEmpty()
                                || !preflight
                                        .charts()
                                        .directory()
                                        .resolve(release.chart())
                                        .isLocal())
                        .map(Release::name)
                        .collect(Collectors.toSet()));
    }

    /** A local chart counts by its files, and not by where they lie. */
    private static String fingerprint(Release release) {
        Chart chart = release.chart();
        return Json.digest(Json.arr(
                release.namespace(),
                release.values(),
                chart.isLocal() ? Folders.digest(Path.of(chart.reference())) : chart + " " + chart.repository()));
    }

    Map<String, Pool> pools() {
        return Pair.index(plan.pools().stream(), Pool::name);
    }

    /** What tells a private subnet from another of the same name. */
    String subnet(String name) {
        NetworkPlan network = plan.eks().orElseThrow().network();
        return network.existing().map(vpc -> vpc.subnets().get(name)).orElseGet(() -> {
            NetworkPlan.Subnet subnet = network.privateSubnets().get(name);
            return subnet.range() + " in " + subnet.zone();
        });
    }

    Optional<SlurmCluster> slurm() {
        return model.slurm().stream()
                .filter(cluster -> cluster.file(SlurmCluster.CONF)
                        .filter(conf -> conf.holder().origin().owner().equals("release " + Names.SLURM_RELEASE))
                        .isPresent())
                .findFirst();
    }
}
