package dev.slurmstack.spec;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.eks.Vendor;
import dev.slurmstack.feature.releases.ReleaseSpec;
import dev.slurmstack.feature.storage.StorageSpec;
import dev.slurmstack.feature.torchpass.TorchPassSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes the classes of arguments from the records that read the stack file, so that the two cannot differ. */
public final class ArgsSources {
    private static final String TOP = "dev.slurmstack.components";
    private static final String INNER = TOP + ".inputs";
    private static final List<String> OF_OPERATOR =
            List.of("placement", "operator", "webhook", "certManager", "images", "values");
    private static final List<String> NOT_OF_SLURM = List.of(
            "name", "protect", "eks", "existing", "pools", "storage", "operator", "webhook", "certManager", "releases");
    private static final Map<Class<?>, String> NAMES =
            Map.of(TorchPassSpec.class, "TorchPassWiring", PodKeys.class, "Pod");
    private static final Map<Class<?>, String> TYPES = Map.of(
            int.class, "int", Integer.class, "int", boolean.class, "boolean", ObjectNode.class, "Map<String, ?>");

    private final SortedMap<Path, String> files = new TreeMap<>();

    private ArgsSources() {}

    public static SortedMap<Path, String> all() {
        var sources = new ArgsSources();
        sources.components();
        return sources.files;
    }

    private void components() {
        String cluster = method("The cluster. Required.", "cluster(EksCluster value)", "set(\"cluster\", value)");
        String either = cluster + cluster.replace("EksCluster", "ExistingCluster");
        String pools = list("The pools that its pods may run on. It waits for them.", "pools", "pools", "NodePool");
        String ofStack = named("The stack's name, which is also Slurm's for the cluster.")
                + setters(StackSpec.class, "protect"::equals);
        top("EksCluster", ofStack + setters(EksSpec.class, key -> true));
        top("ExistingCluster", ofStack + setters(ExistingSpec.class, key -> true));
        top(
                "NodePool",
                either
                        + named("The name of the pool and of its partition.")
                        + setters(PoolSpec.class, key -> !key.equals("subnet")));
        top("SharedStorage", cluster + named("The name of its claim.") + setters(StorageSpec.class, key -> true));
        top("SlinkyOperator", either + pools + setters(StackSpec.class, OF_OPERATOR::contains));
        top(
                "ChartRelease",
                either
                        + pools
                        + method(
                                "The operator. It waits for it, and on EKS so for DNS and the EBS driver.",
                                "operator(SlinkyOperator value)",
                                "set(\"slinky\", value)")
                        + method(
                                "Slurm. It waits for it. Required for a release in the namespace that Slurm creates.",
                                "slurm(SlurmCluster value)",
                                "set(\"slurm\", value)")
                        + named("The release's name.")
                        + setters(ReleaseSpec.class, key -> true));
        top(
                "SlurmCluster",
                either
                        + pools
                        + list("The file systems that login and workers mount.", "storage", "storage", "SharedStorage")
                        + method(
                                "The operator, whose placement, images and values hold here too. Default: it installs one.",
                                "operator(SlinkyOperator value)",
                                "set(\"slinky\", value)")
                        + setters(StackSpec.class, key -> !NOT_OF_SLURM.contains(key)));
        String namespace = method(
                "The namespace of your release. Default: slurm.",
                "namespace(String value)",
                "set(\"namespace\", value)");
        top(
                "TorchPass",
                namespace
                        + namespace.replace("String value", "Output<String> value")
                        + method(
                                "The name of your release. Default: slurm.",
                                "release(String value)",
                                "set(\"release\", value)")
                        + setters(TorchPassSpec.class, key -> !key.equals("enabled")));
        top(
                "Stack",
                method(
                                "Starts from a stack file, which must be valid alone. Later calls add to its maps, and replace its lists.",
                                "file(Path value)",
                                "read(value)")
                        + named("The cluster's name. It is part of every resource's name.")
                        + setters(StackSpec.class, key -> !key.equals("name")));
    }

    private static String named(String doc) {
        return method(doc + " Default: the component's name.", "name(String value)", "set(\"name\", value)");
    }

    private void top(String component, String methods) {
        write(TOP, component + "Args", "The arguments of {@link " + component + "}.", methods);
    }

    private String setters(Class<?> record, Predicate<String> wanted) {
        return Field.of(record).stream()
                .filter(field -> wanted.test(field.name()))
                .map(this::setters)
                .collect(joining());
    }

