package dev.slurmstack.feature.monitoring;

import static dev.slurmstack.data.Json.obj;

import dev.slurmstack.diff.Changes;
import dev.slurmstack.diff.Effect;
import dev.slurmstack.diff.Explains;
import dev.slurmstack.feature.releases.ReleasesFeature;
import dev.slurmstack.kube.Definitions;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.plan.Bundle;
import dev.slurmstack.plan.Feature;
import dev.slurmstack.plan.Needs;
import dev.slurmstack.plan.Requests;
import dev.slurmstack.plan.Site;
import dev.slurmstack.plan.SlurmShare;
import dev.slurmstack.spec.Key;
import dev.slurmstack.spec.Mistakes;
import dev.slurmstack.spec.StackSpec;
import dev.slurmstack.verify.Session;
import dev.slurmstack.verify.Sight;
import dev.slurmstack.verify.Verdict;
import dev.slurmstack.verify.Verifies;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Prometheus, Grafana, exporters and kept logs. They come after Slurm, so that no fault of theirs holds it up. */
public record MonitoringFeature() implements Feature, Explains, Verifies {
    public record Keys(
            @Key(
                    value =
                            "`true` installs Prometheus, Grafana and exporters, with a dashboard and alerts for Slurm, and keeps the daemons' logs. `existing` adds only the monitors, the dashboard and the alerts, for a Prometheus of yours.",
                    orElse = "false")
            MonitoringSpec monitoring,

            @Key(
                    "Labels for the monitors, the dashboard and the alerts, so that your Prometheus selects them. An example is `release: prometheus`.")
            Map<String, String> monitoringLabels) {}

    @Override
    public Class<Keys> keys() {
        return Keys.class;
    }

    static MonitoringSpec of(StackSpec spec) {
        return spec.keys(Keys.class).monitoring();
    }

    @Override
    public void check(StackSpec spec, Mistakes mistakes) {
        Map<String, String> labels = spec.keys(Keys.class).monitoringLabels();
        labels.forEach((key, value) ->
                Labels.fault(key, value).ifPresent(fault -> mistakes.add("monitoringLabels." + key, fault)));
        if (of(spec) == MonitoringSpec.FALSE) {
            return;
        }
        mistakes.addIf(
                of(spec) == MonitoringSpec.EXISTING
                        && spec.eks()
                                .filter(eks -> eks.controlPlane().isEmpty())
                                .isPresent()
                        && spec.keys(ReleasesFeature.Keys.class).releases().isEmpty()
                        && mistakes.isWhole("releases"),
                "monitoring",
                "a new cluster has no Prometheus. Use true, or install one under `releases`.");
        boolean waived = spec.slurmConf().entrySet().stream()
                .anyMatch(setting -> setting.toString().matches("(?i)MetricsParameters=.*ignore_private_data.*"));
        spec.slurmConf().keySet().forEach(key -> {
            mistakes.addIf(
                    key.equalsIgnoreCase("MetricsAuthUsers"),
                    "slurmConf." + key,
                    "makes Slurm ask Prometheus for a token, which it lacks. Remove this, or `monitoring`.");
            mistakes.addIf(
                    key.equalsIgnoreCase("PrivateData") && !waived,
                    "slurmConf." + key,
                    "makes Slurm ask Prometheus for a token, which it lacks. Add `MetricsParameters: ignore_private_data`, which shows each account's use to whoever can reach the controller.");
        });
    }

    @Override
    public void addNeeds(Site site, Needs needs) {
        if (of(site.spec()) == MonitoringSpec.TRUE) {
            needs.services()
                    .add(new Requests.Service(
                            site.placement(), PrometheusRelease.requests().plus(LogKeeper.REQUESTS)));
            needs.onNodes().add(new Requests.OnNodes(pool -> true, PrometheusRelease.NODE_EXPORTER));
            needs.onNodes().add(new Requests.OnNodes(pool -> pool.accelerator().isPresent(), Exporters.REQUESTS));
        } else if (of(site.spec()) == MonitoringSpec.EXISTING) {
            needs.assumed().addAll(Definitions.ofPrometheus());
        }
    }

    @Override
    public void addToSlurm(Site site, SlurmShare slurm) {
        if (of(site.spec()) != MonitoringSpec.FALSE) {
            slurm.values().withObjectProperty("controller").set("metrics", obj("enabled", true));
        }
    }

    @Override
    public Stream<Bundle> bundles(Site site) {
        return of(site.spec()) == MonitoringSpec.FALSE
                ? Stream.empty()
                : Stream.of(new Bundle("Monitoring", "monitoring", "monitoring", Bundle.Phase.AUTOSCALER, scope -> {
                    var monitors =
                            new Monitors(site, site.spec().keys(Keys.class).monitoringLabels());
                    if (of(site.spec()) == MonitoringSpec.TRUE) {
                        new PrometheusRelease(site).declare(scope);
                        monitors.declare(scope.then());
                        new Exporters(site).declare(scope.then(), monitors);
                        new LogKeeper(site).declare(scope);
                    } else {
                        monitors.declare(scope);
                    }
                }));
    }

    @Override
    public void explain(Changes changes) {
        MonitoringSpec old = of(changes.before().spec());
        changes.ifChanged(
                old == MonitoringSpec.TRUE ? Effect.LOSES_DATA : Effect.HARMLESS,
                "monitoring",
                old,
                of(changes.after().spec()),
                old == MonitoringSpec.TRUE
                        ? "The metrics and the logs that it has kept are deleted."
                        : "No job is touched.");
    }

    @Override
    public Stream<Verdict> verify(Session session, List<Sight> seen) {
        return of(session.spec()) == MonitoringSpec.FALSE ? Stream.empty() : Stream.of(new ScrapeCheck(session).run());
    }
}
