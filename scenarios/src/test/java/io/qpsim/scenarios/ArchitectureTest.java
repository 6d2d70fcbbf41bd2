package io.qpsim.scenarios;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.qpsim.config.Settings;
import io.qpsim.explore.Exploration;
import io.qpsim.junit.QpsimTest;
import io.qpsim.junit.ScenarioTests;
import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Board;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.CplMessage;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.Simulation;
import io.qpsim.verbs.Work;
import io.qpsim.wire.Capture;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.PacketScript;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Maven keeps each module to those before it. These are the other rules. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.qpsim");

    @Test
    void onlyAFewPackagesArePublic() {
        classes()
                .should()
                .resideInAnyPackage(
                        "io.qpsim.*.internal..",
                        "io.qpsim.codes",
                        "io.qpsim.config",
                        "io.qpsim.trace",
                        "io.qpsim.wire",
                        "io.qpsim.verbs",
                        "io.qpsim.pekko",
                        "io.qpsim.explore",
                        "io.qpsim.junit")
                .check(PRODUCT);
    }

    @Test
    void theRunnerIsAClientOfThePublicApi() {
        noClasses()
                .that()
                .resideInAPackage("io.qpsim.scenarios..")
                .and()
                .resideOutsideOfPackages("..cli", "..cause", "..report", "..explain", "..cluster")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.qpsim.actors..", "io.qpsim.streams..", "org.apache.pekko..")
                .check(PRODUCT);
    }

    @Test
    void stepsKnowNoYaml() {
        noClasses()
                .that()
                .resideInAPackage("..scenarios.internal.steps")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..yaml", "..schema", "..format", "org.snakeyaml..")
                .check(PRODUCT);
    }

    @Test
    void theFormatRunsNothing() {
        noClasses()
                .that()
                .resideInAPackage("..scenarios.internal.format")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Activity.class, Board.class)
                .orShould()
                .callMethodWhere(target(owner(type(Player.class))))
                .orShould()
                .implement(Step.class)
                .check(PRODUCT);
    }

    /** The public packages are one face of the internal ones: a static factory there names what it makes. */
    @Test
    void packagesFormNoCycle() {
        slices().matching("io.qpsim.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(
                        belongToAnyOf(
                                Settings.class,
                                PacketScript.class,
                                Capture.class,
                                Simulation.class,
                                Work.class,
                                Operation.class,
                                CplMessage.class,
                                Exploration.class,
                                QpsimTest.class,
                                ScenarioTests.class),
                        resideInAPackage("..internal.."))
                // These two are public, and each has a type that the other needs.
                .ignoreDependency(Origin.class, ConnectionId.class)
                .check(PRODUCT);
    }

    @Test
    void theCommonLayersKnowNoProvider() {
        noClasses()
                .that()
                .resideInAnyPackage("..internal.host", "..internal.adapter", "..internal.memory", "..internal.runtime")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "..actors.internal.iwarp..", "..actors.internal.ib..", "..codec.iwarp", "..codec.ib")
                .check(PRODUCT);
    }

    @Test
    void theProvidersKnowNeitherEachOtherNorTheHost() {
        slices().matching("..actors.internal.(iwarp|ib|host)..")
                .should()
                .notDependOnEachOther()
                .check(PRODUCT);
    }

    @Test
    void inspectKeepsItsTwoTransportsApart() {
        slices().matching("..inspect.(iwarp|ib)")
                .should()
                .notDependOnEachOther()
                .check(PRODUCT);
    }

    @Test
    void pekkoStaysInTheRuntimeAndThePipeline() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..runtime", "..port", "..assembly", "io.qpsim.pekko", "..cluster")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.pekko..", "scala..")
                .check(PRODUCT);
    }

    @Test
    void protocolLogicKnowsNoActorAndNoClock() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "..codec..", "..rdmap", "..memory", "..cpl", "..ib.transport", "..ib.rc", "..ib.unreliable")
                .or()
                .haveNameMatching(".*\\.(Endpoint|Opening|Negotiation|IbEndpoint|IbQp)(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..runtime", "org.apache.pekko..")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching(".*(Actor|\\.Clock|\\.Recipient|\\.ProviderAddress|\\.Terminator|\\.Turn)")
                .check(PRODUCT);
    }

    @Test
    void onlyTheCommandLineNeedsItsLibraries() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..cli", "..cluster")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "picocli..",
                        "org.bouncycastle..",
                        "ch.qos.logback..",
                        "com.fasterxml..",
                        "io.micrometer.prometheusmetrics..")
                .check(PRODUCT);
    }

    @Test
    void theLibraryDoesNotNeedTheCommandLine() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "..run", "..format", "..steps", "..output", "..cause", "..testing", "..explore", "..junit")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..cli", "..report", "..explain", "..cluster")
                .check(PRODUCT);
    }

    @Test
    void nothingReadsTheWallClockOrUnseededRandomness() {
        noClasses()
                .that()
                .doNotHaveSimpleName("RealTime")
                .and()
                .doNotHaveSimpleName("Explorations")
                .and()
                .doNotHaveSimpleName("ProcessTree")
                .should()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Math.class, "random")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching("java\\..*(Random|\\.Instant|\\.UUID)")
                .check(PRODUCT);
    }

    @Test
    void onlyTheRuntimeKnowsOfThreads() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..runtime", "..assembly", "..explore", "..cluster")
                .and()
                .doNotHaveSimpleName("CtrlC")
                .and()
                .doNotHaveSimpleName("HeadStart")
                .and()
                .doNotHaveSimpleName("ProcessTree")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\..*(Thread|Executor.*|Future)")
                .check(PRODUCT);
    }

    @Test
    void noJarConfiguresItsUsersLoggingOrActors() {
        assertThat(Stream.of("config", "streams", "actors", "scenarios")
                        .flatMap(module -> Stream.of("logback.xml", "application.conf", "reference.conf")
                                .map(name -> Fixtures.ROOT.resolve(module + "/src/main/resources/" + name))))
                .noneMatch(Files::exists);
    }
}