    private String setters(Field field) {
        String key = field.name();
        String name = key.equals("default") ? "isDefault" : key;
        String usual = field.key().orElse();
        String doc = field.key().value()
                + (field.isRequired() && field.key().inJava() != Key.InJava.OPTIONAL
                        ? " Required."
                        : usual.matches("|\\{}") ? "" : " Default: `" + usual + "`.");
        java.lang.reflect.Type type =
                Field.raw(field.type()) == Optional.class ? Field.element(field.type()) : field.type();
        Class<?> raw = Field.raw(type);
        String item = typeOf(raw == List.class || raw == Map.class ? Field.raw(Field.element(type)) : raw);
        String boxed = item.equals("int") ? "Integer" : item;
        List<String> items = field.key().late() ? List.of(item, "Output<String>") : List.of(item);
        if (raw == List.class
                && List.of(Form.PRINCIPAL, Form.POLICY).contains(field.key().form())) {
            return list(doc, name, key, boxed)
                    + method(
                            "Adds one to {@link #" + name
                                    + "(List)}. The name is any that you like, and names its resources.",
                            name + "(String name, Output<String> value)",
                            "add(\"" + key + "\", name, value)");
        } else if (raw == SizeSpec.class || field.key().orOne()) {
            String call = "set(\"" + key + "\", value)";
            return raw == List.class
                    ? method(doc, name + "(" + item + " value)", call)
                            + method(doc, name + "(List<" + item + "> value)", call)
                    : method(doc, name + "(int value)", call) + method(doc, name + "(" + item + " value)", call);
        } else if (raw.isEnum()
                && Stream.of(raw.getEnumConstants()).map(Field::word).anyMatch("true"::equals)) {
            return Stream.of(item, "boolean")
                    .map(one -> method(doc, name + "(" + one + " value)", "set(\"" + key + "\", value)"))
                    .collect(joining());
        } else if (raw == List.class) {
            return list(doc, name, key, boxed) + (field.key().late() ? varargs(doc, name, key, "Output<String>") : "");
        } else if (raw == Map.class) {
            return method(doc, name + "(Map<String, " + boxed + "> value)", "set(\"" + key + "\", value)")
                    + items.stream()
                            .map(one -> method(
                                    "Adds one to {@link #" + name + "(Map)}.",
                                    name + "(String name, " + one + " value)",
                                    "put(\"" + key + "\", name, value)"))
                            .collect(joining());
        }
        return items.stream()
                .map(one -> method(doc, name + "(" + one + " value)", "set(\"" + key + "\", value)"))
                .collect(joining());
    }

    private static String list(String doc, String name, String key, String item) {
        return method(doc, name + "(List<" + item + "> value)", "set(\"" + key + "\", value)")
                + varargs("The same as {@link #" + name + "(List)}.", name, key, item);
    }

    private static String varargs(String doc, String name, String key, String item) {
        String method = method(doc, name + "(" + item + "... values)", "set(\"" + key + "\", List.of(values))");
        return item.contains("<")
                ? method.replace(
                        "public Builder",
                        "@SafeVarargs\n        @SuppressWarnings(\"varargs\")\n        public final Builder")
                : method;
    }

    private static String method(String doc, String signature, String call) {
        String text = doc.replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("*/", "*&#47;")
                .replaceAll("`([^`]*)`", "<code>$1</code>");
        return "\n        /** %s */\n        public Builder %s {\n            return %s;\n        }\n"
                .formatted(text, signature, call);
    }

    private String typeOf(Class<?> type) {
        String name = NAMES.getOrDefault(
                type, type.getName().replaceFirst(".*\\.", "").replaceAll("Spec|Keys|\\$", ""));
        if (type.isEnum()) {
            name = type == Vendor.class ? "AcceleratorVendor" : name;
            String constants = Stream.of(type.getEnumConstants())
                    .map(one -> one + "(\"" + Field.word(one) + "\")")
                    .collect(joining(",\n    "));
            file(INNER, name, """
                    /** The values that the key may have. */
                    public enum %1$s {
                        %2$s;

                        private final String word;

                        %1$s(String word) {
                            this.word = word;
                        }

                        /** As a stack file has it. */
                        @Override
                        public String toString() {
                            return word;
                        }
                    }
                    """.formatted(name, constants));
            return name;
        } else if (Binder.isSection(type)) {
            write(INNER, name + "Args", "Arguments that stand inside others.", setters(type, key -> true));
            return name + "Args";
        }
        return TYPES.getOrDefault(type, "String");
    }

    private void write(String folder, String name, String doc, String methods) {
        file(folder, name, """
                /** %2$s */
                public final class %1$s extends Arguments {
                    private %1$s(Builder builder) {
                        super(builder);
                    }

                    public static Builder builder() {
                        return new Builder();
                    }

                    /** The component checks the values, and reports every bad one at once. */
                    public static final class Builder extends Arguments.Builder<Builder> {
                        private Builder() {}

                        @Override
                        protected Builder self() {
                            return this;
                        }

                        public %1$s build() {
                            return new %1$s(this);
                        }
                %3$s    }
                }
                """.formatted(name, doc, methods));
    }

    private void file(String folder, String name, String body) {
        Stream<String> ours = files.keySet().stream()
                .filter(file -> folder.equals(TOP) && file.getParent().endsWith("inputs"))
                .map(file -> INNER + "." + file.getFileName().toString().replace(".java", ""));
        String code = body.replaceAll("/\\*\\*.*\\*/", "");
        String imports = Stream.concat(
                        ours,
                        Stream.of(
                                INNER + ".Arguments",
                                "com.pulumi.core.Output",
                                "java.nio.file.Path",
                                "java.util.List",
                                "java.util.Map"))
                .filter(type -> !type.equals(folder + ".Arguments")
                        && Pattern.compile("\\b" + type.replaceFirst(".*\\.", "") + "\\b")
                                .matcher(code)
                                .find())
                .sorted()
                .map(type -> "import " + type + ";\n")
                .collect(joining());
        files.put(
                Path.of("src/generated/java", folder.replace('.', '/'), name + ".java"),
                "// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.\npackage "
                        + folder + ";\n\n" + (imports.isEmpty() ? "" : imports + "\n") + body);
    }
}
