package dev.slurmstack.feature.accounts;

import dev.slurmstack.data.Words;
import dev.slurmstack.verify.Session;
import dev.slurmstack.verify.Verdict;
import java.util.ArrayList;
import java.util.List;

/** Checks the controller's own copy of the limits, which is the one that binds a job. */
record LimitsCheck(Session session, Quotas quotas) {
    private static final String ASKED =
            "scontrol show config | grep ^AccountingStorageEnforce; scontrol --oneliner show assoc_mgr flags=assoc,qos | grep -v ' UserName=[^ ]'";

    Verdict run() {
        var check = new Verdict.Of("limits", session.spec().name());
        List<String> lines = session.run("root", ASKED).out().lines().toList();
        Teams teams = quotas.teams();
        List<String> wrong = new ArrayList<>();
        if (lines.stream().noneMatch(line -> line.matches("AccountingStorageEnforce.*limits.*"))) {
            wrong.add("the controller enforces no limit");
        }
        teams.qos().keySet().stream()
                .filter(name -> lines.stream().noneMatch(line -> line.startsWith("QOS=" + name + "(")))
                .forEach(name -> wrong.add("there is no QOS " + name));
        teams.accounts()
                .forEach((name, account) -> lines.stream()
                        .filter(line -> line.contains(" Account=" + name + " "))
                        .findFirst()
                        .ifPresentOrElse(
                                line -> quotas.fields(account).forEach((field, value) -> {
                                    if (!holds(line, field, value)) {
                                        wrong.add(name + " lacks " + field + "=" + value);
                                    }
                                }),
                                () -> wrong.add("there is no account " + name)));
        return wrong.isEmpty()
                ? check.passed("The controller enforces "
                        + Words.count(teams.accounts().size(), "account") + " and "
                        + teams.qos().size() + " QOS.")
                : check.failed(
                        Words.some(wrong) + ".", "Run `pulumi up`, and read the log of deployment/slurm-keeper.");
    }

    /** A limit is followed by its use in brackets. The line does not show an account's QOS. */
    private static boolean holds(String line, String field, String value) {
        if (field.startsWith("GrpTRES=")) {
            return line.matches(".* GrpTRES=(\\S*,)?" + field.substring("GrpTRES=".length()) + "=" + value + "\\(.*");
        }
        return switch (field) {
            case "Parent" -> line.contains(" ParentAccount=" + value + "(");
            case "Fairshare" -> line.contains(" SharesRaw/Norm/Level/Factor=" + value + "/");
            case "GrpJobs" -> line.contains(" GrpJobs=" + value + "(");
            default -> true;
        };
    }
}
