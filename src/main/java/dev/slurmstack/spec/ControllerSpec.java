package dev.slurmstack.spec;

import java.util.Optional;

/** slurmctld. */
public record ControllerSpec(
        @Key(
                value =
                        "The DNS name or IP address at which `externalNodes` reach the controller's Service. It needs two-way routing to the pods, without NAT.",
                form = Form.HOST)
        Optional<String> address,

        @Key(
                value =
                        "Runs before slurmctld, as its user (uid 401). A failure fails the pod, and an edit restarts it.",
                holds = Key.Holds.TEXT)
        Optional<String> initScript,

        @Inline PodKeys pod,
        @Inline AdditionsSpec additions) {}
