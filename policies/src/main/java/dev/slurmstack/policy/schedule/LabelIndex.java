package dev.slurmstack.policy.schedule;

import dev.slurmstack.kube.Requirement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds which of many label sets meet a requirement, without looking at each. */
final class LabelIndex {
    private final int size;
    private final Map<String, Map<String, List<Integer>>> positions = new HashMap<>();
    private final Map<Requirement, BitSet> answers = new HashMap<>();

    LabelIndex(List<Map<String, String>> labelSets) {
        size = labelSets.size();
        for (int i = 0; i < size; i++) {
            for (Map.Entry<String, String> label : labelSets.get(i).entrySet()) {
                positions
                        .computeIfAbsent(label.getKey(), key -> new HashMap<>())
                        .computeIfAbsent(label.getValue(), value -> new ArrayList<>(1))
                        .add(i);
            }
        }
    }

    /** A new set, which the caller may change. */
    BitSet matching(List<Requirement> requirements) {
        var all = new BitSet(size);
        all.set(0, size);
        for (Requirement requirement : requirements) {
            all.and(answers.computeIfAbsent(requirement, this::answer));
        }
        return all;
    }

    /** {@link Requirement} alone says what matches; this only picks the values that are worth asking it about. */
    private BitSet answer(Requirement requirement) {
        Map<String, List<Integer>> byValue = positions.getOrDefault(requirement.key(), Map.of());
        boolean withoutLabel = requirement.matches(Map.of());
        var found = new BitSet();
        found.set(0, size, withoutLabel);
        for (String value : requirement.operator().endsWith("In") ? requirement.values() : byValue.keySet()) {
            boolean matches = requirement.matches(Map.of(requirement.key(), value));
            for (int position : byValue.getOrDefault(value, List.of())) {
                found.set(position, matches);
            }
        }
        return found;
    }
}
