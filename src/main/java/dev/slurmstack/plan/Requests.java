package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.eks.Addon;
import dev.slurmstack.kube.Placement;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.spec.PodKeys;
import dev.slurmstack.spec.StackSpec;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What our service pods ask for. The charts ask for nothing, which makes slurmctld the first pod to be evicted. */
public final class Requests {
    static final Resources CERT_MANAGER = Resources.of(20, 96);
    static final Resources OPERATOR = Resources.of(100, 256);
    static final Resources WEBHOOK = Resources.of(50, 128);
    static final Resources CONTROLLER = Resources.of(500, 1024);
    static final Resources REST_API = Resources.of(100, 128);
    static final Resources LOGIN = Resources.of(250, 512);
    static final Resources READINESS = Resources.of(50, 128);
    static final Resources KEEPER = Resources.of(50, 128);
    static final Resources DEVICE_PLUGIN = Resources.of(20, 64);

    /** A sidecar or init container of the operator's. */
    static final Resources HELPER = Resources.of(10, 32);

    /** What all replicas of a service ask for, and where they may run. */
    public record Service(Placement placement, Resources requests) {
        boolean mayRunOn(Pool pool) {
            return placement.admits(pool.nodes());
        }
    }

    /** What a pod asks for that runs on each node of some pools. */
    public record OnNodes(Predicate<Pool> pools, Resources requests) {}

    private Requests() {}

    /** An init container of ours. */
    public static ContainerBuilder helper(String name, String image, List<String> command) {
        return new ContainerBuilder()
                .withName(name)
                .withImage(image)
                .withCommand(command)
                .withResources(HELPER.asRequests());
    }

    /** A limit that is below our request lowers it, or the API server would refuse the pod. */
    static Resources requested(Resources usual, PodKeys role) {
        Resources limits = Resources.of(role.resources().limits());
        return usual.overriddenBy(limits.only(name ->
                        usual.get(name) == 0 || limits.get(name) < usual.get(name) || Resources.isExtended(name)))
                .overriddenBy(Resources.of(role.resources().requests()));
    }

    /** A container's {@code resources}. */
    static ObjectNode resources(Resources usual, PodKeys role) {
        return obj(
                "requests",
                requested(usual, role),
                "limits",
                Resources.of(role.resources().limits()));
    }

    static List<Service> ofServices(Site site) {
        StackSpec spec = site.spec();
        Resources plain = site.addons().stream()
                .map(Addon::serviceRequests)
                .reduce(
                        READINESS
                                .plus(KEEPER)
                                .plus(CERT_MANAGER.times(spec.certManager() == StackSpec.CertManager.INSTALL ? 4 : 0)),
                        Resources::plus);
        List<Service> services = new ArrayList<>(List.of(
                new Service(site.placement(), plain),
                new Service(site.placementOf(spec.operator()), requested(OPERATOR, spec.operator())),
                new Service(site.placementOf(spec.webhook()), requested(WEBHOOK, spec.webhook())),
                service(site, SlurmPod.controller(site), CONTROLLER, HELPER.times(2), 1),
                service(site, SlurmPod.restApi(site), REST_API, Resources.NONE, 1),
                service(
                        site,
                        SlurmPod.login(site),
                        LOGIN,
                        Resources.NONE,
                        spec.login().replicas())));
        services.addAll(Needs.of(site).services());
        return services;
    }

    public static Service service(Site site, SlurmPod role, Resources usual, Resources beside, int replicas) {
        Resources pod = requested(usual, role.keys())
                .max(role.extras().startRequests())
                .plus(role.extras().requests())
                .plus(beside);
        return new Service(site.placementOf(role.keys()), pod.times(replicas));
    }

    /** The DaemonSets that we put on each node of the pool. */
    static Resources ofDaemons(Site site, Pool pool) {
        Resources plugins = pool.group().isPresent() && pool.accelerator().isPresent() ? DEVICE_PLUGIN : Resources.NONE;
        Stream<Resources> ofFeatures = Needs.of(site).onNodes().stream()
                .filter(pod -> pod.pools().test(pool))
                .map(OnNodes::requests);
        return Stream.concat(site.addons().stream().map(Addon::onEveryNode), ofFeatures)
                .reduce(pool.hasEfa() ? plugins.plus(DEVICE_PLUGIN) : plugins, Resources::plus);
    }
}
