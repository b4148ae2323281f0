package dev.slurmstack.feature.pyxis;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Words;
import dev.slurmstack.plan.Extras;
import dev.slurmstack.plan.Feature;
import dev.slurmstack.plan.ImageName;
import dev.slurmstack.plan.Needs;
import dev.slurmstack.plan.Scripts;
import dev.slurmstack.plan.Site;
import dev.slurmstack.plan.SlurmPod;
import dev.slurmstack.plan.SlurmShare;
import dev.slurmstack.plan.TaskProlog;
import dev.slurmstack.spec.Key;
import dev.slurmstack.spec.StackSpec;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.verify.Session;
import dev.slurmstack.verify.Sight;
import dev.slurmstack.verify.Verdict;
import dev.slurmstack.verify.Verifies;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What Pyxis needs on login and on the workers: its images, and local disk for those that it unpacks. */
public record PyxisFeature() implements Feature, Verifies {
    private static final String SCRATCH = "/var/tmp";

    public record Keys(
            @Key("Lets jobs run in containers, with `srun --container-image`. It makes the login pods privileged.")
            boolean pyxis) {}

    @Override
    public Class<Keys> keys() {
        return Keys.class;
    }

    private static boolean isOn(StackSpec spec) {
        return spec.keys(Keys.class).pyxis();
    }

    @Override
    public void addNeeds(Site site, Needs needs) {
        if (isOn(site.spec())) {
            needs.images().add(Pins.ALPINE);
        }
    }

    @Override
    public String imageSuffix(Site site, SlurmPod.Kind kind) {
        return isOn(site.spec()) && kind.hasShells() ? "-pyxis" : "";
    }

    @Override
    public void addToSlurm(Site site, SlurmShare slurm) {
        if (isOn(site.spec())) {
            // A pattern, because slurmctld fails on an include that it lacks.
            slurm.plugins().add("include /usr/share/pyxis/*");
        }
    }

    @Override
    public Extras addToPod(Site site, SlurmPod pod) {
        if (!isOn(site.spec()) || !pod.kind().hasShells()) {
            return Extras.NONE;
        }

        // Enroot needs the privilege to import an image.
        ObjectNode privileged = Json.nest("login.securityContext", obj("privileged", true));
        return Extras.step(
                        "15-enroot.sh",
                        Scripts.with(Map.of("TASK_PROLOG", TaskProlog.FILE), getClass(), "enroot-paths.sh"))
                .plus(Extras.mounted(Extras.emptyDir(), Extras.at("enroot", SCRATCH))
                        .onlyIf(!pod.extras().mounts(SCRATCH)))
                .plus(Extras.values(privileged).onlyIf(pod.kind() == SlurmPod.Kind.LOGIN));
    }

    @Override
    public Stream<Verdict> verify(Session session, List<Sight> seen) {
        return seen.stream()
                .filter(sight -> isOn(session.spec()) && session.ranOnPool(sight))
                .map(sight -> inContainer(
                        session,
                        sight.place(),
                        ImageName.parse(session.plan().images().get(Pins.ALPINE))));
    }

    /** The image is imported into a folder of its own, so that no cache keeps it. */
    private static Verdict inContainer(Session session, String partition, ImageName image) {
        var check = new Verdict.Of("pyxis", partition);
        List<String> idle = session.idleNodes(partition).stream().limit(1).toList();
        if (idle.isEmpty()) {
            return check.noIdleNode();
        }
        String source = "docker://" + (image.host().equals("docker.io") ? "" : image.host() + "#") + image.path();
        Exec.Result ran = session.run(session.userFor(partition).orElseThrow(), """
                folder=$(mktemp -d ~/.slurmstack-verify.XXXXXX) || exit
                trap 'rm -rf "$folder"' EXIT
                ENROOT_CACHE_PATH=$folder enroot import --output "$folder/image.sqsh" %s >&2 &&
                  %s --container-image="$folder/image.sqsh" cat /etc/alpine-release
                """.formatted(
                        Words.shellWord(source), session.srun(partition, idle)));
        if (Session.foundNodesTaken(ran)) {
            return check.noIdleNode();
        }
        return ran.succeeded()
                ? check.passed("A job ran inside " + image + ".")
                : check.failed(
                        Session.said(ran),
                        "Login and workers need images with Pyxis and a shared home, and login must reach the registry.");
    }
}
