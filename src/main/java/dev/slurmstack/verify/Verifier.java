package dev.slurmstack.verify;

import dev.slurmstack.charts.Pins;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.Words;
import dev.slurmstack.eks.Vendor;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.plan.ImageName;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.plan.Pool;
import dev.slurmstack.spec.DataSpec;
import dev.slurmstack.spec.ExternalNodesSpec;
import dev.slurmstack.spec.PoolSpec;
import dev.slurmstack.spec.StackSpec;
import dev.slurmstack.tools.ToolFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Makes every check that the stack file calls for, and reports each as it ends. */
public record Verifier(StackSpec spec, Plan plan, Kubectl kubectl, Consumer<Verdict> report) {
    public void run() {
        var check = new Verdict.Of("cluster", kubectl.context());
        try {
            List<KubeObject> logins = kubectl.pods("login");
            List<KubeObject> workers = kubectl.pods("slurmd");
            Optional<KubeObject> shell =
                    (spec.login().replicas() > 0 ? logins : workers).stream().findFirst();
            if (shell.isEmpty()) {
                report.accept(check.failed(
                        "The namespace " + kubectl.namespace() + " has no ready pod to submit jobs from.",
                        "Run `pulumi up`, or give the context that it deployed to."));
                return;
            }
            var session = new Session(spec, kubectl, shell.get().name());
            checkNodes(session);
            if (!logins.isEmpty()) {
                checkLogin(session);
            }
            checkJobs(session, workers);
            spec.users().keySet().forEach(user -> report.accept(new UserChecks(session).of(user)));
        } catch (ToolFailure e) {
            report.accept(check.failed(
                    e.getMessage(), "You need to list pods and to exec into them, and the controller must be up."));
        }
    }

    private void checkNodes(Session session) {
        var check = new Verdict.Of("nodes", spec.name());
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

    private void checkLogin(Session session) {
        Sight sight =
                Sight.read("login", session.run("root", Sight.command(spec)).out());
        checkData(sight, spec.login().data(), Optional.empty());
    }

    private void checkJobs(Session session, List<KubeObject> workers) {
        var jobs = new JobChecks(session);
        List<Sight> seen = new ArrayList<>();
        for (String partition : spec.partitionNames()) {
            Optional<Pool> pool = plan.pools().stream()
                    .filter(found -> found.isWorker() && found.name().equals(partition))
                    .findFirst();
            Optional<Vendor> vendor = pool.flatMap(Pool::accelerator)
                    .map(Pool.Accelerator::vendor)
                    .or(() -> Optional.ofNullable(spec.externalNodes().get(partition))
                            .flatMap(ExternalNodesSpec::accelerator)
                            .map(ExternalNodesSpec.Devices::vendor));
            JobChecks.Run run = jobs.onPartition(partition, vendor.map(Vendor::gres), Sight.command(spec));
            report.accept(run.verdict());
            run.sight().ifPresent(sight -> {
                seen.add(sight);
                vendor.map(sight::accelerator).ifPresent(report);
                pool.ifPresent(found -> checkWorker(sight, found.spec(), workers));
            });
            if (pool.isPresent() && run.sight().isEmpty()) {
                report.accept(new Verdict.Of("worker", partition)
                        .skipped(
                                "No job ran there, so its mounts, limits and devices were not seen.",
                                "Run it again once a job can."));
            } else if (pool.isPresent() && spec.pyxis()) {
                report.accept(jobs.inContainer(
                        partition, ImageName.parse(plan.images().get(Pins.ALPINE))));
            }
        }
        jobs.acrossTwoNodes().ifPresent(report);
        if (spec.accounting().isPresent()) {
            report.accept(seen.stream()
                    .findFirst()
                    .map(jobs::recorded)
                    .orElseGet(new Verdict.Of("accounting", spec.name())::noIdleNode));
        }
    }

    private void checkWorker(Sight sight, PoolSpec pool, List<KubeObject> workers) {
        checkData(sight, pool.data(), pool.localScratch());
        report.accept(sight.lockedMemory(pool.efa()));
        workers.stream()
                .filter(pod -> spec.topology().isPresent()
                        && pod.spec().path("hostname").asText().equals(sight.fact("node")))
                .forEach(pod -> report.accept(sight.topology(pod.annotation(Slinky.TOPOLOGY_ANNOTATION))));
    }

    private void checkData(Sight sight, DataSpec data, Optional<String> scratch) {
        Map<String, Boolean> writable = new TreeMap<>();
        spec.storage().values().forEach(storage -> writable.put(storage.mountPath(), true));
        data.existingDataClaims().forEach(claim -> writable.put(claim.mountPath(), !claim.readOnly()));
        scratch.ifPresent(path -> writable.put(path, true));
        if (!writable.isEmpty()) {
            report.accept(sight.mounts(writable));
        }
        data.shmSize().map(sight::sharedMemory).ifPresent(report);
        Sight.torchPass(spec).ifPresent(on -> report.accept(sight.torchPass()));
    }
}
