package dev.slurmstack.plan;

import dev.slurmstack.declare.Scope;
import dev.slurmstack.kube.KubeObject;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBindingBuilder;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBuilder;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.fabric8.kubernetes.api.model.rbac.PolicyRuleBuilder;
import io.fabric8.kubernetes.api.model.rbac.RoleBindingBuilder;
import io.fabric8.kubernetes.api.model.rbac.RoleBuilder;

/** A service account of ours, and what it may do. */
public record Rbac(Scope scope, String namespace, String account) {
    /** @param names the objects that it is for; none for all */
    public static PolicyRule rule(String group, String resource, String verbs, String... names) {
        return new PolicyRuleBuilder()
                .withApiGroups(group)
                .withResources(resource)
                .withVerbs(verbs.split(" "))
                .withResourceNames(names)
                .build();
    }

    public Rbac declared(String suffix) {
        scope.object(suffix, KubeObject.of(namespace, account, new ServiceAccount()));
        return this;
    }

    public void mayInNamespace(String suffix, PolicyRule... rules) {
        mayIn(namespace, suffix, rules);
    }

    public void mayIn(String where, String suffix, PolicyRule... rules) {
        String name = where.equals(namespace) ? account : account + "-" + namespace;
        scope.object(
                suffix + "-role",
                KubeObject.of(where, name, new RoleBuilder().withRules(rules).build()));
        scope.object(
                suffix + "-binding",
                KubeObject.of(
                        where,
                        name,
                        new RoleBindingBuilder()
                                .withNewRoleRef("rbac.authorization.k8s.io", "Role", name)
                                .addNewSubject(null, "ServiceAccount", account, namespace)
                                .build()));
    }

    public void mayInCluster(String suffix, PolicyRule... rules) {
        String name = account + "-" + namespace;
        scope.object(
                suffix + "-role",
                KubeObject.of(
                        "", name, new ClusterRoleBuilder().withRules(rules).build()));
        scope.object(
                suffix + "-binding",
                KubeObject.of(
                        "",
                        name,
                        new ClusterRoleBindingBuilder()
                                .withNewRoleRef("rbac.authorization.k8s.io", "ClusterRole", name)
                                .addNewSubject(null, "ServiceAccount", account, namespace)
                                .build()));
    }
}
