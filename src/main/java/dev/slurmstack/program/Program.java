package dev.slurmstack.program;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.pulumi.Context;
import com.pulumi.core.Output;
import com.pulumi.exceptions.RunException;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.charts.ChartRenderer;
import dev.slurmstack.components.Stack;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Words;
import dev.slurmstack.plan.JoinPlan;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.policy.rules.PolicyConfig;
import dev.slurmstack.policy.rules.Report;
import dev.slurmstack.preflight.Preflight;
import dev.slurmstack.spec.StackFile;
import dev.slurmstack.tools.ToolFailure;
import java.nio.file.Path;
import java.util.Map;

/** The whole program, for our {@link Main} and for a user's own. */
public final class Program {
    private Program() {}

    /** Deploys the stack file that Pulumi's config names in {@code stackFile}. */
    public static Stack run(Context context) {
        try {
            String path = context.config()
                    .get("stackFile")
                    .orElseThrow(() -> new BadInput("no stack file is set. Run: pulumi config set stackFile stacks/"
                            + context.stackName() + ".yaml"));
            return run(context, StackFile.read(Path.of(path)));
        } catch (BadInput | ToolFailure e) {
            // The SDK prints this kind without a stack trace.
            throw new RunException(e.getMessage());
        }
    }

    /** Runs the rules first, so that a refused stack creates nothing, whatever flags {@code pulumi} was given. */
    public static Stack run(Context context, StackFile file) {
        Noise.exitQuietlyOnHangUp();
        Noise.pauseWhileWaiting();
        Noise.keepSecretsOutOfDebug(context.log());
        Plan plan = Plan.of(file);
        Report report = new Preflight(ChartRenderer.fromEnvironment(), PolicyConfig.find(Path.of(PolicyConfig.FILE)))
                .check(plan);
        if (report.refuses()) {
            throw new RunException(file.path() + " is refused, and nothing was changed.\n\n" + report.text()
                    + "\nThis check takes its levels and waivers from " + PolicyConfig.FILE + ", or from the file that "
                    + PolicyConfig.VARIABLE + " names.");
        }
        if (!report.findings().isEmpty() || !report.notChecked().isEmpty()) {
            context.log()
                    .warn(report.summary() + " To read them: slurmstack check "
                            + Words.shellWord(file.path().toString()));
        }
        Map<String, Output<String>> secrets = plan.configSecrets().stream()
                .collect(toMap(
                        key -> key,
                        key -> Output.ofSecret(context.config()
                                .get(key)
                                .orElseThrow(() -> new RunException(file.path() + " needs the secret " + key
                                        + ". Run: pulumi config set --secret " + key)))));
        plan.join().ifPresent(join -> context.log().info(JoinPlan.ROUTING));
        var stack = new Stack(plan.name(), plan, secrets, ComponentResourceOptions.Empty);
        context.export("kubeconfig", stack.cluster().kubeconfig());
        context.export("loginCommand", Output.of(plan.loginCommand()));
        stack.slurm().joinBundle().ifPresent(bundle -> context.export("joinBundle", bundle));
        context.export("sshAddress", stack.readiness().sshAddress());
        context.export("readiness", stack.readiness().report().applyValue(found -> warned(context, found)));
        return stack;
    }

    /** Pulumi shows a Job's message only when it fails, and a green `up` must still name a node that is down. */
    private static String warned(Context context, String report) {
        if (report.contains("\nwarning: ")) {
            context.log()
                    .warn(report.lines()
                            .filter(line -> !line.startsWith("passed: "))
                            .map(line -> line.replaceFirst("^warning: ", ""))
                            .collect(joining("\n")));
        }
        return report;
    }
}
