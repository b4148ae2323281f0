package dev.slurmstack.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.tools.Exec;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A throwaway repository that none of the user's git settings reach. */
public record GitRepository(Path folder) {
    public static GitRepository at(Path folder) {
        var repository = new GitRepository(folder);
        repository.git("init", "--quiet", "--initial-branch=main");
        return repository;
    }

    public String git(String... arguments) {
        Exec.Result result = Exec.of(List.of("git", "-c", "user.name=test", "-c", "user.email=test@example.com"))
                .followedBy(List.of(arguments))
                .with(Map.of("GIT_CONFIG_GLOBAL", "/dev/null"))
                .in(folder)
                .run();
        assertThat(result.status()).as(result.output()).isZero();
        return result.out();
    }

    public GitRepository commit() {
        git("add", "--all");
        git("commit", "--quiet", "--message=A change");
        return this;
    }

    public GitRepository write(String name, String text) {
        TextFiles.write(folder.resolve(name), text);
        return this;
    }
}
