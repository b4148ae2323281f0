package dev.slurmstack.plan;

/** The names under which components offer values to each other, and to the program. */
public final class Exports {
    public static final String CLUSTER_NAME = "cluster name";
    public static final String VERSION = "Kubernetes version";
    public static final String VPC = "VPC";
    public static final String SECURITY_GROUP = "security group";
    public static final String NODE_ROLE = "node role";
    public static final String NETWORK_ADDONS = "network add-ons";
    public static final String KUBECONFIG = "kubeconfig";
    public static final String READINESS = "readiness";
    public static final String SSH_ADDRESS = "SSH address";

    /** Each of these is followed by a name. */
    public static final String SUBNET = "subnet ";

    public static final String ROUTE_TABLE = "route table ";
    public static final String NODE_GROUP = "node group ";
    public static final String SCALING_GROUP = "Auto Scaling group ";
    public static final String FILE_SYSTEM = "file system ";
    public static final String JOIN_FILE = "join file ";

    private Exports() {}
}
