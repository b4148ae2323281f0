package dev.slurmstack.plan;

/** The names of what we create in Kubernetes. Users' scripts and state depend on them. */
public final class Names {
    /** Not cert-manager's or Slinky's usual one, which an existing cluster may have and we must never adopt. */
    public static final String SYSTEM_NAMESPACE = "slurmstack-system";

    public static final String SLURM_RELEASE = "slurm";
    public static final String CONTROLLER = "slurm-controller";
    public static final String LOGIN_SET = "main";
    public static final String LOGIN = "slurm-login-" + LOGIN_SET;
    public static final String STATE_CLAIM = "slurm-controller-state";
    public static final String SLURM_KEY_SECRET = "slurm-auth-slurm";
    public static final String SLURM_KEY = "slurm.key";
    public static final String JWT_KEY_SECRET = "slurm-auth-jwt";
    public static final String JWT_KEY = "jwt.key";
    public static final String READINESS_JOB = "slurm-ready";
    public static final String STORAGE_CLASS = "gp3";
    public static final String RETAINING_CLASS = "slurmstack-retained";
    public static final String SERVICE_PRIORITY = "slurmstack-services";

    /** The gate writes what it found into this annotation of its Job. */
    public static final String REPORT = "slurmstack.dev/report";

    /** And where SSH is reached into this one. */
    public static final String SSH_ADDRESS = "slurmstack.dev/ssh-address";

    public static final String KEEPER = "slurm-keeper";

    /** The ConfigMap that tells the keeper and the gate what the stack says. */
    public static final String WANTED = "slurm-wanted";

    /** The ConfigMap in which the keeper remembers what it has done. */
    public static final String LEDGER = "slurm-ledger";

    /** The ConfigMap that names each pool's present node group. */
    public static final String NODE_GROUPS = "slurm-node-groups";

    public static final String PULL_SECRET = "slurmstack-registry";
    public static final String AGENT = "slurm-node-agent";
    public static final String DATABASE_SECRET = "slurm-database";
    public static final String DATABASE_KEY = "password";

    private Names() {}

    public static String nodeSet(String pool) {
        return "slurm-worker-" + pool;
    }

    /** The ConfigMap of a role's scripts. */
    public static String initScripts(String role) {
        return "slurm-init-" + role;
    }
}
