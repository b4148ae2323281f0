package dev.slurmstack.verify;

import dev.slurmstack.data.Words;
import dev.slurmstack.eks.Vendor;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.plan.Pool;
import dev.slurmstack.spec.DataSpec;
import dev.slurmstack.spec.ExternalNodesSpec;
import dev.slurmstack.spec.Sections;
import dev.slurmstack.tools.ToolFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Makes every check that the stack file calls for, and reports each as it ends. */
public record Verifier(Plan plan, Kubectl kubectl, Consumer<Verdict> report) {
    public void run() {
        var check = new Verdict.Of("cluster", kubectl.context());
        try {
            List<KubeObject> logins = kubectl.pods("login");

            Optional<KubeObject> shell = (plan.spec().login().replicas() > 0 ? logins : kubectl.pods("slurmd"))
                    .stream().findFirst();
            if (shell.isEmpty()) {
                report.accept(check.failed(
                        "The namespace " + kubectl.namespace() + " has no ready pod to submit jobs from.",
                        "Run `pulumi up`, or give the context that it deployed to."));
                return;
            }
            var session = new Session(plan, kubectl, shell.get().name());
            checkNodes(session);
            List<Sight> seen = new ArrayList<>();
            if (!logins.isEmpty()) {
                seen.add(Sight.read(
                        "login", session.run("root", Sight.command(plan.spec())).out()));
                checkData(seen.get(0), plan.spec().login().data(), Optional.empty());
            }
            checkJobs(session, seen);
            Sections.all(Verifies.class)
                    .flatMap(feature -> feature.verify(session, seen))
                    .forEach(report);
        } catch (ToolFailure e) {
            report.accept(check.failed(
                    e.getMessage(), "You need to list pods and to exec into them, and the controller must be up."));
        }
    }

    private void checkNodes(Session session) {
        var check = new Verdict.Of("nodes", plan.spec().name());
        List<Session.Node> nodes = session.nodes();
        List<String> out = nodes.stream()
                .filter(node -> !node.isInService())
                .map(node -> node.name() + " is " + node.state() + " (" + node.reason() + ")")
                .distinct()
                .toList();
        report.accept(
                out.isEmpty()
                        ? check.passed(Words.count(
                                        nodes.stream()
                                                .map(Session.Node::name)
                                                .distinct()
                                                .count(),
                                        "node") + " in service, and none out of it.")
                        : check.warning(
                                String.join("; ", out) + ".",
                                "Mend the cause, and then run `scontrol update NodeName=NAME State=RESUME`."));
    }

    private void checkJobs(Session session, List<Sight> seen) {
        var jobs = new JobChecks(session);
        for (String partition : plan.spec().partitionNames()) {
            Optional<Pool> pool = plan.pools().stream()
                    .filter(found -> found.isWorker() && found.name().equals(partition))
                    .findFirst();
            Optional<Vendor> vendor = pool.flatMap(Pool::accelerator)
                    .map(Pool.Accelerator::vendor)
                    .or(() -> Optional.ofNullable(plan.spec().externalNodes().get(partition))
                            .flatMap(ExternalNodesSpec::accelerator)
                            .map(ExternalNodesSpec.Devices::vendor));
            JobChecks.Run run = jobs.onPartition(partition, vendor.map(Vendor::gres), Sight.command(plan.spec()));
            report.accept(run.verdict());
            run.sight().ifPresent(sight -> {
                seen.add(sight);
                vendor.map(sight::accelerator).ifPresent(report);
                pool.map(Pool::spec).ifPresent(found -> {
                    checkData(sight, found.data(), found.localScratch());
                    report.accept(
                            sight.lockedMemory(found.efa() || !found.rdma().isEmpty()));
                });
            });
            if (pool.isPresent() && run.sight().isEmpty()) {
                report.accept(new Verdict.Of("worker", partition)
                        .skipped(
                                "No job ran there, so its mounts, limits and devices were not seen.",
                                "Run it again once a job can."));
            }
        }
        jobs.acrossTwoNodes().ifPresent(report);
    }

    private void checkData(Sight sight, DataSpec data, Optional<String> scratch) {
        Map<String, Boolean> writable = new TreeMap<>();
        Stream.concat(plan.spec().sharedClaims().stream(), data.existingDataClaims().stream())
                .forEach(claim -> writable.put(claim.mountPath(), !claim.readOnly()));
        scratch.ifPresent(path -> writable.put(path, true));
        if (!writable.isEmpty()) {
            report.accept(sight.mounts(writable));
        }
        data.shmSize().map(sight::sharedMemory).ifPresent(report);
    }
}
