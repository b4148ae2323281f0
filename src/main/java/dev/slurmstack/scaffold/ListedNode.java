package dev.slurmstack.scaffold;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.eks.Vendor;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.policy.model.Node;
import dev.slurmstack.spec.Form;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One Node of a list, as far as it decides a pool. */
record ListedNode(Node node, Resources capacity, boolean ready) {
    /** Kubernetes and autoscalers put these on a node for a while. */
    private static final Pattern PASSING = Pattern.compile(
            "node\\.kubernetes\\.io/.*|node\\.cloudprovider\\.kubernetes\\.io/.*|ToBeDeletedByClusterAutoscaler|karpenter\\.sh/(disrupt.*|unregistered)|.*agent-not-ready|.*impending-node-termination");

    private static final Pattern OFFERED = Pattern.compile(Form.RESOURCE.pattern());

    static ListedNode read(KubeObject object) {
        Node node = Node.read(object, false);
        JsonNode status = object.json().path("status");
        return new ListedNode(
                node,
                node.allocatable().overriddenBy(Resources.read(status.path("capacity"))),
                !status.has("conditions") || object.isReady());
    }

    /** Why no worker can count on it. */
    Optional<String> flaw() {
        if (taints().contains(Node.CORDON)) {
            return Optional.of("is cordoned");
        } else if (!ready) {
            return Optional.of("is not ready");
        } else if (!node.labels().getOrDefault(Labels.OS, "linux").equals("linux")) {
            return Optional.of("does not run Linux");
        } else if (node.labels()
                        .getOrDefault("eks.amazonaws.com/compute-type", "")
                        .equals("fargate")
                || node.labels().getOrDefault("type", "").equals("virtual-kubelet")) {
            return Optional.of("is not a machine, and takes only pods that are meant for it");
        } else if (offers().get(Resources.CPU) == 0 || offers().get(Resources.MEMORY) == 0) {
            return Optional.of("reports no CPU or memory");
        } else if (taints().stream()
                .anyMatch(taint -> taint.key().matches("node-role\\.kubernetes\\.io/(control-plane|master)"))) {
            return Optional.of("belongs to the control plane");
        }
        return taints().stream()
                .filter(taint -> PASSING.matcher(taint.key()).matches())
                .map(taint -> "has the taint " + taint)
                .findFirst()
                .or(() -> capacity.amounts().keySet().stream()
                        .filter(name -> vendorOf(name).isPresent() && offers().get(name) < capacity.get(name))
                        .findFirst()
                        .map(name -> "offers " + offers().get(name) + " of its " + capacity.get(name) + " " + name));
    }

    List<Taint> taints() {
        return node.taints().stream()
                .filter(Taint::repels)
                .sorted(Comparator.comparing(Taint::toString))
                .toList();
    }

    Resources offers() {
        return node.allocatable()
                .only(name ->
                        OFFERED.matcher(name).matches() && node.allocatable().get(name) > 0);
    }

    /** The resource of its accelerators. */
    Optional<String> accelerator() {
        return offers().amounts().keySet().stream()
                .filter(name -> vendorOf(name).isPresent())
                .findFirst();
    }

    /** Ascend's plugin names its resource after the model. */
    static Optional<Vendor> vendorOf(String resource) {
        return Stream.of(Vendor.values())
                .filter(vendor -> resource.equals(vendor.resource())
                        || vendor == Vendor.ASCEND && resource.matches("huawei\\.com/Ascend[0-9]+[A-Za-z0-9]*"))
                .findFirst();
    }

    /** Nodes of one pool agree in these. Memory is compared apart, since alike machines differ a little in it. */
    List<String> kind() {
        return List.of(
                node.pool(),
                node.labels().getOrDefault(Labels.INSTANCE_TYPE, ""),
                node.labels().getOrDefault(Labels.ARCH, ""),
                node.labels().getOrDefault("nvidia.com/gpu.product", ""),
                taints().toString(),
                accelerator().map(name -> name + "=" + offers().get(name)).orElse(""),
                Long.toString(capacity.get(Resources.CPU)));
    }
}
