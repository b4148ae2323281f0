package dev.slurmstack.policy.rules;

import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.admit.Claim;
import dev.slurmstack.policy.admit.Doubts;
import dev.slurmstack.policy.admit.Quota;
import dev.slurmstack.policy.admit.Usage;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Workload;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * What one object takes from the quotas of its namespace, with all of its pods and their claims.
 *
 * @param what the object or its pods, for a message
 * @param byQuota one amount for each of those quotas, in their order
 * @param passing whether it gives its share back, or takes it only at times
 * @param sure whether it is refused for certain if it does not fit
 */
record QuotaDemand(Item item, String what, List<Resources> byQuota, boolean passing, boolean sure) {
    static QuotaDemand ofPods(
            Workload workload, int pods, boolean passing, boolean sure, List<Quota> quotas, ObjectLookup lookup) {
        Resources ofPod = Usage.of(workload.pod());
        List<Claim> claims = Claim.madeFor(workload);
        List<Resources> amounts = quotas.stream()
                .map(quota -> claims.stream()
                        .filter(quota::covers)
                        .map(claim -> Usage.of(claim, lookup))
                        .reduce(quota.covers(workload.pod()) ? ofPod : Resources.NONE, Resources::plus))
                .map(each -> times(each, pods))
                .toList();
        return new QuotaDemand(
                workload.item(), pods == 1 ? "Its pod takes " : "Its " + pods + " pods take ", amounts, passing, sure);
    }

    static QuotaDemand ofObject(Item item, String plural, List<Quota> quotas, ObjectLookup lookup) {
        KubeObject object = item.object();
        boolean isClaim = object.kind().equals("PersistentVolumeClaim");
        Resources usage = isClaim ? Usage.of(Claim.of(object), lookup) : Usage.of(object, plural);
        List<Resources> amounts = quotas.stream()
                .map(quota -> (isClaim
                                ? quota.covers(Claim.of(object))
                                : quota.scopes().isEmpty())
                        ? usage
                        : Resources.NONE)
                .toList();
        return new QuotaDemand(
                item, "It takes ", amounts, !object.annotation("helm.sh/hook").isEmpty(), !Doubts.isLive(item));
    }

    /** Saturates, so that an absurd demand never wraps around into one that fits. */
    private static Resources times(Resources each, int count) {
        SortedMap<String, Long> all = new TreeMap<>(each.amounts());
        all.replaceAll((name, amount) -> count > 0 && amount > (1L << 61) / count ? 1L << 61 : amount * count);
        return new Resources(all);
    }

    /** The largest part of any quota that it takes. */
    double share(List<Quota> quotas) {
        return IntStream.range(0, quotas.size())
                .boxed()
                .flatMap(index -> quotas.get(index).hard().amounts().entrySet().stream()
                        .map(hard -> byQuota.get(index).get(hard.getKey()) / (hard.getValue() + 0.5)))
                .reduce(0.0, Math::max);
    }
}
