package dev.slurmstack.policy.rules;

import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.eks.InstanceType;
import dev.slurmstack.eks.Vendor;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.NodeGroup;
import dev.slurmstack.policy.schedule.Schedule;

/** On the wrong AMI a node joins, and offers no device. */
final class AwsAmiDriver implements Rule {
    @Override
    public About about() {
        return new About(
                "aws-ami-driver",
                Level.MANDATORY,
                "The AMI of each node group suits its processor architecture, and has the driver for its accelerators.",
                "Set the amiType that the finding names.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        for (NodeGroup group : model.aws().groups()) {
            String ami = Json.text(group.inputs().path("amiType"), "AL2023_x86_64_STANDARD");
            boolean unseen = ami.equals("CUSTOM")
                    || Unknown.in(ami)
                    || group.template().has("imageId")
                    || !group.inputs().has("amiType")
                            && group.inputs().has("launchTemplate")
                            && group.template().isMissingNode();
            for (InstanceType type : group.types()) {
                if (unseen) {
                    type.vendor()
                            .ifPresent(vendor -> verdicts.notChecked(
                                    group.ref(),
                                    "whether its own AMI has the driver for " + type.name() + " cannot be seen"));
                } else if (type.arm() != ami.contains("ARM_64")) {
                    verdicts.fails(
                            group,
                            type.name() + " cannot boot " + ami + ", which is for another processor.",
                            "Set amiType to " + type.amiType() + ".");
                } else if (type.vendor()
                        .filter(vendor -> !hasDriver(ami, vendor))
                        .isPresent()) {
                    verdicts.fails(
                            group,
                            type.name() + " has accelerators, and " + ami + " has no driver for them.",
                            "Set amiType to " + type.amiType() + ". If an operator installs the driver, waive this.");
                }
            }
        }
    }

    /** AL2's GPU image has both drivers, and Bottlerocket's plain one has Neuron's. */
    private static boolean hasDriver(String ami, Vendor vendor) {
        return ami.contains(vendor.name())
                || ami.endsWith("_GPU")
                || vendor == Vendor.NEURON && ami.startsWith("BOTTLEROCKET") && !ami.contains("NVIDIA");
    }
}
