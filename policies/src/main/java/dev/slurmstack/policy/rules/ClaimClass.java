package dev.slurmstack.policy.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.policy.model.Catalogue;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.List;

/** A claim that nothing binds keeps its pod Pending. */
final class ClaimClass implements Rule {
    @Override
    public About about() {
        return new About(
                "claim-class",
                Level.MANDATORY,
                "Each claim has a StorageClass or a volume.",
                "Set storageClassName to a class that the cluster has, or mark one class as the default. New EKS clusters have no default.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        Catalogue catalogue = model.catalogue();
        catalogue.ofKind("PersistentVolumeClaim").stream()
                .filter(Item::isWhole)
                .forEach(claim -> check(claim, "It", claim.object().spec(), catalogue, verdicts));
        model.workloads()
                .forEach(workload -> workload.claimTemplates()
                        .forEach(template -> check(
                                workload.item(),
                                "Its claim " + template.at("/metadata/name").asText(),
                                template.path("spec"),
                                catalogue,
                                verdicts)));
    }

    private static void check(Item item, String subject, JsonNode spec, Catalogue catalogue, Verdicts verdicts) {
        String name = Json.text(spec.path("storageClassName"));
        boolean hasVolume = spec.hasNonNull("volumeName")
                || catalogue.ofKind("PersistentVolume").stream()
                        .anyMatch(volume -> Json.text(volume.object().spec().path("storageClassName"))
                                .equals(name));
        if (hasVolume || catalogue.classOf(spec).isPresent() || Unknown.in(spec)) {
            return;
        }
        List<String> classes = catalogue.ofKind("StorageClass").stream()
                .map(found -> found.object().name())
                .toList();
        if (!spec.hasNonNull("storageClassName")) {
            boolean seesClasses = catalogue.seesWholeCluster()
                    || catalogue.ofKind("StorageClass").stream().anyMatch(Item::isWhole);
            verdicts.certainIf(seesClasses)
                    .fails(item, subject + " names no StorageClass, and no class that is known is the default.");
        } else if (name.isEmpty()) {
            verdicts.certainIf(catalogue.seesAllOf(item.object().namespace()))
                    .fails(item, subject + " has the empty class, which means no provisioner, and names no volume.");
        } else if (catalogue.seesWholeCluster() && !name.equals("gp2")
                || Suggest.nearest(name, classes).isPresent()) {
            verdicts.certainIf(catalogue.seesWholeCluster())
                    .fails(
                            item,
                            subject + " names the StorageClass " + name + ", which nothing provides. "
                                    + Suggest.sentence(name, classes));
        }
    }
}
