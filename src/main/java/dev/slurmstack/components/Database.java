package dev.slurmstack.components;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.pulumi.aws.rds.Instance;
import com.pulumi.aws.rds.InstanceArgs;
import com.pulumi.aws.rds.ParameterGroup;
import com.pulumi.aws.rds.ParameterGroupArgs;
import com.pulumi.aws.rds.SubnetGroup;
import com.pulumi.aws.rds.SubnetGroupArgs;
import com.pulumi.aws.rds.inputs.ParameterGroupParameterArgs;
import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.resources.CustomResourceOptions;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.plan.EksPlan;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.plan.RdsPlan;
import dev.slurmstack.spec.AccountingSpec;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** The database of Slurm's accounting, and its password. Make Slurm depend on it. */
public final class Database extends Component {
    private static final int BACKUP_DAYS = 7;

    /** @param given a value for each of {@link Plan#configSecrets()} */
    public Database(
            String name,
            Cluster cluster,
            Plan plan,
            Map<String, Output<String>> given,
            ComponentResourceOptions options) {
        super("Database", name, options);
        Installer installed = new Installer(this, cluster).withConfig(given).install(plan.database());
        plan.eks().flatMap(EksPlan::database).ifPresent(rds -> {
            if (!(cluster instanceof EksCluster eks)) {
                throw new BadInput("a database on RDS needs an EksCluster");
            }
            Output<String> password = installed
                    .secret(Names.DATABASE_SECRET)
                    .applyValue(kept -> Unknown.in(kept)
                            ? kept
                            : new String(Base64.getDecoder().decode(kept), UTF_8));
            new Installer(this, cluster)
                    .withLate(
                            RdsPlan.ADDRESS,
                            rds(name, eks, rds.spec(), password).address())
                    .install(rds.service());
        });
        finish();
    }

    private Instance rds(String name, EksCluster cluster, AccountingSpec spec, Output<String> password) {
        boolean protect = cluster.plan().protect();
        CustomResourceOptions plain = child().provider(cluster.aws()).build();
        var subnets = new SubnetGroup(
                name,
                SubnetGroupArgs.builder()
                        .subnetIds(cluster.subnetIds(cluster.plan().network().controlPlaneZones()))
                        .build(),
                plain);
        // slurmdbd refuses to start when this is far below what it recommends.
        var parameters = new ParameterGroup(
                name,
                ParameterGroupArgs.builder()
                        .family("mariadb" + Pins.RDS_MARIADB)
                        .parameters(ParameterGroupParameterArgs.builder()
                                .name("innodb_lock_wait_timeout")
                                .value("900")
                                .build())
                        .build(),
                plain);
        InstanceArgs.Builder args = InstanceArgs.builder()
                .engine("mariadb")
                .engineVersion(Pins.RDS_MARIADB)
                .instanceClass(spec.instanceClass())
                .allocatedStorage(spec.size().gibibytes())
                .storageType("gp3")
                .storageEncrypted(true)
                .publiclyAccessible(false)
                .dbName(spec.databaseName())
                .username(spec.user())
                .password(password)
                .dbSubnetGroupName(subnets.name())
                .parameterGroupName(parameters.name())
                .vpcSecurityGroupIds(
                        Firewalls.openToNodes(this, name, cluster, new Firewalls.Ports(spec.port(), spec.port()))
                                .applyValue(List::of))
                .backupRetentionPeriod(BACKUP_DAYS)
                .copyTagsToSnapshot(true)
                .applyImmediately(true)
                .deletionProtection(protect)
                .skipFinalSnapshot(true);
        return new Instance(
                name, args.build(), child(protect).provider(cluster.aws()).build());
    }
}
