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
record RoleChecks(StackSpec spec, Mistakes mistakes) {
    private static final List<String> OF_WORKERS = Stream.concat(
                    Stream.of("initScript"),
                    Stream.of(DataSpec.class, RoleSpec.class, AdditionsSpec.class)
                            .flatMap(type -> Field.of(type).stream())
                            .map(Field::name))
            .toList();

    void run() {
        check("controller", spec.controller().pod(), spec.controller().additions());
        check("restApi", spec.restApi().pod(), spec.restApi().additions());
        check("login", spec.login().pod(), spec.login().additions());
        checkData("login", spec.login().data());
        spec.accounting().ifPresent(accounting -> check("accounting", accounting.pod(), accounting.additions()));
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

    private void check(String path, RoleSpec pod) {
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

    private void check(String path, RoleSpec pod, AdditionsSpec additions) {
        check(path, pod);
        boolean hasOurs = spec.topology().isPresent() && path.startsWith("pools.")
                || spec.torchpass().filter(TorchPassSpec::enabled).isPresent();
        for (String list : hasOurs ? List.of("initContainers", "containers") : List.<String>of()) {
            mistakes.addIf(
                    pod.values()
                            .filter(values -> values.path("podSpec").has(list))
                            .isPresent(),
                    path + ".values.podSpec." + list,
                    "would replace the containers that `topology` and `torchpass` add. Use `initContainers` or `sidecars`, beside `values`.");
        }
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
        Set<String> taken = spec.storage().values().stream()
                .map(StorageSpec::mountPath)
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
