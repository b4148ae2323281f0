package dev.slurmstack.feature.users;

import dev.slurmstack.spec.Form;
import dev.slurmstack.spec.Key;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A person or a robot, with the same ids on login and on every worker. */
public record UserSpec(
        @Key(value = "The user id. It is also the id of the user's own group.", min = 1000)
        int uid,

        @Key(value = "The user's other groups, from the top-level `groups`.", form = Form.USER)
        List<String> groups,

        @Key(value = "The Slurm account that the user's jobs run under.", form = Form.USER)
        Optional<String> account,

        @Key(
                value =
                        "Other accounts that the user's jobs may name with `sbatch --account`. Without `account`, the first one is the default.",
                form = Form.USER)
        List<String> accounts,

        @Key(
                value = "The user's public SSH keys, each as a line of authorized_keys.",
                form = Form.SSH_KEY,
                holds = Key.Holds.LINES)
        List<String> sshKeys,

        @Key(
                value =
                        "The user's home folder. Default: `/home/<name>` if /home is a shared mount, and otherwise `home/<name>` on the first shared mount.",
                form = Form.PATH)
        Optional<String> home) {
    /** The default first. */
    List<String> allAccounts() {
        return Stream.concat(account.stream(), accounts.stream()).distinct().toList();
    }

    Optional<String> defaultAccount() {
        return allAccounts().stream().findFirst();
    }
}
