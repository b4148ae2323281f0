package dev.slurmstack.spec;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Json;
import dev.slurmstack.support.Stacks;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Mistakes in the keys with which teams share a cluster. */
class TeamKeysTest {
    private static final String ON_EKS = Stacks.EKS
            + "  gpu: {instanceType: g6e.xlarge, size: 1}\nstorage: {home: {efs: {}, mountPath: /home}}\naccounting: {}\n";

    private static void refuses(String base, String edit, String message) {
        assertThatThrownBy(() -> Stacks.file(
                        Json.merge(Stacks.yaml(base), Stacks.yaml(edit)).toString()))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '{accounting: null, accounts: {a: {}}}'                                  | accounts: needs `accounting`
            'accounts: {a: {parent: b}, b: {parent: a}}'                             | puts a below itself
            'accounts: {vision: {}, b: {parent: visoin}}'                            | Did you mean vision?
            'accounts: {root: {}}'                                                   | top of the tree
            'accounts: {a: {qos: [nromal]}}'                                         | Did you mean normal?
            '{accounts: {vision: {}}, users: {u: {uid: 2001, account: vison}}}'      | users.u.account: there is no account vison
            'qos: {a: {preempts: [b]}, b: {preempts: [a]}}'                          | leads back to a
            'qos: {a: {maxTime: "0:00"}}'                                            | would let no job run
            '{accounts: {a: {}}, slurmConf: {AccountingStorageEnforce: qos}}'        | would enforce no cap
            '{qos: {a: {preempts: [normal]}}, slurmConf: {preempttype: x}}'          | needs preempt/qos
            '{qos: {a: {preempts: [normal]}}, slurmConf: {PreemptMode: "OFF"}}'      | slurmctld would refuse it
            '{qos: {normal: {maxTime: 60}}, partitions: {gpu: {defaultTime: 61}}}'   | would wait for ever
            'login: {access: {}}'                                                    | grants nothing
            'login: {access: {s3: {read: ["*"]}}}'                                   | login.access.s3.read
            'login: {access: {s3: {write: ["data/${aws:username}"]}}}'               | login.access.s3.write
            'pools: {system: {access: {s3: {read: [data]}}}}'                        | a system pool runs no worker
            '{pools: {gpu: {access: {s3: {read: [data]}}}}, slurmConf: {TaskProlog: /a}}' | gives a job its role
            'storage: {home: {s3: {bucket: data}}}'                                  | needs exactly one
            'storage: {home: {efs: {id: fs-12345678}}}'                              | Name its VPC
            'storage: {a: {s3: {bucket: data}, mountPath: /a, backup: {}}}'          | is for a file system that we create
            'storage: {a: {fsxLustre: {}, mountPath: /a}}'                           | fsxLustre.size: is required
            'storage: {a: {fsxLustre: {size: 1200Gi, s3: {bucket: data}}, mountPath: /a, backup: {}}}' | linked to S3
            '{storage: {home: {efs: null, s3: {bucket: data}}}, users: {u: {uid: 2001}}}' | has no home
            'accounting: {database: rds, backup: {keepDays: 36}}'                    | the 35 that RDS keeps
            'monitoring: existing'                                                   | has no Prometheus
            '{monitoring: true, slurmConf: {PrivateData: jobs}}'                     | ignore_private_data
            'pools: {gpu: {networks: [roce]}}'                                       | use `efa: true`
            """)
    void onEks(String edit, String message) {
        refuses(ON_EKS, edit, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            'login: {access: {s3: {read: [data]}}}'               | on EKS only
            'accounting: {backup: {}}'                            | backup.claim: is required
            'pools: {cpu: {rdma: {rdma/hca: 1}}}'                 | more than the 0 that `allocatable` offers
            'pools: {cpu: {networks: [a@net1, b@net1]}}'          | one interface twice
            'pools: {cpu: {networks: ["a,b"]}}'                   | Write one network
            """)
    void onAClusterThatExists(String edit, String message) {
        refuses(Stacks.text("kind"), edit, message);
    }

    @Test
    void usersWhoseKeysNoObjectCanHoldAreRefused() {
        String users = IntStream.range(0, 300)
                .mapToObj(n -> "u" + n + ": {uid: " + (2000 + n) + ", sshKeys: *keys}")
                .collect(joining(", ", "users: {", "}\n"));
        String keys = "x-keys: &keys [ssh-rsa " + "A".repeat(3400) + "]\n";
        assertThatThrownBy(() -> Stacks.file(ON_EKS + keys + users)).hasMessageContaining("Kubernetes stores 1000 kB");
    }
}
