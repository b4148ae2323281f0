package dev.slurmstack.preflight;

import dev.slurmstack.charts.ChartRenderer;
import dev.slurmstack.placing.Surveyor;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.policy.Judge;
import dev.slurmstack.policy.model.NotChecked;
import dev.slurmstack.policy.model.Origin;
import dev.slurmstack.policy.model.Refusal;
import dev.slurmstack.policy.read.ModelBuilder;
import dev.slurmstack.policy.read.ResourceReader;
import dev.slurmstack.policy.rules.PolicyConfig;
import dev.slurmstack.policy.rules.Report;
import dev.slurmstack.spec.StackFile;

/** The policy pack's verdict on a plan, with no engine. */
public record Preflight(ChartRenderer charts, PolicyConfig config) {
    private static final NotChecked ACCOUNT = new NotChecked(
            "AWS account", "`pulumi preview` and `up` check its zones, vCPU quotas and reservations.", true);

    /** The plan of a file, with the same charts at hand as the rules have. */
    public Plan plan(StackFile file) {
        return Plan.of(file, Surveyor.with(charts));
    }

    public Report check(Plan plan) {
        return Judge.judge(read(plan), config);
    }

    /** The report of a command that asks AWS nothing. */
    public Report withAccount(Report report, StackFile file) {
        return file.spec().eks().isEmpty() || config.waives(PolicyConfig.NOT_CHECKED, ACCOUNT.object())
                ? report
                : report.with(ACCOUNT);
    }

    /** The plan's model, still open for more objects. */
    public ModelBuilder read(Plan plan) {
        var model = new ModelBuilder();
        ResourceReader.read(PlannedResources.of(plan.declarations()), charts, model);
        plan.valuesWithNoRelease()
                .forEach(name -> model.refuse(new Refusal(
                        "Release/" + name,
                        Origin.plain("values." + name),
                        "This stack does not install " + name + ", so its values would have no effect. Remove values."
                                + name + ".")));
        plan.flaws().forEach(model::flag);
        return model;
    }
}
