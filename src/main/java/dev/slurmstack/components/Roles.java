package dev.slurmstack.components;

import com.pulumi.aws.iam.Role;
import com.pulumi.aws.iam.RoleArgs;
import com.pulumi.aws.iam.RolePolicyAttachment;
import com.pulumi.aws.iam.RolePolicyAttachmentArgs;
import com.pulumi.core.Output;
import com.pulumi.resources.ProviderResource;
import dev.slurmstack.plan.RolePlan;
import java.util.ArrayList;
import java.util.List;

/** IAM roles that hold only AWS's managed policies. */
final class Roles {
    private Roles() {}

    /** The role's ARN, which is known only once its policies are attached, so that whatever uses it waits for them. */
    static Output<String> create(Component owner, String suffix, RolePlan plan, ProviderResource aws) {
        var role = new Role(
                owner.childName(suffix),
                RoleArgs.builder()
                        .assumeRolePolicy(plan.trustPolicy().toString())
                        .build(),
                owner.child().provider(aws).build());
        List<Output<String>> parts = new ArrayList<>(List.of(role.arn()));
        for (String policy : plan.policyArns()) {
            parts.add(new RolePolicyAttachment(
                            owner.childName(suffix + "-" + policy.substring(policy.lastIndexOf('/') + 1)),
                            RolePolicyAttachmentArgs.builder()
                                    .role(role.name())
                                    .policyArn(policy)
                                    .build(),
                            owner.child().provider(aws).build())
                    .id());
        }
        return Output.all(parts).applyValue(all -> all.get(0));
    }
}
