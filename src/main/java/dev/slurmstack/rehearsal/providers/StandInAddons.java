package dev.slurmstack.rehearsal.providers;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.policy.read.SentResource;
import java.util.List;

/** What the stand-in for AWS says about add-ons. */
final class StandInAddons {
    private StandInAddons() {}

    /** It fails as the real provider does for one that does not exist. */
    static ObjectNode installed(JsonNode question, List<SentResource> resources) {
        return resources.stream()
                .filter(resource -> resource.type().equals(SentResource.ADDON))
                .map(SentResource::inputs)
                .filter(addon -> addon.path("addonName").equals(question.path("addonName")))
                .findFirst()
                .map(addon -> obj("addonVersion", addon.path("addonVersion"), "tags", addon.path("tags")))
                .orElseThrow(() -> new IllegalStateException("reading EKS Add-On: couldn't find resource"));
    }

    /** A made-up version, which moves with Kubernetes' own. */
    static ObjectNode defaultVersion(JsonNode question) {
        return obj("version", "v" + question.path("kubernetesVersion").asText() + ".0-eksbuild.0");
    }
}
