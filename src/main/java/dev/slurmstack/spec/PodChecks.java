package dev.slurmstack.spec;

import dev.slurmstack.kube.Quantity;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeMount;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks on what each kind of pod is given. */
public record PodChecks(StackSpec spec, Mistakes mistakes) {
    private static final List<String> OF_WORKERS = Stream.concat(
                    Stream.of("initScript"),
                    Stream.of(DataSpec.class, PodKeys.class, AdditionsSpec.class)
                            .flatMap(type -> Field.of(type).stream())
                            .map(Field::name))
            .toList();

    void run() {
        check("controller", spec.controller().pod(), spec.controller().additions());
        check("restApi", spec.restApi().pod(), spec.restApi().additions());
        check("login", spec.login().pod(), spec.login().additions());
        checkData("login", spec.login().data());

        check("operator", spec.operator());
        check("webhook", spec.webhook());
        spec.pools().forEach((name, pool) -> {
            String path = "pools." + name;
            check(path, pool.pod(), pool.additions());
            checkData(path, pool.data());
            OF_WORKERS.forEach(key -> mistakes.addIf(
                    !pool.isWorker() && mistakes.isWritten(path + "." + key),
                    path + "." + key,
                    "a system pool runs no worker. Set this under `controller` or `login`."));
        });
    }

    private void check(String path, PodKeys pod) {
        new PlacementChecks(mistakes).check(path, pod.placement());
        pod.resources()
                .requests()
                .forEach((name, request) -> mistakes.addIf(
                        Optional.ofNullable(pod.resources().limits().get(name))
                                .filter(limit -> limit.amount().compareTo(request.amount()) < 0)
                                .isPresent(),
                        path + ".resources.requests." + name,
                        "is above its limit. Lower it, or raise the limit."));
    }

    /** For a feature that adds containers to the workers, and to the other pods that are named. */
    public void keepContainers(String feature, String... others) {
        Stream.concat(Stream.of(others), spec.pools().keySet().stream().map(pool -> "pools." + pool))
                .flatMap(pod -> Stream.of(pod + ".values.podSpec.initContainers", pod + ".values.podSpec.containers"))
                .filter(mistakes::isWritten)
                .forEach(path -> mistakes.add(
                        path,
                        "would replace the containers that `" + feature
                                + "` adds. Use `initContainers` or `sidecars`, beside `values`."));
    }

    public void check(String path, PodKeys pod, AdditionsSpec additions) {
        check(path, pod);
        var shapes = new ShapeChecks(mistakes);
        shapes.checkEach(path + ".initContainers", additions.initContainers(), Container.class, "name", "image");
        shapes.checkEach(path + ".sidecars", additions.sidecars(), Container.class, "name", "image");
        shapes.checkEach(path + ".volumes", additions.volumes(), Volume.class, "name");
        shapes.checkEach(path + ".volumeMounts", additions.volumeMounts(), VolumeMount.class, "name", "mountPath");
    }

    private void checkData(String path, DataSpec data) {
        mistakes.addIf(
                data.shmSize().filter(size -> size.units() < Quantity.MI).isPresent(),
                path + ".shmSize",
                "is less than 1Mi. A number with no unit is bytes: add Gi.");
        mistakes.addIf(
                !data.existingDataClaims().isEmpty()
                        && spec.existing().flatMap(ExistingSpec::namespace).isEmpty()
                        && mistakes.isWhole("existing"),
                path + ".existingDataClaims",
                "no claim exists in a namespace that we create. Name theirs in `existing.namespace`, or use `storage` on EKS.");
        Set<String> taken = spec.sharedClaims().stream()
                .map(DataSpec.Claim::mountPath)
                .collect(Collectors.toCollection(HashSet::new));
        for (int i = 0; i < data.existingDataClaims().size(); i++) {
            String mountPath = data.existingDataClaims().get(i).mountPath();
            mistakes.addIf(
                    !taken.add(mountPath),
                    path + ".existingDataClaims[" + i + "].mountPath",
                    "something else is mounted at " + mountPath + " too. Choose another path.");
        }
    }
}
