package dev.slurmstack.spec;

import java.util.Optional;

/** A file system that login and workers share. */
public record StorageSpec(
        @Key("An encrypted EFS file system.") Optional<Efs> efs,

        @Key(value = "Where it is mounted.", form = Form.PATH)
        String mountPath) {
    public record Efs(
            @Key(value = "How throughput is paid for.", orElse = "elastic")
            Throughput throughput) {}

    public enum Throughput {
        ELASTIC,
        BURSTING
    }
}
