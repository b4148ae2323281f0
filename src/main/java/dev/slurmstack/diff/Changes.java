package dev.slurmstack.diff;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Words;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.spec.Sections;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares the declarations of two versions of a stack, and gathers what their differences mean. */
public final class Changes {
    static final String NO_CLASS = "Nothing here knows what that does. Read `pulumi preview`.";

    /** The kinds that hold nothing, and that come and go with what they serve. */
    private static final Pattern PLUMBING = Pattern.compile(
            "slurmstack:.*|aws:(iam|vpc|eks/(addon|access|podIdentity)).*|.*:(Subnet(Group)?|.*Association|SecurityGroup|PlacementGroup|MountTarget)");

    private final Side before;
    private final Side after;
    private final Map<String, Edit> edits = new LinkedHashMap<>();
    private final List<Predicate<Declared>> told = new ArrayList<>();
    private final List<Change> found = new ArrayList<>();
    private final List<Change> implied = new ArrayList<>();

    private Changes(Side before, Side after) {
        this.before = before;
        this.after = after;
    }

    /** The worst first. */
    static List<Change> between(Optional<Side> before, Optional<Side> after) {
        if (before.isEmpty()) {
            return List.of(new Change(Effect.HARMLESS, "stack", "is new", "Everything is created."));
        } else if (after.isEmpty()) {
            return List.of(
                    new Change(
                            Effect.LOSES_DATA,
                            "stack",
                            "is removed",
                            "Destroying it ends its jobs, and deletes all that it created. Until then it runs, and is billed."));
        }
        var changes = new Changes(before.get(), after.get());
        new ClusterChanges(changes).findMove();
        // Nothing of a stack that moves is changed in place.
        if (changes.found.isEmpty()) {
            changes.compare();
        }
        return (changes.found.isEmpty() ? changes.implied : changes.found)
                .stream()
                        .distinct()
                        .sorted(Comparator.comparing(Change::effect).reversed())
                        .toList();
    }

    private void compare() {
        List<Pair<Declared>> pairs =
                Pair.of(before.declared(), after.declared()).toList();
        pairs.forEach(pair -> pair.before()
                .filter(old -> pair.after().isPresent() && !isKubernetes(old))
                .ifPresent(old -> edits.put(
                        pair.name(),
                        new Edit(ref(old), old.inputs(), pair.either().inputs(), this))));
        new ClusterChanges(this).findSettings();
        new PoolChanges(before, after, this).find();
        Sections.all(Explains.class).forEach(feature -> feature.explain(this));
        new ConflictChanges(before, after, this).find();
        new SlurmChanges(before, after, this).find();
        new ReleaseChanges(before, after, this).find();
        new DaemonArrivals(before, after, this).find();
        new ObjectChanges(before, after, this).find();
        edits.values().forEach(Edit::finish);
        pairs.forEach(this::leftOver);
    }

    /** So that no difference between the declarations is ever "no change". */
    private void leftOver(Pair<Declared> pair) {
        Declared one = pair.either();
        if (pair.before().isEmpty()) {
            implied.add(new Change(Effect.HARMLESS, ref(one), "is added", "Nothing that runs is touched."));
        } else if (pair.after().isEmpty()) {
            boolean known = isKubernetes(one)
                    || isTold(one)
                    || PLUMBING.matcher(one.type()).matches();
            (known ? implied : found).add(new Change(Effect.UNKNOWN, ref(one), "is removed", NO_CLASS));
        } else if (isKubernetes(one) && !pair.before().get().inputs().equals(one.inputs())) {
            implied.add(new Change(
                    Effect.HARMLESS,
                    ref(one),
                    Fields.differing(pair.before().get().inputs(), one.inputs()).toString(),
                    "Nothing that runs changes with it."));
        }
    }

    /** These are compared as objects, beside those that the charts render. */
    private static boolean isKubernetes(Declared resource) {
        return resource.type().startsWith("kubernetes:");
    }

    private static String ref(Declared resource) {
        return resource.object()
                .map(KubeObject::ref)
                .orElse(resource.kind() + "/"
                        + resource.release().map(Release::name).orElse(resource.name()));
    }

    public Side before() {
        return before;
    }

    public Side after() {
        return after;
    }

    /** The resource of that kind which the key causes, if both versions have it. */
    public Optional<Edit> edit(String kind, String key) {
        return edits(resource ->
                        resource.kind().equals(kind) && resource.about().equals(key))
                .findFirst();
    }

    Stream<Edit> edits(Predicate<Declared> wanted) {
        return edits.keySet().stream()
                .filter(key -> wanted.test(after.declared().get(key)))
                .map(edits::get);
    }

    public void add(Effect effect, String object, String what, String reason) {
        found.add(new Change(effect, object, what, reason));
    }

    void add(Change change) {
        found.add(change);
    }

    /** One line for every resource that comes or goes with the key. */
    public void addForAll(Effect effect, String key, String what, String reason) {
        add(effect, key, what, reason);
        told(resource -> (resource.about() + ".").startsWith(key + "."));
    }

    /** Says that a line stands for these resources. */
    public void told(Predicate<Declared> resources) {
        told.add(resources);
    }

    boolean isTold(Declared resource) {
        return told.stream().anyMatch(covers -> covers.test(resource));
    }

    /** Shown only if there is no other line, which would be its cause. */
    void unlessTold(Change change) {
        implied.add(change);
    }

    /** Adds a change if the two values differ. */
    public void ifChanged(Effect effect, String object, Object old, Object next, String reason) {
        if (!old.equals(next)) {
            add(effect, object, Change.fromTo(shown(old), shown(next)), reason);
        }
    }

    static String shown(Object value) {
        if (value instanceof JsonNode json) {
            return json.isValueNode() ? json.asText() : shown(json.isArray() ? Json.texts(json) : Json.textMap(json));
        } else if (value instanceof Optional<?> optional) {
            return optional.map(Changes::shown).orElse("none");
        } else if (value instanceof Map<?, ?> map) {
            return shown(map.entrySet());
        } else if (value instanceof Collection<?> items) {
            return items.isEmpty() ? "none" : Words.some(items);
        }
        return value instanceof Enum<?> word ? word.name().toLowerCase(Locale.ROOT) : value.toString();
    }
}
