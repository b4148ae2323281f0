package dev.slurmstack.policy.read;

/** An object cannot be judged, for the reason in the message. */
final class Unseen extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Unseen(String reason) {
        super(reason);
    }
}
