package dev.slurmstack.feature.monitoring;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Words;
import dev.slurmstack.plan.Names;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.verify.Session;
import dev.slurmstack.verify.Verdict;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Checks that the controller serves its metrics, and that a Prometheus of ours reads them and the exporters'. */
record ScrapeCheck(Session session) {
    Verdict run() {
        var check = new Verdict.Of("monitoring", session.spec().name());
        String namespace = session.plan().namespace();
        Exec.Result served =
                fetch(Names.CONTROLLER + "." + namespace + ":" + Slinky.CONTROLLER_PORT + "/metrics/partitions");
        if (!served.out().contains("slurm_partition_")) {
            return check.failed(
                    "The controller serves no metrics: " + Session.said(served),
                    "Look for raw values that turn `controller.metrics` off.");
        } else if (MonitoringFeature.of(session.spec()) == MonitoringSpec.EXISTING) {
            return check.passed(
                    "The controller serves its metrics. Whether your Prometheus selects the monitor was not checked.");
        }
        String query =
                "up{job=~'" + Monitors.job(namespace) + "|" + Names.SYSTEM_NAMESPACE + "/" + Exporters.APP + "'}";
        Exec.Result asked = fetch(
                PrometheusRelease.ADDRESS + "/api/v1/query?query=" + URLEncoder.encode(query, StandardCharsets.UTF_8));
        if (!asked.succeeded()) {
            return check.failed(
                    "Prometheus does not answer: " + Session.said(asked),
                    "Run: " + session.kubectl().shown(Names.SYSTEM_NAMESPACE, "get", "pods"));
        }
        List<JsonNode> targets =
                Json.items(Json.parse("Prometheus' answer", asked.lastLine()).at("/data/result"));
        List<String> down = targets.stream()
                .filter(target -> !target.at("/value/1").asText().equals("1"))
                .map(target -> target.at("/metric/pod").asText())
                .distinct()
                .toList();
        if (targets.stream()
                .noneMatch(target -> target.at("/metric/job").asText().equals(Monitors.job(namespace)))) {
            return check.failed(
                    "Prometheus does not know the controller.", "Read the log of deployment/monitoring-operator.");
        }
        return down.isEmpty()
                ? check.passed("Prometheus reads " + Words.count(targets.size(), "target") + " of this stack.")
                : check.failed("Prometheus cannot read " + Words.some(down) + ".", "Read those pods' logs.");
    }

    /** With Python, which every image with a shell has. */
    private Exec.Result fetch(String address) {
        String program =
                "import sys, urllib.request as r; print(r.build_opener(r.ProxyHandler({})).open(sys.argv[1], timeout=20).read().decode())";
        return session.run(
                "root", "python3 -c " + Words.shellWord(program) + " " + Words.shellWord("http://" + address));
    }
}
