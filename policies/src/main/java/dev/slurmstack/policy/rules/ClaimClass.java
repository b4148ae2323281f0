package dev.slurmstack.policy.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.policy.admit.Claim;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Origin;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A claim that nothing binds keeps its pod Pending. */
final class ClaimClass implements Rule {
    /** Their file systems mount on one node at a time. */
    private static final Set<String> BLOCK_DRIVERS =
            Set.of("ebs.csi.aws.com", "kubernetes.io/aws-ebs", "pd.csi.storage.gke.io", "disk.csi.azure.com");

    @Override
    public About about() {
        return new About(
                "claim-class",
                Level.MANDATORY,
                "Each claim has a StorageClass that can provide it, or a volume that matches it. If the input has no StorageClass at all, the one that a claim names is assumed to exist.",
                "Set storageClassName to a class that the cluster has, or mark one class as the default. New EKS clusters have no default.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        ObjectLookup lookup = model.lookup();
        var volumes = new FreeVolumes(lookup);
        model.workloads()
                .forEach(workload -> workload.pod().volumes().stream()
                        .filter(volume -> volume.has("ephemeral"))
                        .forEach(volume -> check(
                                workload.item(),
                                "Its volume " + volume.path("name").asText(),
                                volume.at("/ephemeral/volumeClaimTemplate/spec"),
                                lookup,
                                volumes,
                                verdicts)));
        lookup.ofKind("PersistentVolumeClaim").stream()
                .filter(Item::isWhole)
                .forEach(claim -> check(claim, "It", claim.object().spec(), lookup, volumes, verdicts));
        model.workloads()
                .forEach(workload -> workload.claimTemplates()
                        .forEach(template -> check(
                                workload.item(),
                                "Its claim " + template.at("/metadata/name").asText(),
                                template.path("spec"),
                                lookup,
                                volumes,
                                verdicts)));
    }

    /** What stands between a claim and a volume, other than its size. */
    private static Optional<String> mismatch(Item claim, JsonNode spec, KubeObject volume) {
        JsonNode offered = volume.spec();
        if (spec.hasNonNull("storageClassName")
                && !Json.text(offered.path("storageClassName")).equals(Json.text(spec.path("storageClassName")))) {
            return Optional.of("is of another class");
        } else if (offered.has("accessModes")
                && !Json.texts(offered.path("accessModes")).containsAll(Json.texts(spec.path("accessModes")))) {
            return Optional.of("lacks one of its access modes");
        }
        // A template's claims are named after it and after their StatefulSet.
        return Json.optionalText(offered.at("/claimRef/name"))
                .filter(holder -> !holder.contains(claim.object().name()))
                .map(holder -> "is kept for the claim " + holder);
    }

    private static void check(
            Item item, String subject, JsonNode spec, ObjectLookup lookup, FreeVolumes volumes, Verdicts verdicts) {
        String name = Json.text(spec.path("storageClassName"));
        if (Unknown.in(spec) || item.origin().source() == Origin.Source.LIVE && spec.hasNonNull("volumeName")) {
            return;
        } else if (spec.hasNonNull("volumeName")) {
            checkVolume(item, subject, spec, lookup, verdicts);
        } else if (volumes.forClaimOf(item.object().name(), name)
                .noneMatch(volume -> mismatch(item, spec, volume).isEmpty())) {
            lookup.classOf(spec)
                    .ifPresentOrElse(
                            found -> checkProvisioner(item, subject, spec, found.object(), verdicts),
                            () -> checkClassless(item, subject, spec, lookup, verdicts));
        }
    }

    private static void checkVolume(Item item, String subject, JsonNode spec, ObjectLookup lookup, Verdicts verdicts) {
        String name = Json.text(spec.path("volumeName"));
        Optional<KubeObject> volume = lookup.volumeOf(spec);
        volume.flatMap(found -> mismatch(item, spec, found)
                        .or(() -> Optional.of("is smaller than it asks for")
                                .filter(why -> new Claim(name, spec).exceeds(found))))
                .ifPresent(why ->
                        verdicts.fails(item, subject + " names PersistentVolume/" + name + ", which " + why + "."));
        if (volume.isEmpty()
                && !name.isEmpty()
                && (lookup.seesWholeCluster()
                        || !lookup.ofKind("PersistentVolume").isEmpty())) {
            verdicts.certainIf(lookup.seesWholeCluster())
                    .fails(
                            item,
                            subject + " names PersistentVolume/" + name + ", which nothing that we see provides.",
                            "Correct volumeName, or create the volume.");
        }
    }

    private static void checkProvisioner(
            Item item, String subject, JsonNode spec, KubeObject storageClass, Verdicts verdicts) {
        String driver = storageClass.json().path("provisioner").asText();
        if (driver.equals("kubernetes.io/no-provisioner")) {
            verdicts.notChecked(
                    item.object().ref(), storageClass.ref() + " makes no volume, and we see none that matches");
        } else if (BLOCK_DRIVERS.contains(driver)
                && Json.texts(spec.path("accessModes")).contains("ReadWriteMany")
                && !spec.path("volumeMode").asText().equals("Block")) {
            verdicts.fails(
                    item,
                    subject + " asks for ReadWriteMany, which " + driver + " cannot give to a file system.",
                    "Use a class of a shared file system, such as EFS or Lustre.");
        }
    }

    private static void checkClassless(
            Item item, String subject, JsonNode spec, ObjectLookup lookup, Verdicts verdicts) {
        String name = Json.text(spec.path("storageClassName"));
        List<String> classes = lookup.ofKind("StorageClass").stream()
                .map(found -> found.object().name())
                .toList();
        if (!spec.hasNonNull("storageClassName")) {
            boolean seesClasses = lookup.seesWholeCluster()
                    || lookup.ofKind("StorageClass").stream().anyMatch(Item::isWhole);
            verdicts.certainIf(seesClasses)
                    .fails(item, subject + " names no StorageClass, and no class that is known is the default.");
        } else if (name.isEmpty()) {
            verdicts.certainIf(lookup.seesAllOf(item.object().namespace()))
                    .fails(item, subject + " has the empty class, which means no provisioner, and names no volume.");
        } else if (lookup.seesWholeCluster() && !name.equals("gp2")
                || Suggest.nearest(name, classes).isPresent()
                || !lookup.seesWholeCluster()
                        && item.origin().source() == Origin.Source.WRITTEN
                        && lookup.ofKind("StorageClass").stream().anyMatch(Item::isWhole)) {
            verdicts.certainIf(lookup.seesWholeCluster())
                    .fails(
                            item,
                            subject + " names the StorageClass " + name + ", which nothing provides. "
                                    + Suggest.sentence(name, classes));
        } else if (!lookup.seesWholeCluster() && !classes.isEmpty()) {
            verdicts.notChecked(item.object().ref(), "it needs StorageClass/" + name + ", which we do not see");
        }
    }
}
