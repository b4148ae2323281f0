package dev.slurmstack.policy.rules;

import static java.util.stream.Collectors.joining;

import dev.slurmstack.data.Unknown;
import dev.slurmstack.policy.admit.Doubts;
import dev.slurmstack.policy.admit.SecurityLevel;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Pod;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The API server takes a Deployment that breaks its namespace's level, and then refuses each of its pods. */
final class PodSecurity implements Rule {
    private static final int MOST_NAMED = 12;

    @Override
    public About about() {
        return new About(
                "pod-security",
                Level.MANDATORY,
                "Each pod meets the Pod Security level that its namespace enforces. If the namespace only warns, the finding is advisory.",
                "Change the pod's securityContext as the message says, or lower the namespace's level. Slurm's workers are privileged, and need the level privileged.");
    }

    static Optional<SecurityLevel> levelOf(String namespace, String mode, ObjectLookup lookup) {
        return lookup.find("", "Namespace", namespace)
                .flatMap(found -> SecurityLevel.of(found.object().labels(), mode, lookup.kubernetesMinor()));
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        ObjectLookup lookup = model.lookup();
        var doubts = new Doubts(lookup);
        for (Workload workload : model.workloads()) {
            for (String mode : List.of("enforce", "warn")) {
                Optional<SecurityLevel> level = levelOf(workload.namespace(), mode, lookup);
                if (level.isPresent()
                        && Doubts.awaitsAdmission(workload)
                        && breaches(workload, level.get(), mode.equals("enforce"), lookup, doubts, verdicts)) {
                    break;
                }
            }
        }
    }

    /** Reports the breaches, and says whether there were any. */
    private static boolean breaches(
            Workload workload,
            SecurityLevel level,
            boolean enforced,
            ObjectLookup lookup,
            Doubts doubts,
            Verdicts verdicts) {
        Pod pod = workload.pod();
        boolean sketch = lookup.isSketch(workload.item());
        List<String> forbidden = level.forbidden(pod);
        List<String> all = Stream.concat(forbidden.stream(), sketch ? Stream.empty() : level.lacking(pod).stream())
                .toList();
        if (!all.isEmpty()) {
            verdicts.certainIf(
                            enforced && (forbidden.isEmpty() ? doubts.isSureOfGaps(workload) : doubts.isSure(workload)))
                    .fails(
                            workload.item(),
                            "The namespace " + workload.namespace() + (enforced ? " enforces" : " warns at")
                                    + " the Pod Security level " + level.name()
                                    + (enforced
                                            ? ", so the API server refuses its pods: "
                                            : ", which its pods do not meet: ")
                                    + all.stream().limit(MOST_NAMED).collect(joining("; ")) + ".");
        } else if (enforced
                && (sketch || pod.spec().findValues("securityContext").stream().anyMatch(Unknown::in))) {
            verdicts.notChecked(
                    workload.ref(),
                    "its namespace enforces the Pod Security level " + level.name() + ", and its securityContext "
                            + (sketch ? "shows only in its chart" : "will be known only after up"));
        }
        return !all.isEmpty();
    }
}
