package dev.slurmstack.spec;

import dev.slurmstack.eks.Cidr;
import java.util.List;
import java.util.Optional;

/** The pods that people log in to. */
public record LoginSpec(
        @Key(value = "The number of login pods.", orElse = "1", max = 100)
        int replicas,

        @Key("Put a load balancer before SSH, open to these ranges alone. Default: reachable inside the cluster only.")
        List<Cidr> allowedCidrs,

        @Key(
                value = "Runs as root before sshd. A failure fails the pod, and an edit restarts it.",
                holds = Key.Holds.TEXT)
        Optional<String> initScript,

        @Inline DataSpec data,
        @Inline PodKeys pod,
        @Inline AdditionsSpec additions) {}
