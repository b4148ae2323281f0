package dev.slurmstack.components;

import com.pulumi.deployment.internal.DeploymentImpl;
import com.pulumi.deployment.internal.DeploymentInternal;
import com.pulumi.test.internal.MockMonitor;

/** Whether the program runs in a unit test, under Pulumi's mocks. Those send nothing, and must need no network. */
final class Mocked {
    private Mocked() {}

    /** The SDK does not say. In doubt the engine counts as real. */
    static boolean isSo() {
        try {
            var state = DeploymentImpl.class.getDeclaredField("state");
            state.setAccessible(true);
            return ((DeploymentImpl.DeploymentState) state.get(DeploymentInternal.getInstance())).monitor
                    instanceof MockMonitor;
        } catch (ReflectiveOperationException e) {
            return false;
        }
    }
}
