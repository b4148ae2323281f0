package dev.slurmstack.capacity;

import static java.util.stream.Collectors.joining;

import dev.slurmstack.data.Words;
import dev.slurmstack.eks.Fleet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;

/**
 * Holds pools against what their account can supply. They are held against a whole quota or reservation, and never against
 * what is left of it, since a deployed stack's own nodes have taken their share.
 */
public final class Supply {
    private static final Set<String> OVER = Set.of("expired", "cancelled", "failed");
    private static final Set<String> AHEAD = Set.of("scheduled", "payment-pending", "assessing", "delayed");

    private final AwsAccount account;
    private final Map<Fleet, Census> censuses = new HashMap<>();
    private final Map<String, Set<String>> offerings = new HashMap<>();
    private final List<String> faults = new ArrayList<>();
    private final List<String> advice = new ArrayList<>();
    private final Map<String, List<String>> unanswered = new LinkedHashMap<>();
    private boolean deployed;

    private Supply(AwsAccount account) {
        this.account = account;
    }

    /** @param fleets those of one stack */
    public static Supply of(List<Fleet> fleets, AwsAccount account) {
        var supply = new Supply(account);
        supply.count(fleets);
        Map<String, List<Fleet>> byReservation = new LinkedHashMap<>();
        Map<VcpuQuota, List<Fleet>> byQuota = new LinkedHashMap<>();
        for (Fleet fleet : fleets) {
            if (fleet.size().most() == 0) {
                continue;
            }
            // A reservation shows that its zone has the type, and was held against the quota when it was made.
            if (fleet.reservation().isPresent()) {
                supply.asking(
                        "the reservation of pool " + fleet.pool(),
                        () -> byReservation
                                .computeIfAbsent(
                                        account.known(fleet.reservation().get()), id -> new ArrayList<>())
                                .add(fleet));
            } else {
                supply.asking("the zone of pool " + fleet.pool(), () -> supply.checkOfferings(fleet));
                supply.asking(
                        "the quota of pool " + fleet.pool(),
                        () -> byQuota.computeIfAbsent(quotaOf(fleet), quota -> new ArrayList<>())
                                .add(fleet));
            }
        }
        byQuota.forEach(
                (quota, users) -> supply.asking("the quota " + quota.name(), () -> supply.checkQuota(quota, users)));
        byReservation.forEach(
                (id, users) -> supply.asking("the reservation " + id, () -> supply.checkReservation(id, users)));
        return supply;
    }

    /** What would fail the update. */
    public List<String> faults() {
        return List.copyOf(faults);
    }

    /** What would not, and may keep a pool from growing. */
    public List<String> advice() {
        return List.copyOf(advice);
    }

    /** A sentence for each reason why something could not be asked. */
    public List<String> notChecked() {
        return unanswered.entrySet().stream()
                .map(gap -> String.join(", ", gap.getValue()) + ": " + gap.getKey())
                .toList();
    }

    /** A pool that could not be counted has no instance. */
    public Census census(Fleet fleet) {
        return censuses.getOrDefault(fleet, Census.NONE);
    }

    private void asking(String what, Runnable work) {
        try {
            work.run();
        } catch (AwsAccount.Unanswered e) {
            unanswered
                    .computeIfAbsent(e.getMessage(), reason -> new ArrayList<>())
                    .add(what);
        }
    }

    private void count(List<Fleet> fleets) {
        fleets.stream()
                .findFirst()
                .ifPresent(first ->
                        asking("the instances that run", () -> deployed = Census.anyOf(first.stack(), account)));
        if (deployed) {
            fleets.forEach(fleet -> asking(
                    "the instances of pool " + fleet.pool(), () -> censuses.put(fleet, Census.of(fleet, account))));
        }
    }

    /** Whether the update starts nodes of the pool. A first one does even where none must run, for the gate's job. */
    private boolean launches(Fleet fleet) {
        return !deployed || census(fleet).serving() < fleet.size().least();
    }

    private void say(boolean fails, String message) {
        (fails ? faults : advice).add(message);
    }

    private void checkOfferings(Fleet fleet) {
        Map<String, List<String>> lacking = new LinkedHashMap<>();
        fleet.zones()
                .forEach(zone -> lacking.put(
                        zone,
                        fleet.typeNames().stream()
                                .filter(type -> !offeredIn(zone).contains(type))
                                .toList()));
        boolean nowhere = lacking.values().stream().allMatch(fleet.typeNames()::equals);
        lacking.forEach((zone, types) -> {
            if (!types.isEmpty()) {
                say(
                        types.equals(fleet.typeNames()) && census(fleet).serving() == 0 && (nowhere || launches(fleet)),
                        "pools." + fleet.pool() + ": " + zone + " does not offer " + String.join(" or ", types)
                                + " to this account. Choose another type, or set `zone` to one that this lists: aws ec2"
                                + " describe-instance-type-offerings --location-type availability-zone --filters"
                                + " Name=instance-type,Values=" + String.join(",", types));
            }
        });
    }

