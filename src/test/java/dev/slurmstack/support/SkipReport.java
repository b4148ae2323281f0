package dev.slurmstack.support;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Ends each run with a line for every test that was skipped, and why. Maven gives only their number. */
public class SkipReport implements org.junit.platform.launcher.TestExecutionListener {
    private final List<String> lines = new CopyOnWriteArrayList<>();

    @Override
    public void executionFinished(
            org.junit.platform.launcher.TestIdentifier test, org.junit.platform.engine.TestExecutionResult result) {
        if (result.getStatus() == org.junit.platform.engine.TestExecutionResult.Status.ABORTED) {
            lines.add("SKIPPED " + test.getLegacyReportingName() + ": "
                    + result.getThrowable().map(Throwable::getMessage).orElse(""));
        }
    }

    @Override
    public void testPlanExecutionFinished(org.junit.platform.launcher.TestPlan plan) {
        lines.forEach(System.out::println);
        lines.clear();
    }
}
