package dev.slurmstack.capacity;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** What can be asked of an account in the stack's region. Any method may throw {@link Unanswered}. */
public interface AwsAccount {
    /** The filter for the instances that were launched into a reservation, and did not just happen to match it. */
    String TARGET = "capacity-reservation-specification.capacity-reservation-target.capacity-reservation-id";

    /** Why there is no answer, such as a missing permission. */
    final class Unanswered extends RuntimeException {
        private static final long serialVersionUID = 1;

        public Unanswered(String reason) {
            super(reason);
        }
    }

    /**
     * @param size 0 until a Capacity Block starts, and once any reservation has ended
     * @param state empty where AWS does not say
     */
    record Reservation(String type, String zone, int size, String state) {}

    /** The names of the instance types that a zone offers. */
    Set<String> offerings(String zone);

    /** The value of one of EC2's quotas. */
    long quota(String code);

    Reservation reservation(String id);

    /** The ids of the instances that run or are starting, by the filters of {@code DescribeInstances}. */
    Set<String> instances(Map<String, List<String>> filters);

    /** The value of a text that holds an output of the caller's. */
    String known(String text);
}
