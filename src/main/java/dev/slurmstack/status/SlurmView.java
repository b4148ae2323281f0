package dev.slurmstack.status;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What the controller says of its nodes and its queue. */
record SlurmView(List<Node> nodes, List<Jobs> queue) {
    /** @param state sinfo's word, which ends in a sign such as * for a node that does not answer */
    record Node(String name, String state, String reason) {
        boolean answers() {
            return !state.matches("(down|unknown|inval|future).*|.*[*~#%]");
        }

        boolean isBusy() {
            return state.matches("(allocated|mixed|completing|draining|failing).*");
        }

        boolean isIdle() {
            return answers() && state.matches("(idle|planned).*");
        }

        boolean isDrained() {
            return state.matches("(drain|fail).*");
        }
    }

    /** @param example the id of one of them */
    record Jobs(long count, String example, String state, String partition, String reason) {
        boolean arePending() {
            return state.equals("PENDING");
        }
    }

    /** Reads what ask-slurm.sh prints. A login shell may print more. */
    static SlurmView read(String output) {
        return new SlurmView(
                rows(output, "node", 4)
                        .map(row -> new Node(row[1], row[2], row[3]))
                        .distinct()
                        .toList(),
                rows(output, "jobs", 6)
                        .map(row -> new Jobs(Long.parseLong(row[1]), row[2], row[3], row[4], row[5]))
                        .sorted(Comparator.comparingLong(Jobs::count).reversed().thenComparing(Jobs::example))
                        .toList());
    }

    private static Stream<String[]> rows(String output, String kind, int cells) {
        return output.lines()
                .map(line -> line.split("\\|", cells))
                .filter(row -> row.length == cells && row[0].equals(kind));
    }
}
