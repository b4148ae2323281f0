package dev.slurmstack.capacity;

import dev.slurmstack.eks.Fleet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How many instances a pool runs before a change.
 *
 * @param inPlace those in a zone and of a type that it still names
 * @param held those in the reservation that it names
 * @param serving those that are all that it asks for
 */
public record Census(int running, int inPlace, int held, int serving) {
    static final Census NONE = new Census(0, 0, 0, 0);

    static Census of(Fleet fleet, AwsAccount account) {
        Set<String> running = find(fleet, account, Map.of());
        if (running.isEmpty()) {
            return NONE;
        }
        Set<String> inPlace =
                find(fleet, account, Map.of("availability-zone", fleet.zones(), "instance-type", fleet.typeNames()));
        Set<String> spot = find(fleet, account, Map.of("instance-lifecycle", List.of("spot")));
        Set<String> held = fleet.reservation()
                .map(id -> find(fleet, account, Map.of(AwsAccount.TARGET, List.of(account.known(id)))))
                .orElse(Set.of());
        long serving = inPlace.stream()
                .filter(id -> fleet.reservation().isPresent() ? held.contains(id) : spot.contains(id) == fleet.spot())
                .count();
        return new Census(running.size(), inPlace.size(), held.size(), (int) serving);
    }

    static boolean anyOf(String stack, AwsAccount account) {
        return !account.instances(Map.of("tag:" + Fleet.STACK_TAG, List.of(stack)))
                .isEmpty();
    }

    private static Set<String> find(Fleet fleet, AwsAccount account, Map<String, List<String>> more) {
        Map<String, List<String>> filters = new HashMap<>(more);
        filters.put("tag:" + Fleet.STACK_TAG, List.of(fleet.stack()));
        filters.put("tag:Name", List.of(fleet.name()));
        return account.instances(filters);
    }

    /** Whether the change takes the pool to another zone or type. */
    public boolean moves() {
        return running > 0 && inPlace == 0;
    }

    /** False halfway through a move between reservations, when some nodes are in each. */
    public boolean isAllHeld() {
        return held > 0 && held == running;
    }
}
