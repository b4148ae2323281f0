package dev.slurmstack;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.slurmstack.charts.ChartDirectory;
import dev.slurmstack.charts.ChartRenderer;
import dev.slurmstack.plan.Plan;
import java.nio.file.Files;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .importUrl(Plan.class.getProtectionDomain().getCodeSource().getLocation());

    @ParameterizedTest(name = "{0} knows nothing of {1}")
    @CsvSource(delimiter = '|', textBlock = """
            data         | kube tools charts eks spec plan policy
            spec         | com.pulumi pulumirpc declare plan policy feature
            charts       | com.pulumi pulumirpc eks spec plan policy components
            placing      | com.pulumi pulumirpc eks spec plan policy components
            capacity     | com.pulumi pulumirpc spec declare plan policy components
            declare      | spec plan policy components
            plan         | pulumirpc tools policy components feature java.net
            feature      | pulumirpc policy components rehearsal
            components   | policy preflight
            policy       | spec plan declare components preflight
            policy.rules | policy.read policy.pack com.pulumi pulumirpc
            policy.model | policy.read policy.rules
            preflight    | com.pulumi pulumirpc wire components rehearsal feature
            diff         | com.pulumi pulumirpc components rehearsal feature
            rehearsal    | components
            verify       | com.pulumi pulumirpc components rehearsal policy feature
            status       | com.pulumi pulumirpc components rehearsal policy feature
            cli          | com.pulumi pulumirpc components
            """)
    void wallsHold(String room, String others) {
        String[] forbidden = Arrays.stream(others.split(" "))
                .map(name -> (name.matches("(com|java)\\..*|pulumirpc") ? "" : "dev.slurmstack.") + name + "..")
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage("dev.slurmstack." + room + "..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(forbidden)
                .check(SOURCE);
    }

    @Test
    void aPlanTouchesNoFileAndNoEnvironment() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.slurmstack.plan..", "dev.slurmstack.feature..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Files.class, System.class, ChartDirectory.class, ChartRenderer.class)
                .check(SOURCE);
    }

    @Test
    void onlyTheComponentsMakeAResource() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.slurmstack.components..", "dev.slurmstack.program..")
                .should()
                .dependOnClassesThat()
                .areAssignableTo(com.pulumi.resources.Resource.class)
                .check(SOURCE);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.slurmstack.(**)").should().beFreeOfCycles().check(SOURCE);
    }
}
