package dev.slurmstack.feature.health;

import dev.slurmstack.spec.Form;
import dev.slurmstack.spec.Key;
import dev.slurmstack.spec.PoolSpec;
import java.time.Duration;
import java.util.Map;

/** Checks of each worker's machine. */
public record HealthSpec(
        @Key(
                value =
                        "How often the passive checks run. These are the quick ones, which also run before and after each job.",
                orElse = "5m")
        Duration interval,

        @Key(
                value = "A worker fails the disk check when its own disk is this full, in percent.",
                orElse = "95",
                min = 1,
                max = 100)
        int diskPercent,

        @Key(
                value =
                        "Passive checks of your own by name, as bash scripts. Each runs as root for at most 20 seconds. If it fails, its last line of output becomes the reason for the drain.",
                form = Form.NAME,
                holds = Key.Holds.TEXT)
        Map<String, String> scripts,

        @Key(
                value =
                        "How often the active checks run on each worker. These need the whole worker, so they wait until it is idle.",
                orElse = "24h")
        Duration activeInterval,

        @Key(
                value = "Active checks of your own by name, as bash scripts. Each may run for at most 30 minutes.",
                form = Form.NAME,
                holds = Key.Holds.TEXT)
        Map<String, String> activeScripts,

        @Key("Replaces a machine that has failed a check, once it has no job.")
        boolean replaceNodes,

        @Key(
                value = "The most machines of one pool that are replaced within a day.",
                orElse = "2",
                min = 1,
                max = PoolSpec.MOST_NODES)
        int maxReplacements) {}
