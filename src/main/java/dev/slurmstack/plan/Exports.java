package dev.slurmstack.plan;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Late;
import dev.slurmstack.declare.Scope;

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

    private static final String LATER = "export ";

    private Exports() {}

    /** Stands for an export in the Slurm release's values, which features write before there is a scope. */
    public static String later(String name) {
        return Late.of(name, LATER + name);
    }

    /** A copy of the values, with the exports in the place of what {@link #later} gave. */
    static ObjectNode filledIn(ObjectNode values, Scope scope) {
        return (ObjectNode) Json.mapTexts(
                values,
                text -> Late.whole(text)
                        .filter(name -> name.startsWith(LATER))
                        .map(name -> scope.imported(name.substring(LATER.length())))
                        .orElse(text));
    }
}
