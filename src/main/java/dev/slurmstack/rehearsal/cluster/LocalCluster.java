package dev.slurmstack.rehearsal.cluster;

import static java.util.stream.Collectors.toSet;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Words;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Sandbox;
import dev.slurmstack.tools.ToolFailure;
import dev.slurmstack.tools.Waits;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A control plane with the stand-ins that make it behave as a cluster, and a record of where pods landed. */
public final class LocalCluster {
    private static final Duration ROUND = Duration.ofMillis(200);

    /** A Pending pod is stuck once nothing has moved for this long: the scheduler retries every second. */
    private static final Duration STUCK_AFTER = Duration.ofSeconds(6);

    private static final Duration SETTLED_AFTER = Duration.ofSeconds(1);
    private static final Duration GIVE_UP_AFTER = Duration.ofSeconds(45);

    private final ControlPlane controlPlane;
    private final Nodes nodes;
    private final Kubelet kubelet;
    private final SharedIndexInformer<Pod> pods;
    private final Map<String, Landing> endedJobs = new ConcurrentHashMap<>();
    private volatile long lastMove = System.nanoTime();
    private volatile long lastRound = System.nanoTime();
    private volatile Optional<String> fault = Optional.empty();

    public LocalCluster(Sandbox sandbox, ControlPlane controlPlane) {
        this.controlPlane = controlPlane.withScheduler().withControllers();
        nodes = new Nodes(api());
        kubelet = new Kubelet(api().client());
        pods = api().client().pods().inAnyNamespace().inform();
        sandbox.onClose(pods::close);
        Exec.inBackground(() -> tendUntilClosed(sandbox));
    }

    private void tendUntilClosed(Sandbox sandbox) {
        var provisioner = new Provisioner(api());
        var operator = new OperatorStandIn(api());
        Set<String> seen = Set.of();
        while (!sandbox.isClosed()) {
            try {
                long start = System.nanoTime();
                boolean operatorBusy = operator.tend();
                boolean provisioned = provisioner.tend();
                List<Pod> all = pods.getStore().list();
                boolean slurmIsUp = !operatorBusy
                        && all.stream()
                                .filter(LocalCluster::isOperators)
                                .allMatch(pod -> pod.getSpec().getNodeName() != null);
                all.forEach(pod -> tend(pod, slurmIsUp));
                Set<String> versions = all.stream()
                        .map(pod -> pod.getMetadata().getResourceVersion())
                        .collect(toSet());
                if (operatorBusy || provisioned || !versions.equals(seen)) {
                    moved();
                }
                seen = versions;
                lastRound = start;
                fault = Optional.empty();
            } catch (ToolFailure | BadInput | KubernetesClientException | IllegalStateException e) {
                // Most pass, as when a namespace has no service account yet. One that stays fails the rehearsal.
                fault = Optional.of(String.valueOf(e.getMessage()));
            } catch (java.util.concurrent.RejectedExecutionException closedMeanwhile) {
                return;
            }
            Waits.sleep(ROUND);
        }
    }

    private void tend(Pod pod, boolean slurmIsUp) {
        Landing landing = Landing.of(pod);
        if (landing.owner().startsWith("Job/") && landing.node().isPresent()) {
            // Helm deletes a hook that has succeeded, and its pod belongs in the report all the same.
            endedJobs.put(landing.namespace() + "/" + landing.owner(), landing);
        }
        kubelet.tend(pod, slurmIsUp);
    }

    private static boolean isOperators(Pod pod) {
        return "slurm".equals(pod.getMetadata().getLabels().get("app.kubernetes.io/part-of"));
    }

    /** Restarts the clock after which a Pending pod counts as stuck. */
    public void moved() {
        lastMove = System.nanoTime();
    }

    private boolean isQuietFor(Duration time) {
        return (fault.isPresent() ? System.nanoTime() : lastRound) - lastMove > time.toNanos();
    }

    public List<Landing> landings() {
        return Stream.concat(
                        pods.getStore().list().stream()
                                .filter(pod -> pod.getMetadata().getDeletionTimestamp() == null)
                                .map(Landing::of),
                        endedJobs.values().stream())
                .distinct()
                .sorted(Comparator.comparing(Landing::namespace).thenComparing(Landing::pod))
                .toList();
    }

    /** The pods for which the scheduler has no node, once nothing else moves. */
    public List<Landing> stuck() {
        return isQuietFor(STUCK_AFTER)
                ? landings().stream()
                        .filter(landing -> landing.reason().isPresent())
                        .toList()
                : List.of();
    }

    /** Waits until every pod exists and is bound or stuck. */
    public void settle() {
        moved();
        while (true) {
            controlPlane.checkAlive();
            boolean judged = isQuietFor(SETTLED_AFTER)
                    && landings().stream()
                            .allMatch(landing -> landing.node().isPresent()
                                    || landing.reason().isPresent() && isQuietFor(STUCK_AFTER));
            if (judged
                    && fault.isEmpty()
                    && (!stuck().isEmpty() || Rollouts.unfinished(api()).isEmpty())) {
                return;
            }
            if (isQuietFor(GIVE_UP_AFTER)) {
                throw new ToolFailure("the cluster did not settle: " + fault.orElseGet(this::whatIsMissing));
            }
            Waits.sleep(ROUND);
        }
    }

    private String whatIsMissing() {
        Stream<String> unjudged = landings().stream()
                .filter(landing -> landing.node().isEmpty())
                .map(landing -> "no scheduler took " + landing.pod());
        return Words.some(
                Stream.concat(Rollouts.unfinished(api()).stream(), unjudged).toList(), "; ");
    }

    public ControlPlane controlPlane() {
        return controlPlane;
    }

    public Api api() {
        return controlPlane.api();
    }

    public Nodes nodes() {
        return nodes;
    }

    public Kubelet kubelet() {
        return kubelet;
    }
}
