package dev.slurmstack.feature.accounting;

import dev.slurmstack.data.Late;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.plan.Bundle;
import dev.slurmstack.plan.Extras;
import dev.slurmstack.spec.Mistakes;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Map;
import java.util.Optional;

/** TLS between slurmdbd and a database outside the cluster. Debian's client library sends clear text unless it is told. */
record DatabaseTls(AccountingSpec spec) {
    static final String KEY = "accounting.caBundle";

    private static final String NAME = "slurm-database-ca";
    private static final String FOLDER = "/opt/slurmstack/database";
    private static final String FILE = "ca.pem";

    /** slurmdbd has no plain switch for TLS, but any of its SSL options turns it on. A list of ciphers needs no file. */
    Optional<String> storageParameters() {
        return spec.caBundle()
                .map(bundle -> "SSL_CA=" + FOLDER + "/" + FILE)
                .or(() -> Optional.of("SSL_CIPHER=HIGH").filter(any -> spec.database() == AccountingSpec.Database.RDS));
    }

    Optional<Bundle> bundle(String namespace) {
        return spec.caBundle()
                .map(text -> Bundle.ofSlurm(
                        KEY,
                        scope -> scope.object(
                                "database-ca", KubeObject.configMap(namespace, NAME, Map.of(FILE, text)))));
    }

    /** The library reads the file for each connection, so an edit needs no restart. */
    Extras mount() {
        return Extras.mounted(
                        Extras.configMap(NAME), Extras.at("database-ca", FOLDER).withReadOnly(true))
                .onlyIf(spec.caBundle().isPresent());
    }

    void check(Mistakes mistakes) {
        spec.caBundle().filter(text -> !Late.in(text)).ifPresent(text -> {
            if (spec.database() == AccountingSpec.Database.MARIADB) {
                mistakes.add(KEY, "is for RDS, or a database that exists. Remove it.");
            } else if (text.contains("PRIVATE KEY-----")) {
                mistakes.add(KEY, "holds a private key, which would be stored in a ConfigMap. Give only certificates.");
            } else if (!holdsCertificates(text)) {
                mistakes.add(KEY, "is not a list of PEM certificates. Write {file: PATH} to name the bundle's file.");
            }
        });
    }

    private static boolean holdsCertificates(String text) {
        try {
            return !CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)))
                    .isEmpty();
        } catch (CertificateException e) {
            return false;
        }
    }
}
