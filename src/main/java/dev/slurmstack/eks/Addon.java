package dev.slurmstack.eks;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Placement;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.kube.Toleration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The managed add-ons whose pods we know. Their requests are the upstream charts' defaults, rounded up. */
public enum Addon {
    VPC_CNI("vpc-cni", "", "aws-node", Resources.of(50, 0), ""),
    KUBE_PROXY("kube-proxy", "", "kube-proxy", Resources.of(100, 0), ""),
    POD_IDENTITY("eks-pod-identity-agent", "", "eks-pod-identity-agent", Resources.NONE, ""),
    COREDNS("coredns", "coredns", "", Resources.NONE, ""),
    EBS("aws-ebs-csi-driver", "ebs-csi-controller", "ebs-csi-node", Resources.of(30, 120), "ebs.csi.aws.com"),
    EFS("aws-efs-csi-driver", "efs-csi-controller", "efs-csi-node", Resources.of(30, 160), "efs.csi.aws.com"),
    FSX("aws-fsx-csi-driver", "fsx-csi-controller", "fsx-csi-node", Resources.of(30, 200), "fsx.csi.aws.com"),
    S3("aws-mountpoint-s3-csi-driver", "s3-csi-controller", "s3-csi-node", Resources.of(30, 120), "s3.csi.aws.com");

    /** The one add-on whose rights follow from the stack file runs under this. */
    public static final String S3_ACCOUNT = "s3-csi-driver-sa";

    public static final String NAMESPACE = "kube-system";

    /** The ConfigMap in which the VPC CNI's add-on writes {@link #ENFORCES_POLICIES}. */
    public static final String CNI_SETTINGS = "amazon-vpc-cni";

    public static final String ENFORCES_POLICIES = "enable-network-policy-controller";

    private static final int REPLICAS = 2;

    private final String addonName;
    private final String deployment;
    private final String daemonSet;
    private final Resources onEveryNode;
    private final String csiDriver;

    Addon(String addonName, String deployment, String daemonSet, Resources onEveryNode, String csiDriver) {
        this.addonName = addonName;
        this.deployment = deployment;
        this.daemonSet = daemonSet;
        this.onEveryNode = onEveryNode;
        this.csiDriver = csiDriver;
    }

    public static Optional<Addon> named(String name) {
        return Arrays.stream(values())
                .filter(addon -> addon.addonName.equals(name))
                .findFirst();
    }

    public String addonName() {
        return addonName;
    }

    public String csiDriver() {
        return csiDriver;
    }

    /** Whether it has a Deployment, and so stays degraded until there are nodes for it. */
    public boolean needsNodes() {
        return !deployment.isEmpty();
    }

    public Resources onEveryNode() {
        return onEveryNode;
    }

    /** What all replicas of its Deployment ask for. */
    public Resources serviceRequests() {
        return needsNodes() ? deploymentRequests().times(replicas()) : Resources.NONE;
    }

    /** Whether its configuration's schema is known to have an affinity. EKS refuses what a schema lacks. */
    public boolean takesAffinity() {
        return this == COREDNS || this == EBS;
    }

    /** Where in the add-on's configuration a workload of this kind is placed. */
    public String placementPath(String kind) {
        if (csiDriver.isEmpty()) {
            return "";
        }
        return kind.equals("DaemonSet") ? "node" : "controller";
    }

    /** The Deployment's own tolerations. A configured list replaces them. */
    public List<Toleration> defaultTolerations() {
        Toleration critical = Toleration.exists("CriticalAddonsOnly", "");
        return switch (this) {
            case COREDNS ->
                List.of(critical, Toleration.exists("node-role.kubernetes.io/control-plane", Taint.NO_SCHEDULE));
            case S3 -> List.of();
            case EFS -> List.of(critical, Toleration.exists("efs.csi.aws.com/agent-not-ready", ""));
            default ->
                List.of(critical, new Toleration("", Toleration.EXISTS, "", Taint.NO_EXECUTE, Optional.of(300L)));
        };
    }

    /** Stand-ins for the workloads that EKS makes from the configuration. */
    public List<KubeObject> workloads(JsonNode configuration) {
        List<KubeObject> workloads = new ArrayList<>();
        if (needsNodes()) {
            ObjectNode settings = Json.merge(
                    obj(
                            "replicaCount",
                            replicas(),
                            "tolerations",
                            defaultTolerations(),
                            "resources",
                            deploymentRequests().asRequests()),
                    Json.at(configuration, placementPath("Deployment")));
            workloads.add(workload("Deployment", deployment, obj("replicas", settings.path("replicaCount")), settings));
        }
        if (!daemonSet.isEmpty()) {
            JsonNode given = Json.at(configuration, placementPath("DaemonSet"));
            ObjectNode settings = Json.merge(obj("resources", onEveryNode.asRequests()), given);
            boolean hasSwitch = this == EBS || this == FSX || this == S3;
            if (hasSwitch ? given.path("tolerateAllTaints").asBoolean(true) : !given.has("tolerations")) {
                settings.set("tolerations", arr(Toleration.exists("", "")));
            }
            workloads.add(workload("DaemonSet", daemonSet, obj(), settings));
        }
        return workloads;
    }

    private int replicas() {
        return this == S3 ? 1 : REPLICAS;
    }

    private Resources deploymentRequests() {
        return this == COREDNS ? Resources.of(100, 70) : Resources.of(60, 240);
    }

    private KubeObject workload(String kind, String name, ObjectNode spec, ObjectNode settings) {
        ObjectNode container = obj(
                "name",
                name,
                "image",
                "stand-in/" + addonName + ":managed-by-eks",
                "resources",
                settings.path("resources"));
        ObjectNode pod = obj("containers", arr(container));
        Placement.FIELDS.forEach(field -> pod.setAll(obj(field, Json.unlessEmpty(settings.path(field)))));
        if (kind.equals("DaemonSet") && this != EBS && this != FSX && this != S3) {
            pod.put("hostNetwork", true);
        }
        if (kind.equals("DaemonSet") && !csiDriver.isEmpty()) {
            pod.set(
                    "volumes",
                    arr(obj("name", "plugin", "hostPath", obj("path", "/var/lib/kubelet/plugins/" + csiDriver))));
        }
        return KubeObject.workload(kind, NAMESPACE, name, Map.of("k8s-app", name), spec, pod);
    }
}
