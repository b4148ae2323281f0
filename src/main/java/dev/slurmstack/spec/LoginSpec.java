package dev.slurmstack.spec;

import dev.slurmstack.eks.Cidr;
import java.util.List;
import java.util.Optional;

/** The pods that people log in to. */
public record LoginSpec(
        @Key(value = "The number of login pods.", orElse = "1", max = 100)
        int replicas,

        @Key(
                "Puts a load balancer in front of SSH, open only to these address ranges. Default: SSH is reachable only inside the cluster.")
        List<Cidr> allowedCidrs,

        @Key(
                value =
                        "On EKS, the load balancer that `allowedCidrs` makes: a Network Load Balancer that is `public` or `internal` to the VPC, or a public Classic one. It cannot change while it exists.",
                orElse = "classic")
        LoadBalancer loadBalancer,

        @Key(
                value =
                        "A script that runs as root before sshd. If it fails, the pod fails. Editing it restarts the pod.",
                holds = Key.Holds.TEXT)
        Optional<String> initScript,

        @Inline DataSpec data,
        @Inline PodKeys pod,
        @Inline AdditionsSpec additions) {
    public enum LoadBalancer {
        CLASSIC,
        PUBLIC,
        INTERNAL
    }
}
