package dev.slurmstack.eks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slurmstack.kube.Quantity;
import java.util.Base64;

/** An instance's own NVMe disks, joined into one under the kubelet, so that an emptyDir lies on them. */
public final class LocalDisks {
    /** EKS merges this into its own configuration of the node. */
    public static final String USER_DATA = Base64.getEncoder().encodeToString("""
      MIME-Version: 1.0
      Content-Type: multipart/mixed; boundary="BOUNDARY"

      --BOUNDARY
      Content-Type: application/node.eks.aws

      apiVersion: node.eks.aws/v1alpha1
      kind: NodeConfig
      spec:
        instance:
          localStorage:
            strategy: RAID0

      --BOUNDARY--
      """.getBytes(UTF_8));

    private LocalDisks() {}

    public static int gibibytes(InstanceType type) {
        return (int) (type.localDiskGb() * 1_000_000_000L / Quantity.GI);
    }
}
