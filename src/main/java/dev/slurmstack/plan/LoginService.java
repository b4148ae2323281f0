package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Late;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.spec.LoginSpec;
import java.util.regex.Pattern;

/** The Service before login's SSH. The chart's default is a LoadBalancer that is open to the world. */
record LoginService(Site site) {
    private static final String AWS = "service.beta.kubernetes.io/aws-load-balancer-";
    private static final String SSHD = "extraSshdConfig";

    /** A Network Load Balancer silently drops a connection that is idle for 350 seconds. */
    private static final String KEEP_ALIVE = "ClientAliveInterval 120\n";

    private static final Pattern OWN_KEEP_ALIVE = Pattern.compile("(?im)^\\s*ClientAliveInterval\\b");

    private LoginSpec login() {
        return site.spec().login();
    }

    private boolean isNetworkLoadBalancer() {
        return !login().allowedCidrs().isEmpty() && login().loadBalancer() != LoginSpec.LoadBalancer.CLASSIC;
    }

    ObjectNode values() {
        if (login().allowedCidrs().isEmpty()) {
            return obj("spec", obj("type", "ClusterIP"));
        }
        return obj(
                "metadata",
                Json.when(site.spec().eks().isPresent(), obj("annotations", annotations())),
                "spec",
                obj("type", "LoadBalancer", "loadBalancerSourceRanges", login().allowedCidrs()));
    }

    private ObjectNode annotations() {
        ObjectNode tags = obj(AWS + "additional-resource-tags", Labels.describe(site.tags()));
        if (!isNetworkLoadBalancer()) {
            // By default it cuts an SSH session that is idle for a minute.
            return Json.merge(obj(AWS + "connection-idle-timeout", "3600"), tags);
        }
        // Slinky's operator never removes an annotation, so each is set even where it has its default.
        return Json.merge(
                obj(
                        AWS + "type",
                        "nlb",
                        AWS + "internal",
                        Boolean.toString(login().loadBalancer() == LoginSpec.LoadBalancer.INTERNAL),
                        AWS + "cross-zone-load-balancing-enabled",
                        "true",
                        // Otherwise sessions pass through workers' nodes, and end when one of those goes.
                        AWS + "target-node-labels",
                        Labels.describe(site.placementOf(login().pod()).nodeSelector())),
                tags);
    }

    /** In front of the other settings, which may end in a Match block. */
    void keepSessionsAlive(PodValues pod) {
        String others = Json.text(pod.at(SSHD));
        if (isNetworkLoadBalancer()
                && !Late.in(others)
                && !OWN_KEEP_ALIVE.matcher(others).find()) {
            pod.values().put(SSHD, KEEP_ALIVE + others);
        }
    }
}
