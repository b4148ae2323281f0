package dev.slurmstack.policy.read;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Manifests;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.Node;
import dev.slurmstack.policy.model.Origin;
import java.util.List;

/** Builds the model from plain objects, as {@code kubectl get} and {@code helm template} print them. */
public final class ManifestReader {
    private ManifestReader() {}

    /** Says how many objects there were. Nodes among them count as nodes. */
    public static int read(String file, String text, ModelBuilder into) {
        Origin.Source written = text.startsWith("# Source: ") || text.contains("\n# Source: ")
                ? Origin.Source.CHART
                : Origin.Source.WRITTEN;
        List<Manifests.Located> objects = Manifests.read(file, text);
        for (Manifests.Located located : objects) {
            KubeObject object = located.object();
            if (object.name().isEmpty() && !object.kind().equals("Kustomization")) {
                throw new BadInput(file, located.line(), "this " + object.kind() + " has no metadata.name");
            } else if (object.kind().equals("Node")) {
                addNode(located, into);
            } else {
                into.add(new Item(
                        object,
                        Origin.inFile(
                                object.metadata().has("uid") ? Origin.Source.LIVE : written, file, located.line())));
            }
        }
        return objects.size();
    }

    /** @throws BadInput if the text holds no Node */
    public static void readNodes(String file, String text, ModelBuilder into) {
        List<Manifests.Located> nodes = Manifests.read(file, text).stream()
                .filter(located -> located.object().kind().equals("Node"))
                .toList();
        if (nodes.isEmpty()) {
            throw new BadInput(file, 0, "holds no Node. Make it with: kubectl get nodes -o yaml");
        }
        nodes.forEach(node -> addNode(node, into));
    }

    private static void addNode(Manifests.Located located, ModelBuilder into) {
        KubeObject object = located.object();
        try {
            Node node = Node.read(object, false);
            if (node.allocatable().amounts().isEmpty()) {
                throw new BadInput(
                        "it has no status.allocatable, so nothing is known to fit on it. Take it from: kubectl get nodes -o yaml");
            }
            node.taints().stream()
                    .filter(taint -> !Taint.EFFECTS.contains(taint.effect()))
                    .forEach(taint -> {
                        throw new BadInput("its taint " + taint.key() + " has the effect \"" + taint.effect() + "\". "
                                + Suggest.sentence(taint.effect(), Taint.EFFECTS));
                    });
            into.add(node);
        } catch (BadInput e) {
            throw new BadInput(located.file(), located.line(), object.ref() + ": " + e.getMessage());
        }
        into.runs(object.json().at("/status/nodeInfo/kubeletVersion").asText());
        if (object.json().at("/status/nodeInfo/kubeletVersion").asText().contains("-eks-")
                || object.labels().keySet().stream().anyMatch(key -> key.startsWith("eks.amazonaws.com/"))) {
            into.extendedResourceToleration();
        }
    }
}
