package dev.slurmstack.diff;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Optional;

/** US dollars an hour. What has no price is unknown, and so is every sum that it is part of. */
public record Money(Optional<BigDecimal> hourly) {
    static final Money ZERO = new Money(Optional.of(BigDecimal.ZERO));
    static final Money UNKNOWN = new Money(Optional.empty());
    static final int HOURS_A_MONTH = 730;
    static final String NO_PRICE = "unknown";

    Money plus(Money other) {
        return new Money(hourly.flatMap(mine -> other.hourly.map(mine::add)));
    }

    Money times(int factor) {
        return factor == 0 ? ZERO : new Money(hourly.map(BigDecimal.valueOf(factor)::multiply));
    }

    /** To the cent, or finer where that would show a small price as zero. */
    Optional<BigDecimal> over(int hours) {
        return times(hours).hourly.map(amount -> {
            BigDecimal cents = amount.setScale(2, RoundingMode.HALF_UP);
            return cents.signum() == amount.signum() ? cents : amount.stripTrailingZeros();
        });
    }

    String text(int hours) {
        return over(hours)
                .map(amount -> (amount.signum() < 0 ? "-$" : "$")
                        + String.format(Locale.ROOT, "%,." + amount.scale() + "f", amount.abs()))
                .orElse(NO_PRICE);
    }

    String signedText(int hours) {
        return (hourly.filter(amount -> amount.signum() > 0).isPresent() ? "+" : "") + text(hours);
    }

    JsonNode toJson(int hours) {
        return over(hours)
                .<JsonNode>map(com.fasterxml.jackson.databind.node.DecimalNode::valueOf)
                .orElse(TextNode.valueOf(NO_PRICE));
    }
}
