package dev.slurmstack.policy.rules;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.slurmstack.data.Json;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.policy.admit.Doubts;
import dev.slurmstack.policy.admit.Grants;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Origin;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A binding whose account or role is missing is stored without complaint, and its pod is then refused what it needs. */
final class RoleBindings implements Rule {
    private static final Pattern BUILT_IN_ROLE = Pattern.compile(
            "cluster-admin|admin|edit|view|extension-apiserver-authentication-reader|aws-node|(system|eks|kubeadm|gce):.*");
    private static final String ACCOUNT = "ServiceAccount";
    private static final int MOST_COMPARED = 200;

    private record Account(String namespace, String name) {
        @Override
        public String toString() {
            return ACCOUNT + "/" + name + " of the namespace " + namespace;
        }
    }

    /**
     * @param running those that some pod runs as
     * @param unbound by namespace, those of them that no binding names
     */
    private record Accounts(
            Set<Account> running, Map<String, List<Account>> unboundByName, Map<String, List<Account>> unbound) {}

    @Override
    public About about() {
        return new About(
                "role-binding",
                Level.MANDATORY,
                "Each RoleBinding and ClusterRoleBinding names a role and ServiceAccounts that exist. The finding is mandatory only when the mistake leaves a pod without its rights.",
                "Correct the name, the namespace or the kind in the binding, or create what it names.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        ObjectLookup lookup = model.lookup();
        List<Item> bindings = Stream.of("RoleBinding", "ClusterRoleBinding")
                .flatMap(kind -> lookup.ofKind(Grants.GROUP, kind).stream())
                .toList();
        if (bindings.isEmpty()) {
            return;
        }
        Set<Account> bound =
                bindings.stream().flatMap(binding -> subjects(binding).stream()).collect(toSet());
        Set<Account> running = model.workloads().stream()
                .map(workload -> new Account(
                        workload.namespace(), Json.text(workload.pod().spec().path("serviceAccountName"), "default")))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        List<Account> unbound = running.stream()
                .filter(account -> !bound.contains(account) && !account.name.equals("default"))
                .toList();
        var accounts = new Accounts(
                running,
                unbound.stream().collect(groupingBy(Account::name)),
                unbound.stream().collect(groupingBy(Account::namespace)));
        Map<String, List<String>> roles = Stream.of("Role", "ClusterRole")
                .flatMap(kind -> lookup.ofKind(Grants.GROUP, kind).stream())
                .map(Item::object)
                .collect(groupingBy(KubeObject::namespace, Collectors.mapping(KubeObject::name, Collectors.toList())));
        for (Item binding : bindings) {
            if (!Doubts.isLive(binding) && binding.isWhole()) {
                subjects(binding).forEach(subject -> checkSubject(binding, subject, accounts, lookup, verdicts));
                checkRole(binding, subjects(binding).stream().anyMatch(running::contains), roles, lookup, verdicts);
            }
        }
    }

    private static List<Account> subjects(Item binding) {
        return Json.items(binding.object().json().path("subjects")).stream()
                .filter(subject -> subject.path("kind").asText().equals(ACCOUNT))
                .map(subject -> new Account(
                        Json.text(subject.path("namespace"), binding.object().namespace()),
                        subject.path("name").asText()))
                .toList();
    }

    private static void checkSubject(
            Item binding, Account subject, Accounts accounts, ObjectLookup lookup, Verdicts verdicts) {
        if (subject.namespace.isEmpty()) {
            verdicts.fails(binding, "Its subject " + subject.name + " has no namespace. The API server refuses that.");
            return;
        } else if (subject.name.equals("default")
                || accounts.running.contains(subject)
                || lookup.find(subject.namespace, ACCOUNT, subject.name).isPresent()) {
            return;
        }
        Optional<Account> meant = accounts.unboundByName.getOrDefault(subject.name, List.of()).stream()
                .findFirst()
                .or(() -> accounts.unbound.getOrDefault(subject.namespace, List.of()).stream()
                        .limit(MOST_COMPARED)
                        .filter(account -> isNear(subject.name, account.name))
                        .findFirst());
        String message = "It binds " + subject + ", which nothing provides.";
        if (meant.isPresent()) {
            // A namespace that is seen in part may hold that account, and another binding for this one.
            verdicts.certainIf(lookup.seesEveryKindIn(meant.get().namespace))
                    .fails(binding, message + " Pods run as " + meant.get() + ", which no binding names.");
        } else if (lookup.seesEveryKindIn(subject.namespace)
                && !binding.origin().isUsersChart()) {
            verdicts.inDoubt().fails(binding, message);
        } else if (binding.origin().source() != Origin.Source.CHART && !subject.namespace.equals("kube-system")) {
            verdicts.notChecked(binding.object().ref(), "it binds " + subject + ", which we do not see");
        }
    }

    /** A forgotten release prefix, or a slip of the hand. Names that differ in a number are other things. */
    private static boolean isNear(String name, String other) {
        return other.endsWith("-" + name)
                || name.endsWith("-" + other)
                || other.equals(name + "-sa")
                || name.equals(other + "-sa")
                || name.length() > 4
                        && Suggest.isSlip(name, other)
                        && !name.replaceAll("[0-9]", "").equals(other.replaceAll("[0-9]", ""));
    }

    private static void checkRole(
            Item binding, boolean forPods, Map<String, List<String>> roles, ObjectLookup lookup, Verdicts verdicts) {
        KubeObject object = binding.object();
        String kind = object.json().at("/roleRef/kind").asText();
        String name = object.json().at("/roleRef/name").asText();
        boolean local = kind.equals("Role");
        String namespace = local ? object.namespace() : "";
        if (local ? namespace.isEmpty() : !kind.equals("ClusterRole")) {
            verdicts.fails(
                    binding,
                    "Its roleRef has the kind \"" + kind + "\", which a " + object.kind()
                            + " cannot name. The API server refuses that.");
            return;
        }
        boolean builtIn = BUILT_IN_ROLE.matcher(name).matches();
        if (lookup.find(namespace, kind, name).isPresent() || builtIn && (!local || namespace.startsWith("kube-"))) {
            return;
        }
        String otherKind = local ? "ClusterRole" : "Role";
        Optional<String> meant = Optional.of(otherKind + "/" + name)
                .filter(ref -> builtIn
                        || lookup.find(local ? "" : object.namespace(), otherKind, name)
                                .isPresent())
                .or(() -> roles.getOrDefault(namespace, List.of()).stream()
                        .limit(MOST_COMPARED)
                        .filter(role -> isNear(name, role))
                        .findFirst()
                        .map(role -> kind + "/" + role));
        boolean missing =
                local ? lookup.seesEveryKindIn(namespace) : lookup.seesWholeCluster() && !lookup.mayBeOfSketch(name);
        if (missing || meant.isPresent()) {
            verdicts.certainIf(forPods
                            && missing
                            && (binding.origin().source() != Origin.Source.CHART || meant.isPresent()))
                    .fails(
                            binding,
                            "Its roleRef names " + kind + "/" + name + ", which nothing provides, so it grants nothing."
                                    + meant.map(ref -> " Did you mean " + ref + "?")
                                            .orElse(""));
        } else {
            verdicts.notChecked(object.ref(), "it needs " + kind + "/" + name + ", which we do not see");
        }
    }
}
