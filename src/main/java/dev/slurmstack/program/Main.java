package dev.slurmstack.program;

import com.pulumi.Pulumi;

/** What {@code pulumi up} runs. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        Pulumi.run(Program::run);
    }
}
