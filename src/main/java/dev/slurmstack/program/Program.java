package dev.slurmstack.program;

import com.pulumi.Context;
import com.pulumi.exceptions.RunException;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.charts.ChartRenderer;
import dev.slurmstack.components.Stack;
import dev.slurmstack.components.StackArgs;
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
import java.util.logging.Handler;
import java.util.logging.Logger;

/** The whole program, for our {@link Main} and for a user's own. */
public final class Program {
    /** Tells the Java host that the error has been reported. */
    private static final int ALREADY_REPORTED = 32;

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
        Plan plan = Plan.of(file);
        check(
                context,
                plan,
                file.path().toString(),
                "slurmstack check " + Words.shellWord(file.path().toString()));
        return exported(context, Stack.of(plan));
    }

    /** The same for arguments. It registers what {@code new Stack(name, args, options)} does. */
    public static Stack run(Context context, String name, StackArgs args, ComponentResourceOptions options) {
        return exported(
                context,
                Stack.checked(
                        name,
                        args,
                        options,
                        plan -> check(
                                context, plan, "The stack " + plan.name(), "pulumi preview --policy-pack policies")));
    }

    private static void check(Context context, Plan plan, String what, String command) {
        exitQuietlyOnHangUp();
        Report report = new Preflight(ChartRenderer.fromEnvironment(), PolicyConfig.find(Path.of(PolicyConfig.FILE)))
                .check(plan);
        if (report.refuses()) {
            throw new RunException(what + " is refused, and nothing was changed.\n\n" + report.text()
                    + "\nThis check takes its levels and waivers from " + PolicyConfig.FILE + ", or from the file that "
                    + PolicyConfig.VARIABLE + " names.");
        }
        if (!report.findings().isEmpty() || !report.notChecked().isEmpty()) {
            context.log().warn(report.summary() + " To read them: " + command);
        }
        plan.join().ifPresent(join -> context.log().info(JoinPlan.ROUTING));
    }

    private static Stack exported(Context context, Stack stack) {
        context.export("kubeconfig", stack.cluster().kubeconfig())
                .export("loginCommand", stack.loginCommand())
                .export("sshAddress", stack.sshAddress())
                .export("namespace", stack.namespace())
                .export("partitions", stack.partitions())
                .export("readiness", stack.report());
        stack.joinBundle().ifPresent(bundle -> context.export("joinBundle", bundle));
        stack.eks()
                .ifPresent(eks -> context.export("clusterName", eks.name())
                        .export("vpcId", eks.vpcId())
                        .export("subnetIds", eks.subnetIds())
                        .export("nodeRoleArn", eks.nodeRoleArn())
                        .export("fileSystemIds", stack.fileSystemIds()));
        return stack;
    }

    /**
     * When a resource fails, the engine reports that and hangs up. The SDK would add a stack trace about the hang-up,
     * and exit. It logs the trace here first, which is its only hook, so we exit then.
     */
    private static void exitQuietlyOnHangUp() {
        for (Handler handler : Logger.getLogger("").getHandlers()) {
            handler.setFilter(record -> {
                if ((record.getMessage() + " " + record.getThrown()).contains("resource monitor shut down")) {
                    Runtime.getRuntime().halt(ALREADY_REPORTED);
                }
                return true;
            });
        }
    }
}
