package dev.slurmstack.terraform;

import dev.slurmstack.data.Markdown;
import java.util.List;
import java.util.stream.Stream;

/**
 * Something that moto lacks, or answers differently from AWS. The run excuses nothing that is not listed here.
 *
 * @param type the provider's name for the resource
 * @param detail what the {@link Kind} says
 */
record MotoGap(Kind kind, String type, String detail, String reason) {
    enum Kind {
        /** It cannot be created, so a stand-in holds its inputs. The detail is a part of the provider's error. */
        RESOURCE,
        /** It reads back differently, so the second plan ignores it. The detail is its path. */
        INPUT,
        /** It stays empty, so a stand-in gives it. The detail is its path. */
        OUTPUT
    }

    static final MotoGap CLUSTER_GROUP = new MotoGap(
            Kind.OUTPUT,
            "aws_eks_cluster",
            "vpc_config[0].cluster_security_group_id",
            "moto makes no security group for a cluster, so the test makes one in the cluster's VPC.");

    static final List<MotoGap> ALL = List.of(
            resource("aws_eks_addon", "CreateAddon", "moto has no add-ons."),
            resource("aws_eks_access_entry", "CreateAccessEntry", "moto has no access entries."),
            resource("aws_eks_access_policy_association", "AssociateAccessPolicy", "moto has no access policies."),
            resource("aws_eks_pod_identity_association", "CreatePodIdentityAssociation", "moto has no Pod Identity."),
            resource("aws_placement_group", "CreatePlacementGroup", "moto has no placement groups."),
            resource(
                    "aws_fsx_lustre_file_system",
                    "unexpected state ''",
                    "moto gives a file system no status, so the provider never sees it become available."),
            resource(
                    "aws_fsx_data_repository_association",
                    "CreateDataRepositoryAssociation",
                    "moto cannot link a file system to a bucket."),
            resource("aws_backup_selection", "CreateBackupSelection", "moto has no backup selections."),
            CLUSTER_GROUP,
            input("aws_eks_cluster", "access_config", "moto drops it."),
            input("aws_eks_node_group", "update_config", "moto drops it."),
            input("aws_eks_node_group", "remote_access", "moto makes up an SSH key for a group that has none."),
            input("aws_launch_template", "tag_specifications", "moto adds the template's own tags to them."),
            input(
                    "aws_db_parameter_group",
                    "parameter",
                    "moto does not mark a parameter as the user's, so the provider finds none."),
            input("aws_backup_vault", "tags_all", "moto misreads the provider's request for them, and lists none."),
            input("aws_backup_plan", "tags_all", "moto misreads the provider's request for them, and lists none."));

    private static MotoGap resource(String type, String error, String reason) {
        return new MotoGap(Kind.RESOURCE, type, error, reason);
    }

    private static MotoGap input(String type, String path, String reason) {
        return new MotoGap(Kind.INPUT, type, path, reason);
    }

    static Stream<MotoGap> of(Kind kind, String type) {
        return ALL.stream().filter(gap -> gap.kind == kind && gap.type.equals(type));
    }

    /** The path as a JSON pointer. */
    String pointer() {
        return "/" + detail.replace("]", "").replaceAll("[.\\[]", "/");
    }

    static String table() {
        return Markdown.table(
                Stream.concat(
                                Stream.of(List.of("Resource", "What is not tested", "Why")),
                                ALL.stream().map(gap -> List.of("`" + gap.type + "`", gap.untested(), gap.reason)))
                        .toList(),
                "---",
                "---",
                "---");
    }

    private String untested() {
        return switch (kind) {
            case RESOURCE -> "Creating it";
            case INPUT -> "Reading back `" + detail + "`";
            case OUTPUT -> "The output `" + detail + "`";
        };
    }
}
