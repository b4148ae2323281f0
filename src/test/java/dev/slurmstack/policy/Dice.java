package dev.slurmstack.policy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.slurmstack.data.Json;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Random choices for building JSON. One seed always gives the same. */
record Dice(Random random) {
    Dice(long seed) {
        this(new Random(seed));
    }

    <T> T one(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** One of the words of a text. */
    String word(String words) {
        return one(List.of(words.split(" ")));
    }

    boolean chance(double chance) {
        return random.nextDouble() < chance;
    }

    JsonNode maybe(double chance, Supplier<Object> value) {
        return chance(chance) ? Json.when(true, value.get()) : MissingNode.getInstance();
    }

    JsonNode maybe(double chance, String words) {
        return maybe(chance, () -> word(words));
    }

    List<JsonNode> some(int most, Supplier<JsonNode> item) {
        return Stream.generate(item).limit(1 + random.nextInt(most)).toList();
    }
}
