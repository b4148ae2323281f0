package dev.slurmstack.tools;

/** The programs that come from conda-forge, each with its pinned package. */
public enum Tool {
    PULUMI("pulumi", "pulumi-core", "3.125.0"),
    ETCD("etcd", "etcd", "3.4.16"),
    API_SERVER("kube-apiserver", "kubernetes-server", "1.34.3"),
    SCHEDULER("kube-scheduler", "kubernetes-server", "1.34.3"),
    CONTROLLER_MANAGER("kube-controller-manager", "kubernetes-server", "1.34.3"),
    KUBECTL("kubectl", "kubernetes-client", "1.34.3"),
    HELM("helm", "kubernetes-helm", "4.2.0"),
    SHELLCHECK("shellcheck", "shellcheck", "0.11.0");

    private final String program;
    private final String condaPackage;
    private final String version;

    Tool(String program, String condaPackage, String version) {
        this.program = program;
        this.condaPackage = condaPackage;
        this.version = version;
    }

    public String program() {
        return program;
    }

    String condaSpec() {
        return condaPackage + "=" + version;
    }
}
