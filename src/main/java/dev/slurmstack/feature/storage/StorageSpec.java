package dev.slurmstack.feature.storage;

import dev.slurmstack.kube.Quantity;
import dev.slurmstack.spec.Form;
import dev.slurmstack.spec.Key;
import java.util.Optional;

/** A file system that login and workers share. */
public record StorageSpec(
        @Key("An encrypted EFS file system. Give this or `fsxLustre`.")
        Optional<Efs> efs,

        @Key("An encrypted, persistent FSx for Lustre file system.")
        Optional<Lustre> fsxLustre,

        @Key(value = "Where it is mounted.", form = Form.PATH)
        String mountPath) {
    public record Efs(
            @Key(value = "How throughput is paid for.", orElse = "elastic")
            Throughput throughput) {}

    public record Lustre(
            @Key("1200Gi, or a multiple of 2400Gi. It can grow, and cannot shrink.")
            Quantity size,

            @Key(
                    value = "Its zone. Traffic from other zones is charged. Default: the first of `eks.zones`.",
                    form = Form.ZONE)
            Optional<String> zone,

            @Key(value = "MB/s for each TiB: 125, 250, 500 or 1000.", orElse = "250")
            int throughput) {}

    public enum Throughput {
        ELASTIC,
        BURSTING
    }
}
