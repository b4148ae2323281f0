package dev.slurmstack.eks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;

/** How many of its subnet's addresses a node holds, under the VPC CNI. */
public final class Addresses {
    /** AWS keeps these in every subnet. */
    public static final int RESERVED = 5;

    private static final int IN_A_PREFIX = 16;

    private Addresses() {}

    /**
     * @param pods those that are off the host's network
     * @param cni the CNI's variables
     */
    public static int ofNode(InstanceType type, int pods, JsonNode cni) {
        int warm = cni.path("WARM_IP_TARGET").asInt();
        int minimum = cni.path("MINIMUM_IP_TARGET").asInt();
        boolean byAddress = warm > 0 || minimum > 0;
        int wanted = Math.max(minimum, pods + warm);
        int perInterface = Math.max(1, type.addressesPerInterface() - 1);
        if (Json.isTrue(cni.path("AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG"))) {
            return 1;
        } else if (Json.isTrue(cni.path("ENABLE_PREFIX_DELEGATION"))) {
            return 1
                    + IN_A_PREFIX
                            * (enough(wanted, IN_A_PREFIX)
                                    + (byAddress
                                            ? 0
                                            : cni.path("WARM_PREFIX_TARGET").asInt(1)));
        }
        int full = type.interfaces() * type.addressesPerInterface();
        return Math.min(
                full,
                byAddress
                        ? wanted + enough(wanted, perInterface)
                        : (enough(pods, perInterface)
                                        + cni.path("WARM_ENI_TARGET").asInt(1))
                                * type.addressesPerInterface());
    }

    private static int enough(int items, int inEach) {
        return (items + inEach - 1) / inEach;
    }
}
