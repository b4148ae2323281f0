package dev.slurmstack.plan;

import dev.slurmstack.eks.Addon;
import dev.slurmstack.kube.Resources;

/** What our service pods ask for. The charts ask for nothing, which makes slurmctld the first pod to be evicted. */
final class Requests {
    static final Resources CERT_MANAGER = Resources.of(20, 96);
    static final Resources OPERATOR = Resources.of(100, 256);
    static final Resources WEBHOOK = Resources.of(50, 128);
    static final Resources CONTROLLER = Resources.of(500, 1024);
    static final Resources REST_API = Resources.of(100, 128);
    static final Resources LOGIN = Resources.of(250, 512);
    static final Resources READINESS = Resources.of(50, 64);
    static final Resources DEVICE_PLUGIN = Resources.of(20, 64);

    /** A sidecar or init container of the operator's. */
    static final Resources HELPER = Resources.of(10, 32);

    private Requests() {}

    /** All service pods together. */
    static Resources ofServices(Site site) {
        Resources ours = CERT_MANAGER
                .times(4)
                .plus(OPERATOR)
                .plus(WEBHOOK)
                .plus(CONTROLLER)
                .plus(HELPER.times(2))
                .plus(REST_API)
                .plus(LOGIN)
                .plus(READINESS);
        return site.addons().stream().map(Addon::serviceRequests).reduce(ours, Resources::plus);
    }

    /** The DaemonSets that we put on each node of the pool. */
    static Resources ofDaemons(Site site, Pool pool) {
        Resources plugins = pool.group().isPresent() && pool.accelerator().isPresent() ? DEVICE_PLUGIN : Resources.NONE;
        return site.addons().stream().map(Addon::onEveryNode).reduce(plugins, Resources::plus);
    }
}
