package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.spec.AccountingSpec;
import java.util.Optional;

/**
 * slurmdbd's database on RDS.
 *
 * @param service gives it a name that is known in a preview, so that the Slurm release's values are too
 */
public record RdsPlan(AccountingSpec spec, Bundle service) {
    public static final String ADDRESS = Late.of("the database's address");
    static final String SERVICE = "slurm-rds";

    static Optional<RdsPlan> of(Site site) {
        KubeObject service = KubeObject.of(
                "v1",
                "Service",
                site.namespace(),
                SERVICE,
                obj("spec", obj("type", "ExternalName", "externalName", ADDRESS)));
        return site.spec()
                .accounting()
                .filter(spec -> spec.database() == AccountingSpec.Database.RDS)
                .map(spec -> new RdsPlan(spec, Bundle.EMPTY.then(new Part.Manifest("address", service))));
    }
}
