package dev.slurmstack.plan;

/**
 * An image's name as a container runtime reads it.
 *
 * @param path all that follows the host, with any tag or digest
 */
public record ImageName(String host, String path) {
    private static final String DOCKER_HUB = "docker.io";

    public static ImageName parse(String reference) {
        String[] halves = reference.split("/", 2);
        ImageName name = halves.length == 2 && halves[0].matches("localhost|.*[.:].*")
                ? new ImageName(halves[0], halves[1])
                : new ImageName(DOCKER_HUB, reference);
        return name.host.equals(DOCKER_HUB) && !name.path.contains("/")
                ? new ImageName(DOCKER_HUB, "library/" + name.path)
                : name;
    }

    /** The name of its copy in a registry. One that is on that host already needs none. */
    public ImageName in(String registry) {
        return (registry + "/").startsWith(host + "/") ? this : parse(registry + "/" + path);
    }

    @Override
    public String toString() {
        return host + "/" + path;
    }
}
