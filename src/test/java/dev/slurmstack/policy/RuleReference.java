package dev.slurmstack.policy;

import dev.slurmstack.data.Markdown;
import dev.slurmstack.policy.rules.Rule.About;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** {@code docs/rules.md}, from the rules themselves. */
final class RuleReference {
    /** @param ids a pattern for the ids of its rules */
    private record Topic(String title, String ids) {}

    private static final List<Topic> TOPICS = List.of(
            new Topic(
                    "Scheduling",
                    "pod-(placement|resources|affinity|packing|order)|resource-name|services-at-min"
                            + "|one-slurmd-per-node|pool-matches-nodes|daemonset-reach|disruption-budget"),
            new Topic("Stack files, charts and images", "stack-keys|ignored-values|image-.*|stock-image"),
            new Topic(
                    "What the API server accepts",
                    "input-valid|object-size|pod-security|limit-range|resource-quota|webhook-lockout|kind-served"
                            + "|custom-resource"),
            new Topic("Objects and devices that pods need", "references|pod-admission|role-binding|device-.*"),
            new Topic("Storage and shared memory", "csi-coverage|claim-.*|shm-.*|pyxis-tmp"),
            new Topic("Networking", "network-.*|service-targets|port-clashes|ssh-exposure"),
            new Topic("Slurm", "slurm-.*|spank-libraries|host-cgroups"),
            new Topic("Topology", "topology-.*|efa-zones"),
            new Topic("AWS", "aws-.*"));

    private static final String HEAD = """
            # Rules

            <!-- Generated from each rule's `about`. Edit that, and run ./mvnw test -Dsnapshots=update. -->

            Each finding names its rule in brackets, such as `[pod-placement]`. This page gives each rule's default level, what
            the rule requires, and how to fix a failure. The ids of rules never change. [Policies](policies.md) explains how to
            run the rules, change a level and waive a finding.""";

    private RuleReference() {}

    static String markdown(List<About> rules) {
        Map<Topic, List<About>> byTopic = rules.stream().collect(Collectors.groupingBy(RuleReference::topicOf));
        List<List<String>> index = new ArrayList<>(List.of(List.of("Topic", "Rules")));
        List<String> blocks = new ArrayList<>();
        for (Topic topic : TOPICS) {
            List<About> own = byTopic.get(topic);
            index.add(List.of(
                    topic.title(),
                    own.stream()
                            .map(rule -> "[" + rule.id() + "](#" + rule.id() + ")")
                            .collect(Collectors.joining(", "))));
            blocks.add("## " + topic.title());
            own.stream().map(RuleReference::entry).forEach(blocks::add);
        }
        return String.join("\n\n", HEAD, Markdown.table(index, "---", "---"), String.join("\n\n", blocks)) + "\n";
    }

    private static Topic topicOf(About rule) {
        return TOPICS.stream()
                .filter(topic -> rule.id().matches(topic.ids()))
                .findFirst()
                .orElseThrow(() -> new AssertionError(
                        "The rule " + rule.id() + " has no topic. Add it to one of RuleReference.TOPICS."));
    }

    private static String entry(About rule) {
        String level = rule.level().name();
        return "### " + rule.id() + "\n\n**" + level.charAt(0)
                + level.substring(1).toLowerCase(Locale.ROOT) + ".** " + rule.promise() + "\n\nFix: " + rule.remedy();
    }
}
