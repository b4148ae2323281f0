package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.spec.RoleSpec;

/** Images as the charts take them. */
final class Images {
    private Images() {}

    /** In parts: the chart takes a whole reference too, but Helm warns when a text replaces a table. */
    static ObjectNode values(String reference) {
        String[] halves = reference.split("@");
        if (halves.length > 1) {
            return obj("repository", halves[0], "digest", halves[1]);
        }
        int colon = reference.lastIndexOf(':');
        // Without a tag of its own, an image would get the stock image's.
        return colon > reference.lastIndexOf('/')
                ? obj("repository", reference.substring(0, colon), "tag", reference.substring(colon + 1))
                : obj("repository", reference, "tag", "latest");
    }

    /** The image of a role's daemon. Its helpers run it too, so that a node pulls one image. */
    static String of(Site site, Role.Kind kind, RoleSpec role) {
        return role.image().orElse(stock(site, kind));
    }

    private static String stock(Site site, Role.Kind kind) {
        boolean runsJobs = kind == Role.Kind.LOGIN || kind == Role.Kind.WORKER;
        return Pins.slurmImage(kind.daemon + (site.spec().pyxis() && runsJobs ? "-pyxis" : ""));
    }
}
