package dev.slurmstack.spec;

import dev.slurmstack.data.Words;
import dev.slurmstack.eks.Cidr;
import java.util.List;

/** Checks on the load balancer before SSH. */
record LoginChecks(StackSpec spec, Mistakes mistakes) {
    void run() {
        LoginSpec login = spec.login();
        if (spec.eks().isEmpty()) {
            mistakes.addIf(
                    spec.existing().isPresent() && login.loadBalancer() != LoginSpec.LoadBalancer.CLASSIC,
                    "login.loadBalancer",
                    "is for EKS. Remove it, and put your cluster's annotations in `login.values.service.metadata`.");
            return;
        }
        List<Cidr> unreachable =
                login.allowedCidrs().stream().filter(Cidr::isPrivate).toList();
        if (login.loadBalancer() != LoginSpec.LoadBalancer.INTERNAL && !unreachable.isEmpty() && !hasOwnService()) {
            mistakes.advise(
                    "login.allowedCidrs",
                    "has the private " + Words.some(unreachable)
                            + ", and a public load balancer sees only public addresses, so nobody there can log in.",
                    "List the public addresses that people come from, or set `login.loadBalancer: internal`.");
        }
    }

    /** Raw values may have made it internal. */
    private boolean hasOwnService() {
        return spec.login().pod().values().filter(raw -> raw.has("service")).isPresent()
                || spec.values().toString().contains("aws-load-balancer-");
    }
}
