package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.Json;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A digest of Slurm's files, written into slurm.conf. Slurm has no other way to tell which files it has loaded, and it
 * loads them some time after Helm has finished. No stock plugin reads the setting that carries it.
 */
final class LoadMarker {
    private static final String CONF = "/controller/extraConf";
    private static final Pattern MARKER = Pattern.compile("slurmstack-[0-9a-f]{16}");
    private static final Pattern USERS_OWN = Pattern.compile("(?im)^(" + Slinky.MARKER_SETTING + "=\"?)");

    private LoadMarker() {}

    /** The values with the marker. Where raw values have taken extraConf away, there is no place for one. */
    static ObjectNode added(ObjectNode values) {
        if (!values.at(CONF).isTextual()) {
            return values;
        }
        ObjectNode files = values.deepCopy()
                .retain(
                        "configFiles",
                        "prologScripts",
                        "epilogScripts",
                        "prologSlurmctldScripts",
                        "epilogSlurmctldScripts",
                        "partitions");
        files.set("conf", values.at(CONF));
        values.path("nodesets")
                .properties()
                .forEach(set -> files.setAll(
                        obj("nodesets/" + set.getKey(), set.getValue().path("partition"))));
        String marker = "slurmstack-" + Json.digest(files);
        String conf = values.at(CONF).textValue();
        Matcher own = USERS_OWN.matcher(conf);
        String marked = own.find()
                ? own.replaceAll("$1" + marker + ",")
                : conf.stripTrailing() + "\n" + Slinky.MARKER_SETTING + "=" + marker;
        return Json.merge(values, obj("controller", obj("extraConf", marked)));
    }

    static Optional<String> in(JsonNode values) {
        return MARKER.matcher(values.at(CONF).asText())
                .results()
                .map(found -> found.group())
                .findFirst();
    }
}
