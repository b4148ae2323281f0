package dev.slurmstack.components;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;

import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Exports;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A component that ends with a Slurm cluster on which jobs have run. */
abstract class SlurmOutputs extends Component {
    SlurmOutputs(String type, String name, Composition composition, ComponentResourceOptions options) {
        super(type, name, obj(), composition, options);
    }

    /** Where Slurm runs. */
    public Output<String> namespace() {
        return Output.of(composition.plan().namespace());
    }

    /** The names of Slurm's partitions. */
    public Output<List<String>> partitions() {
        return Output.of(List.copyOf(composition.plan().spec().partitionNames()));
    }

    /** The login pods' load balancer, or without one their Service's name inside the cluster. */
    public Output<String> sshAddress() {
        return registrar.output(Exports.SSH_ADDRESS);
    }

    /** Opens a shell on a login pod, once kubectl has the cluster's kubeconfig. */
    public Output<String> loginCommand() {
        return Output.of(composition.plan().loginCommand());
    }

    /** What the gate found when it last ran: a line with the time, and then one for each warning and each job. */
    public Output<String> report() {
        return registrar.output(Exports.READINESS);
    }

    /** The id of each file system, by its name. */
    public Output<Map<String, String>> fileSystemIds() {
        return registrar.asOne(Exports.FILE_SYSTEM);
    }

    /** A secret: the files, by name, with which a bare-metal host joins. Empty when there is no such host. */
    public Optional<Output<Map<String, String>>> joinBundle() {
        return registrar.child(Slurm.class).joinBundle();
    }

    @Override
    Map<String, Output<?>> outputs() {
        return Map.of(
                "namespace",
                namespace(),
                "partitions",
                partitions(),
                "sshAddress",
                sshAddress(),
                "fileSystemIds",
                fileSystemIds());
    }

    /** Pulumi shows a Job's message only when it fails, and a green {@code up} must still name a node that is down. */
    final void warnOfWhatTheGateFound() {
        var log = Noise.log();
        report().applyValue(report -> {
            if (report.contains("\nwarning: ")) {
                log.warn(report.lines()
                        .filter(line -> !line.startsWith("passed: "))
                        .map(line -> line.replaceFirst("^warning: ", ""))
                        .collect(joining("\n")));
            }
            return report;
        });
    }
}
