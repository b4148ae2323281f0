package dev.slurmstack.spec;

import java.util.Optional;

/** slurmctld. */
public record ControllerSpec(
        @Key(
                value =
                        "The DNS name or IP address at which the hosts of `externalNodes` reach the controller's Service.",
                form = Form.HOST)
        Optional<String> address,

        @Key(
                value =
                        "A script that runs before slurmctld, as slurmctld's user (uid 401). If it fails, the pod fails. Editing it restarts the pod.",
                holds = Key.Holds.TEXT)
        Optional<String> initScript,

        @Inline PodKeys pod,
        @Inline AdditionsSpec additions) {}
