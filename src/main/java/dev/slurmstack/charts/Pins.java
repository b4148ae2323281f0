package dev.slurmstack.charts;

import java.util.List;
import java.util.Map;

/** Every version that a stack deploys. */
public final class Pins {
    public static final String SLURMSTACK_VERSION = "0.1.0";
    public static final String KUBERNETES_PROVIDER = "4.32.0";
    public static final String AWS_PROVIDER = "6.83.0";

    public static final String SLINKY_VERSION = "1.2.1";
    public static final String SLURM_VERSION = "26.05.3";

    public static final Chart CERT_MANAGER = Chart.oci("quay.io/jetstack/charts/cert-manager", "v1.21.1");
    public static final Chart SLINKY_CRDS =
            Chart.oci("ghcr.io/slinkyproject/charts/slurm-operator-crds", SLINKY_VERSION);
    public static final Chart SLINKY_OPERATOR =
            Chart.oci("ghcr.io/slinkyproject/charts/slurm-operator", SLINKY_VERSION);
    public static final Chart SLURM = Chart.oci("ghcr.io/slinkyproject/charts/slurm", SLINKY_VERSION);
    public static final Chart NVIDIA_PLUGIN =
            Chart.inRepository("nvidia-device-plugin", "https://nvidia.github.io/k8s-device-plugin", "0.20.0");
    public static final Chart NEURON_PLUGIN = Chart.oci("public.ecr.aws/neuron/neuron-helm-chart", "1.9.0");

    public static final Chart EFA_PLUGIN =
            Chart.inRepository("aws-efa-k8s-device-plugin", "https://aws.github.io/eks-charts", "v0.5.30");

    public static final Chart KEDA = Chart.inRepository("keda", "https://kedacore.github.io/charts", "2.20.2");
    public static final Chart AUTOSCALER =
            Chart.inRepository("cluster-autoscaler", "https://kubernetes.github.io/autoscaler", "9.59.0");

    public static final Chart MONITORING =
            Chart.oci("ghcr.io/prometheus-community/charts/kube-prometheus-stack", "88.5.3");

    private static final List<String> AUTOSCALER_RELEASES =
            List.of("1.29.5", "1.30.7", "1.31.5", "1.32.7", "1.33.6", "1.34.5", "1.35.2", "1.36.1");

    /** These two are set only for a registry of the user's, so that we can name the copy to make. */
    public static final String NEURON_PLUGIN_IMAGE = "public.ecr.aws/neuron/neuron-device-plugin:2.33.1.0";

    public static final String EFA_PLUGIN_IMAGE =
            "602401143452.dkr.ecr.us-west-2.amazonaws.com/eks/aws-efa-k8s-device-plugin:v0.5.20";

    /** No pod runs it. {@code verify} starts it with Pyxis. */
    public static final String ALPINE = "docker.io/library/alpine:3.22.1";

    public static final String MARIADB = "docker.io/library/mariadb:11.8.3";

    /** By their place in the chart's values. They are the chart's own, named so that a registry of the user's can have them. */
    public static final Map<String, String> MONITORING_IMAGES = Map.of(
            "prometheusOperator", "quay.io/prometheus-operator/prometheus-operator:v0.93.1",
            "prometheusOperator.prometheusConfigReloader",
                    "quay.io/prometheus-operator/prometheus-config-reloader:v0.93.1",
            "prometheus.prometheusSpec", "quay.io/prometheus/prometheus:v3.14.0-distroless",
            "alertmanager.alertmanagerSpec", "quay.io/prometheus/alertmanager:v0.34.0",
            "prometheus-node-exporter", "quay.io/prometheus/node-exporter:v1.12.1-distroless",
            "kube-state-metrics", "registry.k8s.io/kube-state-metrics/kube-state-metrics:v2.20.0",
            "grafana", "docker.io/grafana/grafana:13.2.0",
            "grafana.sidecar", "quay.io/kiwigrid/k8s-sidecar:2.10.1");

    public static final String NVIDIA_EXPORTER = "nvcr.io/nvidia/k8s/dcgm-exporter:4.5.3-4.8.2-distroless";
    public static final String NEURON_EXPORTER = "public.ecr.aws/neuron/neuron-monitor:1.12.0";
    public static final String ASCEND_EXPORTER = "swr.cn-south-1.myhuaweicloud.com/ascendhub/npu-exporter:v26.0.0";
    public static final String AMD_EXPORTER = "docker.io/rocm/device-metrics-exporter:v1.5.1";

    /** RDS chooses the patch release. */
    public static final String RDS_MARIADB = "11.4";

    public static final String LUSTRE = "2.15";

    private Pins() {}

    /** A stock Slinky image, such as {@code slurmd}. The chart's own tag has no patch number, and moves. */
    public static String slurmImage(String name) {
        return "ghcr.io/slinkyproject/" + name + ":" + SLURM_VERSION + "-ubuntu26.04";
    }

    /** It runs the scheduler's own code, so each version of Kubernetes has one. */
    public static String autoscalerImage(String kubernetes) {
        return "registry.k8s.io/autoscaling/cluster-autoscaler:v"
                + AUTOSCALER_RELEASES.stream()
                        .filter(release -> release.startsWith(kubernetes + "."))
                        .findFirst()
                        .orElse(kubernetes + ".0");
    }
}
