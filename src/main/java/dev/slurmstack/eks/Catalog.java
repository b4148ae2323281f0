package dev.slurmstack.eks;

import dev.slurmstack.data.TextFiles;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The EC2 instance types that can run Linux. {@code scripts/update-catalog} regenerates the table. */
public final class Catalog {
    static final String FILE = "instance-types.tsv";
    static final String NOTHING = "-";

    private static final SortedMap<String, String> ROWS = TextFiles.resource(Catalog.class, FILE)
            .lines()
            .filter(line -> !line.startsWith("#"))
            .collect(Collectors.toMap(
                    line -> line.substring(0, line.indexOf('\t')),
                    line -> line,
                    (first, second) -> first,
                    TreeMap::new));

    private Catalog() {}

    public static Set<String> names() {
        return Collections.unmodifiableSet(ROWS.keySet());
    }

    public static Optional<InstanceType> find(String name) {
        return Optional.ofNullable(ROWS.get(name)).map(Catalog::read);
    }

    static InstanceType read(String row) {
        Iterator<String> cell = Arrays.stream(row.split("\t"))
                .map(text -> text.equals(NOTHING) ? "" : text)
                .iterator();
        return new InstanceType(
                cell.next(),
                cell.next().equals("arm64"),
                Integer.parseInt(cell.next()),
                Integer.parseInt(cell.next()),
                Long.parseLong(cell.next()),
                cell.next(),
                cell.next(),
                Integer.parseInt(cell.next()),
                Integer.parseInt(cell.next()),
                Integer.parseInt(cell.next()),
                Integer.parseInt(cell.next()),
                Integer.parseInt(cell.next()),
                Long.parseLong(cell.next()),
                List.of(cell.next().split(",")));
    }
}
