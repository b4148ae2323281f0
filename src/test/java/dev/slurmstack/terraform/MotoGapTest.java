package dev.slurmstack.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.support.Snapshots;
import java.nio.file.Path;
import java.util.regex.Matcher;
import org.junit.jupiter.api.Test;

class MotoGapTest {
    @Test
    void theManualListsEveryGap() {
        Path page = Path.of("docs/testing-aws.md");
        String text = TextFiles.read(page, TextFiles.MEBIBYTE);
        assertThat(text).contains("moto " + MotoAccount.VERSION, "\n| Resource |");
        Snapshots.matches(
                page, text.replaceFirst("(?m)(^\\|.*\\n)+", Matcher.quoteReplacement(MotoGap.table() + "\n")));
    }
}
