package dev.slurmstack.eks;

import dev.slurmstack.data.TextFiles;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** What an instance costs on demand, in one region on one day. */
public final class Prices {
    public static final String REGION = "us-east-1";
    public static final String DATE = "2026-07-20";
    public static final String SOURCE = "aws/karpenter-provider-aws";

    private static final Map<String, BigDecimal> BY_TYPE = TextFiles.resource(Prices.class, "prices.tsv")
            .lines()
            .filter(line -> !line.startsWith("#"))
            .map(line -> line.split("\t"))
            .collect(Collectors.toMap(cells -> cells[0], cells -> new BigDecimal(cells[1])));

    private Prices() {}

    /** In US dollars. Empty for a type that AWS lists no price for. */
    public static Optional<BigDecimal> perHour(InstanceType type) {
        return Optional.ofNullable(BY_TYPE.get(type.name()));
    }
}
