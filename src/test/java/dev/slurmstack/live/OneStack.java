package dev.slurmstack.live;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** Cases that follow each other on one deployed stack. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class OneStack {
    LiveCluster cluster;
    Deployment stack;
    String firstUp;

    /** What its stack has beyond stacks/kind.yaml. */
    String firstEdit() {
        return "{}";
    }

    @BeforeAll
    void deploy() {
        cluster = LiveTest.cluster;
        String edit = firstEdit();
        stack = LiveTest.deployment(getClass().getSimpleName());
        firstUp = stack.edit(edit).up();
    }

    @AfterAll
    void destroy() {
        stack.close();
    }

    String associations() {
        return stack.asAdmin(
                "sacctmgr -nP show associations format=User,Account | grep -v -e '^|' -e ^root | sort | xargs");
    }
}
