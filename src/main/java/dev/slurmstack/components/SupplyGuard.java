package dev.slurmstack.components;

import com.pulumi.Config;
import com.pulumi.deployment.Deployment;
import com.pulumi.exceptions.RunException;
import dev.slurmstack.capacity.AwsAccount;
import dev.slurmstack.capacity.Census;
import dev.slurmstack.capacity.Supply;
import dev.slurmstack.declare.Declarations;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.eks.Fleet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Refuses pools that their account cannot supply, and settles the options that depend on what runs there. */
record SupplyGuard(Supply supply) {
    /** A key of Pulumi's config. */
    private static final String LEVEL = "awsChecks";

    /** @throws RunException with every fault */
    static SupplyGuard passed(Declarations all, AwsAccount account) {
        List<Fleet> fleets =
                all.stream().flatMap(SupplyGuard::fleetOf).distinct().toList();
        Supply supply = Supply.of(fleets, account);
        supply.notChecked().forEach(gap -> Noise.log().warn("Not checked in AWS: " + gap));
        if (!fleets.isEmpty() && refuses() && !supply.faults().isEmpty()) {
            throw new RunException("AWS cannot supply these nodes, so nothing of their pools was changed.\n\n"
                    + String.join("\n", supply.faults()).indent(2)
                    + "\nTo go on all the same, run: pulumi config set " + LEVEL + " warn");
        }
        Stream.concat(supply.faults().stream(), supply.advice().stream()).forEach(Noise.log()::warn);

        return new SupplyGuard(supply);
    }

    private static boolean refuses() {
        var program = Deployment.getInstance();
        String level = new Config(program.getConfig(), program.getProjectName())
                .get(LEVEL)
                .orElse("refuse");
        if (!List.of("refuse", "warn").contains(level)) {
            throw new RunException(LEVEL + " in Pulumi's config is \"" + level + "\". Set it to refuse or warn.");
        }
        return level.equals("refuse");
    }

    private static Stream<Fleet> fleetOf(Declared resource) {
        return resource.options().stream()
                .flatMap(option ->
                        option instanceof Declared.Serves serves ? Stream.of(serves.fleet()) : Stream.empty());
    }

    /** The resource's options, less what the pool's present instances rule out. */
    List<Declared.Option> options(Declared resource) {
        Optional<Census> census = fleetOf(resource).findFirst().map(supply::census);
        // A placement group that is taken over in the very update that moves its pool would be tied to the old place.
        boolean moves = census.filter(Census::moves).isPresent();
        // Deleting first ends jobs. It is done only where all the old nodes are seen to take the room of the new.
        boolean hasRoom = census.filter(now -> !now.isAllHeld()).isPresent();
        return resource.options().stream()
                .filter(option -> !(moves && option instanceof Declared.Formerly))
                .map(option -> hasRoom && option instanceof Declared.Replace replace
                        ? new Declared.Replace(replace.inputs(), false)
                        : option)
                .toList();
    }
}
