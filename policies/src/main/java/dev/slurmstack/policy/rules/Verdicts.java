package dev.slurmstack.policy.rules;

import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.Origin;

/** Where a rule says what fails, and what it could not judge. What it says nothing of holds. */
public interface Verdicts {
    void fails(String object, Origin origin, String message, String fix);

    void notChecked(String object, String reason);

    default void fails(Item item, String message, String fix) {
        fails(item.object().ref(), item.origin(), message, fix);
    }
}
