package dev.slurmstack.components;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.plan.EksPlan;
import dev.slurmstack.plan.ExistingPlan;
import dev.slurmstack.plan.FileSystemPlan;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.plan.Pool;
import dev.slurmstack.program.Program;
import dev.slurmstack.spec.StackFile;
import dev.slurmstack.support.MockAccount;
import dev.slurmstack.support.Registered;
import dev.slurmstack.support.Snapshots;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Guards what the library offers. */
class ApiTest {
    private static final Path LISTING = Path.of("src/test/resources/snapshots/api.txt");

    /** These stand in packages that are otherwise internal. */
    private static final List<Class<?>> ALSO = List.of(
            Program.class,
            StackFile.class,
            Plan.class,
            Pool.class,
            EksPlan.class,
            ExistingPlan.class,
            FileSystemPlan.class);

    /** A member that names one of these is internal, and its comment says so. */
    private static final Pattern INTERNAL = Pattern.compile(
            "\\b(Scope|Bundle|Site|Declarations|\\w+Spec|\\w+Node|PoolNodes|NodeGroupPlan|Problem|Consumer|checked|of\\(Plan|valuesWithNoRelease)\\b");

    private static final JavaClasses SOURCE = new ClassFileImporter()
            .importUrl(Plan.class.getProtectionDomain().getCodeSource().getLocation());

    private static Stream<String> offered() {
        Stream<Class<?>> components = SOURCE.stream()
                .filter(type -> type.getPackageName().startsWith("dev.slurmstack.components"))
                .map(type -> type.reflect());
        return Stream.concat(components, ALSO.stream())
                .filter(type -> Modifier.isPublic(type.getModifiers()))
                .flatMap(type -> Stream.of(type.getConstructors(), type.getMethods(), type.getFields())
                        .flatMap(Stream::of)
                        .map(java.lang.reflect.Member.class::cast)
                        .filter(member -> member.getDeclaringClass().getName().startsWith("dev.slurmstack")
                                && !member.getName().matches("equals|hashCode|toString"))
                        .map(member -> type.getName() + ": "
                                + (member instanceof java.lang.reflect.Executable code
                                        ? code.toGenericString()
                                        : member.getName())))
                .map(line -> line.replaceAll("\\b[a-z]+\\.(?=[a-zA-Z])|public |final ", ""))
                .filter(line -> !INTERNAL.matcher(line).find());
    }

    /** The update only ever adds a line, so a member cannot go unless somebody deletes its line by hand. */
    @Test
    void nothingThatWasOfferedIsGoneAndAllThatIsOfferedIsListed() {
        List<String> now = offered().distinct().sorted().toList();
        assertThat(now)
                .containsAll(TextFiles.read(LISTING, TextFiles.MEBIBYTE).lines().toList());
        Snapshots.matches(LISTING, String.join("\n", now) + "\n");
    }

    @Test
    void everyOtherPackageSaysThatItIsInternal() throws IOException {
        for (String folder : List.of("src/main/java", "policies/src/main/java")) {
            try (Stream<Path> files = Files.walk(Path.of(folder))) {
                assertThat(files.filter(Files::isRegularFile)
                                .map(Path::getParent)
                                .distinct()
                                .filter(parent -> !parent.toString().contains("components")))
                        .allSatisfy(parent -> assertThat(parent.resolve("package-info.java"))
                                .content()
                                .containsPattern("^/\\*\\*[\\s*]+Internal"));
            }
        }
    }

    /** The list was made by that release. Later ones add resources, and drop or rename none without an alias. */
    @Test
    void aProgramOfTheFirstReleaseRegistersAllThatItDid() {
        List<String> then = TextFiles.read(
                        Path.of("src/test/resources/first-release-resources.txt"), TextFiles.MEBIBYTE)
                .lines()
                .toList();
        assertThat(then).hasSizeGreaterThan(100);
        MockAccount.Run run = new MockAccount(Json.obj(), Optional.empty()).run(FirstReleaseProgram::program, Map.of());
        assertThat(Registered.urns(FirstReleaseProgram::program).stream()
                        .flatMap(urn -> Stream.concat(
                                Stream.of(urn),
                                run.aliases(urn.replaceFirst(".*:(\\w+)::", "$1/")).stream()
                                        .map(name -> urn.substring(0, urn.lastIndexOf("::") + 2) + name))))
                .containsAll(then);
    }

    @Test
    void oneNameMeansOneThing() {
        assertThat(SOURCE.stream()
                        .filter(type ->
                                type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                        .map(type -> type.getSimpleName()))
                .doesNotHaveDuplicates();
    }
}
