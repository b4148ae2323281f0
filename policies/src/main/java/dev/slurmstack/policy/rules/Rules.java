package dev.slurmstack.policy.rules;

import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.NotChecked;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every rule, and running them. */
public final class Rules {
    public static final List<Rule> ALL = Stream.of(
                    List.<Rule>of(
                            new InputValid(),
                            new ObjectSize(),
                            new PodSecurity(),
                            new LimitRanges(),
                            new ResourceQuotas(),
                            new Webhooks(),
                            new KindsServed(),
                            new CustomResources(),
                            new PodPlacement(),
                            new ResourceName(),
                            TroubleRule.RESOURCES,
                            TroubleRule.AFFINITY,
                            TroubleRule.PACKING,
                            TroubleRule.ORDER,
                            new ServicesAtMin(),
                            new OneSlurmdPerNode(),
                            new PoolMatchesNodes(),
                            new DaemonReach(),
                            new DevicePluginCoverage(),
                            new CsiCoverage(),
                            new IgnoredValues(),
                            new Mounts(),
                            new PyxisTmp(),
                            new ClaimAccess(),
                            new ClaimClass(),
                            new ShmSize(),
                            new ShmMissing(),
                            new References(),
                            new NamedClasses(),
                            new RoleBindings(),
                            new DeviceClaims(),
                            new NetworkAttachments(),
                            new NetworkPolicies(),
                            new DisruptionBudgets(),
                            new ServiceTargets(),
                            new PortClashes()),
                    SlurmRules.ALL,
                    List.<Rule>of(
                            new EfaZones(),
                            new StockImage(),
                            new ImagePinned(),
                            new SshExposure(),
                            new AwsEfaGroup(),
                            new AwsCapacityBlock(),
                            new AwsSubnetSize(),
                            new AwsAmiDriver(),
                            new AwsLabelsTaints(),
                            new AwsGrowsFromZero()))
            .flatMap(List::stream)
            .toList();

    /** Those that ask the schedule about every pod come last, when it is ready. */
    private static final List<Rule> IN_ORDER_OF_WORK = ALL.stream()
            .sorted(Comparator.comparing(rule -> rule instanceof PodPlacement || rule instanceof TroubleRule))
            .toList();

    private Rules() {}

    public static List<String> ids() {
        return ALL.stream().map(rule -> rule.about().id()).toList();
    }

    public static Report check(ClusterModel model, PolicyConfig config) {
        Set<Finding> findings = new LinkedHashSet<>();
        Set<NotChecked> notChecked = new LinkedHashSet<>(model.notChecked());
        var schedule = new Schedule(model);
        for (Rule rule : IN_ORDER_OF_WORK) {
            Level level = config.levelOf(rule.about());
            if (level != Level.DISABLED) {
                rule.check(model, schedule, new Verdicts(rule.about(), level, findings, notChecked));
            }
        }
        // Sorted, because the engine registers resources in no fixed order.
        Map<Boolean, List<Finding>> byWaiver = findings.stream()
                .sorted(Comparator.comparing(Finding::level)
                        .thenComparing(Finding::rule)
                        .thenComparing(Finding::object)
                        .thenComparing(Finding::message))
                .collect(Collectors.partitioningBy(finding -> config.waives(finding.rule(), finding.object())));
        List<NotChecked> gaps = notChecked.stream()
                .filter(gap -> !config.waives(PolicyConfig.NOT_CHECKED, gap.object()))
                .sorted(Comparator.comparing(NotChecked::object).thenComparing(NotChecked::reason))
                .toList();
        return new Report(byWaiver.get(false), gaps, byWaiver.get(true), config.levelOfNotChecked() == Level.MANDATORY);
    }
}