    private Set<String> offeredIn(String zone) {
        Set<String> types = offerings.computeIfAbsent(zone, account::offerings);
        if (types.isEmpty()) {
            throw new AwsAccount.Unanswered(
                    "AWS lists no instance type in " + zone + ". Does this account have that zone?");
        }
        return types;
    }

    private static VcpuQuota quotaOf(Fleet fleet) {
        List<Optional<VcpuQuota>> quotas = fleet.types().stream()
                .map(type -> VcpuQuota.of(type, fleet.spot()))
                .distinct()
                .toList();
        return quotas.get(0)
                .filter(only -> quotas.size() == 1)
                .orElseThrow(() -> new AwsAccount.Unanswered(
                        "no one quota is known to cover " + String.join(" and ", fleet.typeNames()) + "."));
    }

    private void checkQuota(VcpuQuota quota, List<Fleet> users) {
        long limit = account.quota(quota.code())
                + quota.supplements().mapToLong(this::quotaIfAny).sum();
        long least = sum(users, fleet -> fleet.size().least() * fleet.vcpus());
        long most = sum(users, fleet -> fleet.size().most() * fleet.vcpus());
        boolean fails = users.stream().anyMatch(fleet -> launches(fleet) && Math.max(least, fleet.vcpus()) > limit);
        if (most > limit) {
            say(
                    fails,
                    keys(users) + ": the quota for " + quota.name() + " instances is " + limit
                            + " vCPUs, and the stack needs "
                            + range(least, most) + ". Lower `size`, or ask for more: aws service-quotas"
                            + " request-service-quota-increase --service-code ec2 --quota-code " + quota.code()
                            + " --desired-value " + most);
        }
    }

    private long quotaIfAny(String code) {
        try {
            return account.quota(code);
        } catch (AwsAccount.Unanswered notInThisAccount) {
            return 0;
        }
    }

    private void checkReservation(String id, List<Fleet> users) {
        AwsAccount.Reservation found = account.reservation(id);
        for (Fleet fleet : users) {
            boolean fails = census(fleet).serving() == 0;
            if (!fleet.typeNames().contains(found.type())) {
                say(fails, differs(fleet, "instanceType", fleet.typeNames(), id + " is for " + found.type()));
            }
            if (!fleet.zones().contains(found.zone())) {
                say(fails, differs(fleet, "zone", fleet.zones(), id + " is in " + found.zone()));
            }
            if (AHEAD.contains(found.state()) && census(fleet).running() > 0) {
                faults.add("pools." + fleet.pool() + ": " + id
                        + " has not started, so the workers that run now have nowhere to move."
                        + " Add a second pool for it, or make this edit once it has started.");
            }
        }
        long least = sum(users, fleet -> fleet.size().least());
        long most = sum(users, fleet -> fleet.size().most());
        if (OVER.contains(found.state())) {
            // A block ends as planned, and must not hold up the other pools' changes.
            say(
                    users.stream().anyMatch(fleet -> !fleet.block() && launches(fleet)),
                    keys(users) + ": " + id + " is " + found.state()
                            + ", so no node can start in it. Name another, or set `size` to 0.");
        } else if (found.size() == 0) {
            throw new AwsAccount.Unanswered("AWS gives no size before a reservation starts, or after it ends.");
        } else if (most > found.size()) {
            say(
                    least > found.size() && users.stream().anyMatch(this::launches),
                    keys(users) + ": " + id + " holds " + Words.count(found.size(), "instance")
                            + ", and the stack needs " + range(least, most) + ". Lower `size`, or reserve more.");
        }
    }

    private static String differs(Fleet fleet, String key, List<String> given, String fact) {
        return "pools." + fleet.pool() + "." + key + ": is " + given.get(0) + ", and " + fact + ". Make them the same.";
    }

    private static long sum(List<Fleet> fleets, ToLongFunction<Fleet> amount) {
        return fleets.stream().mapToLong(amount).sum();
    }

    private static String keys(List<Fleet> fleets) {
        return fleets.stream().map(fleet -> "pools." + fleet.pool()).collect(joining(", "));
    }

    private static String range(long least, long most) {
        return least == most ? String.valueOf(most) : least + " at `min` and " + most + " at `max`";
    }
}
