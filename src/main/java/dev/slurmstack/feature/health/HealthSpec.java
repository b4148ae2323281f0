package dev.slurmstack.feature.health;

import dev.slurmstack.spec.Form;
import dev.slurmstack.spec.Key;
import dev.slurmstack.spec.PoolSpec;
import java.time.Duration;
import java.util.Map;

/** Checks of each worker's machine. */
public record HealthSpec(
        @Key(value = "How often the passive checks run, beside before and after each job.", orElse = "5m")
        Duration interval,

        @Key(value = "A worker fails when its own disk is this full, in percent.", orElse = "95", min = 1, max = 100)
        int diskPercent,

        @Key(
                value =
                        "More passive checks by name, in bash. Each runs as root for at most 20 seconds, and its last line is the reason.",
                form = Form.NAME,
                holds = Key.Holds.TEXT)
        Map<String, String> scripts,

        @Key(value = "How often the active checks run on each idle worker.", orElse = "24h")
        Duration activeInterval,

        @Key(
                value = "More active checks by name, in bash. Each has the whole worker for at most 30 minutes.",
                form = Form.NAME,
                holds = Key.Holds.TEXT)
        Map<String, String> activeScripts,

        @Key("Replace a machine that has failed a check, once it has no job.")
        boolean replaceNodes,

        @Key(
                value = "The most machines of one pool that are replaced within a day.",
                orElse = "2",
                min = 1,
                max = PoolSpec.MOST_NODES)
        int maxReplacements) {}
