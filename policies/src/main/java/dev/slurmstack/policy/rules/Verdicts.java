package dev.slurmstack.policy.rules;

import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.NodeGroup;
import dev.slurmstack.policy.model.NotChecked;
import dev.slurmstack.policy.model.Origin;
import java.util.Collection;

/** Where one rule says what fails, and what it could not judge. What it says nothing of holds. */
public final class Verdicts {
    private final Rule.About rule;
    private final Level level;
    private final Collection<Finding> findings;
    private final Collection<NotChecked> notChecked;

    Verdicts(Rule.About rule, Level level, Collection<Finding> findings, Collection<NotChecked> notChecked) {
        this.rule = rule;
        this.level = level;
        this.findings = findings;
        this.notChecked = notChecked;
    }

    void fails(String object, Origin origin, String message, String fix) {
        findings.add(new Finding(rule.id(), level, object, message, fix, origin));
    }

    void fails(Item item, String message, String fix) {
        String maker = item.madeFrom()
                .map(KubeObject::ref)
                .filter(ref -> !ref.equals(item.object().ref()))
                .map(ref -> " Slinky's operator makes it from " + ref + ".")
                .orElse("");
        fails(item.object().ref(), item.origin(), message + maker, fix);
    }

    void fails(NodeGroup group, String message, String fix) {
        fails(group.ref(), group.origin(), message, fix);
    }

    void fails(Item item, String message) {
        fails(item, message, rule.remedy());
    }

    /** For a fault that something we cannot see might excuse: unless it is certain, the finding is only advice. */
    Verdicts certainIf(boolean certain) {
        return certain ? this : new Verdicts(rule, Level.ADVISORY, findings, notChecked);
    }

    Verdicts inDoubt() {
        return certainIf(false);
    }

    void notChecked(String object, String reason) {
        notChecked.add(new NotChecked(object, reason));
    }
}
